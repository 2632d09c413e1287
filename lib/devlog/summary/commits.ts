// What reached the main branch in a period, and which issue a commit's subject names.
import type { Period } from '../../config/times.ts'
import { issueKeyOf } from '../../project/issue-key.ts'
import { readCommits, type Commit } from '../../project/commits.ts'
import type { MainBranches } from '../../project/main-branches.ts'

export interface Arrival {
  commit: Commit
  /** The merge that brought it. */
  merge?: Commit
}

function broughtBy(merge: Commit, unclaimed: Map<string, Commit>): Commit[] {
  const brought: Commit[] = []
  const waiting = merge.parents.slice(1)
  for (const sha of waiting) {
    const commit = unclaimed.get(sha)
    if (!commit) continue
    unclaimed.delete(sha)
    brought.push(commit)
    waiting.push(...commit.parents)
  }
  return brought.toReversed()
}

/** Oldest first. A merged commit counts when its merge does, however long before that it was made. */
export function arrivalsIn(root: string, main: MainBranches, { since, until }: Period): Arrival[] {
  if (until <= 0) return []
  const ages = [`--max-age=${Math.max(0, Math.floor(since / 1000))}`]
  if (until !== Infinity) ages.push(`--min-age=${Math.ceil(until / 1000) - 1}`)
  const line = readCommits(root, ['--first-parent', ...ages, ...new Set(main.tips.values())]).toReversed()
  if (line.every(({ parents }) => parents.length < 2)) return line.map((commit) => ({ commit }))

  const onLine = new Set(line.map(({ sha }) => sha))
  const followed = new Set(line.flatMap(({ parents }) => parents.slice(0, 1)))
  const newest = [...onLine].filter((sha) => !followed.has(sha))
  const earlier = [...followed].filter((sha) => !onLine.has(sha)).map((sha) => `^${sha}`)
  const merged = readCommits(root, [...newest, ...earlier]).filter(({ sha }) => !onLine.has(sha))
  const unclaimed = new Map(merged.map((commit) => [commit.sha, commit]))
  return line.flatMap((merge) => [
    ...broughtBy(merge, unclaimed).map((commit) => ({ commit, merge })),
    { commit: merge },
  ])
}

/** Whatever looks like a key, "UTF-8" too, so each must be checked against the known issues. */
export function keysNamedBy({ subject, parents }: Commit): string[] {
  const written = subject.match(/\b[a-z][a-z0-9]*-\d+(?![a-z0-9])|(?<![\w/])#\d+\b/gi) ?? []
  // A merge's subject has the branch, whose name may begin with a plain number.
  const words = parents.length > 1 ? subject.replace(/ into \S+$/, '').split(/[\s'"]+/) : []
  return [...words.flatMap((word) => issueKeyOf(word) ?? []), ...written]
}
