// What a plain post's first paint can do without. It is one script, fetched by load.ts.
export { followTabBadge } from '../attention/tab-badge.ts'
export { attachReferences } from '../notes/attach-reference.ts'
export { Note } from '../notes/note.tsx'
export { QuestionCard } from '../question/question-card.tsx'
export { saveEach } from '../take-out/save.ts'
export { writeText } from '../take-out/write-clipboard.ts'
export { writeFileToClipboard } from '../take-out/file-to-clipboard.ts'
