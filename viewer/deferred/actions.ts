// What no paint needs. load.tsx fetches it.
export { followTabBadge } from '../attention/tab-badge.ts'
export { attachReferences } from '../notes/attach-reference.ts'
export { saveEach } from '../take-out/save.ts'
export { writeText } from '../take-out/write-clipboard.ts'
export { writeFileToClipboard } from '../take-out/file-to-clipboard.ts'
