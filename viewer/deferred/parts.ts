// What only a post with a question or Markdown needs. load.tsx fetches it.
export { followTabBadge } from '../attention/tab-badge.ts'
export { QuestionCard } from '../question/question-card.tsx'
export { Markdown } from '../text/markdown.tsx'
