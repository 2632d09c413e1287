// Trusting an author must not, by itself, destroy what they removed while they were not trusted.
import { idsOfKind } from '../../schemas/ids.ts'
import { removalsBy } from '../feed/filing.ts'
import { openAllFeeds } from '../feed/queries.ts'
import { readThreads, type Thread } from '../feed/thread.ts'
import { openAllSessions } from '../sessions/filing.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { declinedRemovals, setDeclined, setTrust, trustedAuthors } from '../store/trust.ts'

const tombstonesOf = (author: string, index: ProjectIndex): string[] => [
  ...index.filedUnder(removalsBy(author)).keys(),
]

export async function startTrusting(author: string): Promise<void> {
  if (!trustedAuthors().has(author))
    setDeclined(
      (await openAllFeeds()).flatMap((index) => tombstonesOf(author, index)),
      true,
    )
  setTrust(author, true)
}

/** Those of these ids that are a kept session or an edit of someone else. */
export async function sessionRecordsNotBy(author: string, ids: readonly string[]): Promise<string[]> {
  const wanted = [...idsOfKind(ids, 'session'), ...idsOfKind(ids, 'edit')]
  if (wanted.length === 0) return []
  return (await openAllSessions()).flatMap((index) =>
    index.threads(wanted).flatMap(([root]) => (root && root.record.author !== author ? root.record.id : [])),
  )
}

interface EarlierRemovals {
  /** The author's declined tombstones. */
  ids: string[]
  /** What they would take or prune here, of others. */
  threads: Thread[]
  sessionRecords: string[]
}

export async function earlierRemovals(author: string): Promise<EarlierRemovals> {
  const declined = new Set(declinedRemovals())
  const found = (await openAllFeeds()).map((index) => {
    const ids = tombstonesOf(author, index).filter((id) => declined.has(id))
    const named = index
      .threads(ids)
      .flat()
      .flatMap(({ record }) =>
        record.kind === 'removal'
          ? [...record.records, ...(record.files ?? []).map((one) => one.record)]
          : [],
      )
    return {
      ids,
      named,
      threads: readThreads(index, [...new Set(named)]).filter(({ post }) => post.author !== author),
    }
  })
  return {
    ids: found.flatMap(({ ids }) => ids),
    threads: found.flatMap(({ threads }) => threads),
    sessionRecords: await sessionRecordsNotBy(author, [...new Set(found.flatMap(({ named }) => named))]),
  }
}
