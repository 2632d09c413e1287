import { newestFirst, type ProjectIndex } from '../store/index/project-index.ts'
import { ALL_EDITS, type EditRow } from './edits/filing.ts'
import { ALL_SESSIONS, PART_SIZES } from './kept/filing.ts'

export interface SessionSizes {
  sessions: number
  /** Compressed, as they are stored. */
  transcriptBytes: number
  edits: number
  /** One edit's after is mostly the next one's before, and counts once. */
  editBytes: number
}

export function sessionSizesOf(indexes: readonly ProjectIndex[]): SessionSizes {
  const sizes = { sessions: 0, transcriptBytes: 0, edits: 0, editBytes: 0 }
  const contents = new Set<string>()
  for (const index of indexes) sizes.sessions += index.count(ALL_SESSIONS)
  for (const { value } of newestFirst<number>(indexes, PART_SIZES)) sizes.transcriptBytes += value
  for (const { value } of newestFirst<EditRow>(indexes, ALL_EDITS)) {
    sizes.edits++
    for (const side of [value.before, value.after]) {
      if (!side?.entry || !side.sha256 || contents.has(side.sha256)) continue
      contents.add(side.sha256)
      sizes.editBytes += side.size ?? 0
    }
  }
  return sizes
}
