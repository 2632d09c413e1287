// The history in order of time. The index's rows are sifted first, so only the threads that may be printed are read.
import { compareIds } from '../../schemas/ids.ts'
import { HISTORY, type HistoryRow } from '../feed/history-rows.ts'
import { threadsOf } from '../feed/queries.ts'
import { dayAt } from '../store/index/layout.ts'
import { daysNewestFirst, type ProjectIndex } from '../store/index/project-index.ts'
import { entriesOfThread, type Entry } from './entry.ts'
import { matches, rowSieve, type Filter } from './filter.ts'

interface Candidate {
  index: ProjectIndex
  id: string
  post: string
}

const BATCH = 50

function candidatesOn(
  day: string,
  holders: readonly ProjectIndex[],
  mayMatch: ReturnType<typeof rowSieve>,
): Candidate[] {
  return holders
    .flatMap((index) =>
      index
        .listedOn<HistoryRow>(HISTORY, day)
        .filter((row) => mayMatch(index, row))
        .map(({ id, value: [, post] }) => ({ index, id, post })),
    )
    .toSorted((a, b) => compareIds(b.id, a.id))
}

function read(candidates: readonly Candidate[]): Entry[] {
  const threads = threadsOf(candidates.map(({ index, post }) => ({ index, id: post })))
  const entries = new Map([...threads.values()].flatMap(entriesOfThread).map((one) => [one.record.id, one]))
  return candidates.flatMap(({ id }) => entries.get(id) ?? [])
}

export interface Walk {
  oldestFirst?: boolean
  /** How many entries the caller is likely to take, so that no more threads than that are read at once. */
  wanted?: number
}

export function* history(
  indexes: readonly ProjectIndex[],
  filter: Filter,
  { oldestFirst = false, wanted = BATCH }: Walk = {},
): Generator<Entry> {
  const mayMatch = rowSieve(filter)
  const [first, last] = [dayAt(filter.since), dayAt(filter.until)]
  const days = daysNewestFirst(indexes, HISTORY).filter(([day]) => day >= first && day <= last)
  const size = Math.min(wanted, BATCH)
  for (const [day, holders] of oldestFirst ? days.toReversed() : days) {
    const candidates = candidatesOn(day, holders, mayMatch)
    if (oldestFirst) candidates.reverse()
    for (let start = 0; start < candidates.length; start += size)
      yield* read(candidates.slice(start, start + size)).filter((entry) => matches(filter, entry))
  }
}
