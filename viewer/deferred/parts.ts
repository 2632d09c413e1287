// What only a post with a question or a stored note needs. load.tsx fetches it.
export { followTabBadge } from '../attention/tab-badge.ts'
export { Note } from '../notes/note.tsx'
export { QuestionCard } from '../question/question-card.tsx'
