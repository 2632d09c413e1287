import { timeOf } from '../../schemas/ids.ts'
import { DEVLOG_ENTRIES } from '../feed/filing.ts'
import { firstThreads, take } from '../feed/queries.ts'
import type { Thread } from '../feed/thread.ts'
import { newestFirst, type ProjectIndex } from '../store/index/project-index.ts'

/** Newest first, without those that are retracted. */
export function entriesSince(index: ProjectIndex, since: number): Thread[] {
  const listed = take(newestFirst([index], DEVLOG_ENTRIES), Infinity, ({ id }) => timeOf(id) >= since)
  return firstThreads(listed, Infinity)
}
