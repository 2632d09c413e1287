// Reads only the period's days of the index, so the cost is that of the period and not of the history.
import { compareIds, timeOf } from '../../../schemas/ids.ts'
import { isWithin, type Period } from '../../config/times.ts'
import { DEVLOG_ENTRIES } from '../../feed/filing.ts'
import { HISTORY, type HistoryRow } from '../../feed/history-rows.ts'
import { readThreads, type Thread } from '../../feed/thread.ts'
import { withoutHash } from '../../project/issue-key.ts'
import { dayAt } from '../../store/index/layout.ts'
import type { Listed, ProjectIndex } from '../../store/index/project-index.ts'

/** In no order. */
export function listedIn<T>(index: ProjectIndex, list: string, period: Period): Listed<T>[] {
  const [first, last] = [dayAt(period.since), dayAt(period.until)]
  return index
    .days(list)
    .filter((day) => day >= first && day <= last)
    .flatMap((day) => index.listedOn<T>(list, day))
    .filter(({ id }) => isWithin(period, timeOf(id)))
}

export function issueKey(typed: string): string {
  return withoutHash(typed).toUpperCase()
}

/** Anything is in an issue that is not given. */
export function isInIssue(own: string | undefined, wanted: string | undefined): boolean {
  return wanted === undefined || (own !== undefined && issueKey(own) === issueKey(wanted))
}

function oldestFirst(threads: readonly Thread[]): Thread[] {
  return threads.toSorted((a, b) => compareIds(a.post.id, b.post.id))
}

/** The entries that were recorded in the period, as corrected, with the retracted ones. Oldest first. */
export function entriesIn(indexes: readonly ProjectIndex[], period: Period, issue?: string): Thread[] {
  const threads = indexes.flatMap((index) =>
    readThreads(
      index,
      listedIn(index, DEVLOG_ENTRIES, period).map(({ id }) => id),
    ),
  )
  return oldestFirst(threads.filter(({ post }) => isInIssue(post.issue, issue)))
}

/** A note or a reply neither shows nor decides anything. */
const TELLING_KINDS = new Set(['devlog', 'post', 'question', 'answer', 'amendment'])

/** What was posted in the period, and older posts on which something may have been decided in it. */
export function threadsActiveIn(index: ProjectIndex, period: Period): Thread[] {
  const posts = listedIn<HistoryRow>(index, HISTORY, period).flatMap(({ value: [kind, post] }) =>
    TELLING_KINDS.has(kind) ? [post] : [],
  )
  return oldestFirst(readThreads(index, [...new Set(posts)]))
}

/** An update is passed on, and often written by an agent, so it holds nothing of an untrusted author's. */
export function isFitToTell({ retraction, untrusted }: Thread): boolean {
  return !retraction && !untrusted
}
