// Trusting an author must not, by itself, destroy the posts that they removed while they were not trusted.
import { removalsBy } from '../feed/filing.ts'
import { openAllFeeds } from '../feed/queries.ts'
import { readThreads, type Thread } from '../feed/thread.ts'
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

/** The author's declined tombstones, and the posts here that they would take or prune. */
export async function earlierRemovals(author: string): Promise<{ ids: string[]; threads: Thread[] }> {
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
      threads: readThreads(index, [...new Set(named)]).filter(({ post }) => post.author !== author),
    }
  })
  return { ids: found.flatMap(({ ids }) => ids), threads: found.flatMap(({ threads }) => threads) }
}
