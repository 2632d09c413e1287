// The index's rows never change, and a devlog entry can.
import type { ProjectIndex } from '../store/index/project-index.ts'
import { REVISED_ENTRIES, rowOf, type PostRow } from './filing.ts'
import { readThreads, type Thread } from './thread.ts'

/** Rows that take the place of the index's, by post. A retracted entry has none. */
export type RevisedRows = Map<string, PostRow | undefined>

/** The entries that were corrected or retracted. */
export function revisedEntries(index: ProjectIndex): Thread[] {
  return readThreads(index, [...index.filedUnder(REVISED_ENTRIES).keys()])
}

export function revisedRows(entries: readonly Thread[]): RevisedRows {
  return new Map(entries.map(({ post, retraction }) => [post.id, retraction ? undefined : rowOf(post)]))
}
