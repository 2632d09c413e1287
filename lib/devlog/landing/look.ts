// Brings the ledger up to date. It reads only what is new since the last look, so the repository's size does not matter.
import { settingsFor } from '../../config/user-config.ts'
import type { Place } from '../../project/place.ts'
import { ancestorsIn, readCommits, type Commit } from '../../project/commits.ts'
import { tryGit } from '../../project/git.ts'
import { mainBranchesOf, type MainBranches } from '../../project/main-branches.ts'
import { CLOCK_SLACK_S, findCopies } from './copies.ts'
import type { LandedCommit, Ledger, NotedCommit } from './ledger.ts'
import { readDoings, type Doings, type LocalMerge } from './reflog.ts'
import { followAmends, followMoves, retireBranches } from './rewrites.ts'

/** As long as git itself keeps the commits of a deleted branch. */
const REMEMBERED_S = 30 * 86_400
/** A commit bears the time at which its command began, which hooks and editors put well before its end. */
const LONGEST_COMMIT_S = 86_400
const MOST_ARRIVALS = 5000

export interface Look {
  main: MainBranches
  merges: LocalMerge[]
}

function identitiesIn(root: string): string[] {
  const settings = tryGit(root, ['config', '--get-regexp', '^(user|author)\\.email$']) ?? ''
  const addresses = [...settings.split('\n').map((line) => line.split(' ')[1]), process.env.GIT_AUTHOR_EMAIL]
  return addresses.flatMap((address) => address?.toLowerCase() || [])
}

/** A branch whose worktree and log are both gone is still named by its merge. */
function mergedCommits(
  { branch, from, to, maker }: LocalMerge,
  arrived: ReadonlyMap<string, Commit>,
): NotedCommit[] {
  const parents = arrived.get(to)?.parents ?? []
  const earlier = ancestorsIn(arrived, from ?? (parents.length > 1 ? parents[0] : undefined))
  return [...ancestorsIn(arrived, to)]
    .filter((commit) => !earlier.has(commit) && commit.parents.length < 2)
    .map(({ sha, subject, committedAt, authorEmail }) => ({
      sha,
      subject,
      at: committedAt,
      author: authorEmail,
      maker,
      branch,
    }))
}

function bySha<T extends { sha: string }>(commits: readonly T[]): Map<string, T> {
  return new Map(commits.map((commit) => [commit.sha, commit]))
}

function findLandings(
  root: string,
  ledger: Ledger,
  { merges, starts: branchStarts }: Doings,
  tips: readonly string[],
): void {
  const noted = bySha(ledger.commits)
  const unlanded = (): NotedCommit[] => [...noted.values()].filter(({ landedAs }) => !landedAs)
  const earliest = Math.min(
    ...ledger.commits.map(({ at }) => at),
    ...merges.map(({ at }) => at - REMEMBERED_S),
  )
  if (earliest === Infinity) return
  const not = (shas: readonly string[]): string[] => shas.map((sha) => `^${sha}`)
  const limits = [`-${MOST_ARRIVALS}`, `--max-age=${earliest - CLOCK_SLACK_S}`]
  const arrived = readCommits(root, [...limits, ...tips, ...not(ledger.tips)])
  const inMain = bySha(arrived)
  for (const commit of merges.flatMap((merge) => mergedCommits(merge, inMain)))
    if (!noted.has(commit.sha)) noted.set(commit.sha, commit)

  const topRank = Math.max(0, ...ledger.commits.map(({ landedAs }) => landedAs?.rank ?? 0)) + arrived.length
  const landed = new Map<string, LandedCommit>(
    arrived.map(({ sha, subject, authoredAt }, position) => [
      sha,
      { sha, subject, at: authoredAt, rank: topRank - position },
    ]),
  )
  for (const commit of unlanded()) commit.landedAs = landed.get(commit.sha)

  // From the old tips comes whatever a reset or a rebase has taken off the main branch.
  const starts = [...unlanded().map(({ sha }) => sha), ...ledger.tips]
  const pending = bySha(
    starts.length > 0 ? readCommits(root, [`-${MOST_ARRIVALS}`, ...starts, ...not(tips)]) : [],
  )
  for (const commit of noted.values())
    if (commit.landedAs && pending.has(commit.landedAs.sha)) commit.landedAs = undefined

  const settled = new Set([...noted.values()].flatMap(({ sha, landedAs }) => (landedAs ? [sha] : [])))
  const made = unlanded().flatMap(({ sha }) => pending.get(sha) ?? [])
  for (const copy of findCopies({ root, pending, made, settled, arrived })) {
    for (const original of copy.originals.flatMap(({ sha }) => noted.get(sha) ?? []))
      original.landedAs = landed.get(copy.landed.sha)
  }
  followAmends(noted)
  followMoves(noted, ledger.main, branchStarts, pending)
  ledger.commits = [...noted.values()]
}

/** Undefined outside git, and where no branch is the main one. */
export function look(place: Place, ledger: Ledger): Look | undefined {
  const { root } = place
  const now = Math.floor(Date.now() / 1000)
  const main = mainBranchesOf(root, settingsFor(place).mainBranch)
  if (!main) return undefined
  if (ledger.main !== main.name) {
    Object.assign(ledger, { main: main.name, tips: [], lookedAt: 0 })
    for (const commit of ledger.commits) commit.landedAs = undefined
  }

  const doings = readDoings(root, main.name, Math.max(ledger.lookedAt - LONGEST_COMMIT_S, now - REMEMBERED_S))
  const { made, merges, starts } = doings
  const noted = bySha(ledger.commits.filter(({ at }) => at >= now - REMEMBERED_S))
  const isByStranger = ({ sha, author }: NotedCommit): boolean =>
    !noted.has(sha) && !ledger.identities.includes(author)
  if (ledger.lookedAt === 0 || made.some(isByStranger)) ledger.identities = identitiesIn(root)
  // The main branch may have gained a commit and lost it again, and so stand where it stood.
  const isMainTouched = made.some(({ sha, branch }) => branch === main.name && !noted.has(sha))
  for (const commit of made) {
    const known = noted.get(commit.sha)
    const branch = known?.movedTo ?? commit.branch ?? known?.branch
    noted.set(commit.sha, { ...known, ...commit, branch, amends: commit.amends ?? known?.amends })
  }
  ledger.commits = [...noted.values()]

  const tips = [...new Set(main.tips.values())]
  if (isMainTouched || tips.join() !== ledger.tips.join()) findLandings(root, ledger, doings, tips)
  retireBranches(root, ledger, starts)
  Object.assign(ledger, { tips, lookedAt: now })
  return { main, merges }
}
