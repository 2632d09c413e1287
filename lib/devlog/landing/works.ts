// From the ledger's commits to pieces of work: a branch, or one session's commits straight onto the main branch.
import { basename } from 'node:path'
import type { Devlog } from '../../../schemas/records.ts'
import { groupBy } from '../../config/collections.ts'
import { issueKeyOf } from '../../project/issue-key.ts'
import { ownership, type LandedCommit, type Ledger, type NotedCommit } from './ledger.ts'

/** Commits onto the main branch that no session made are one piece of work until a pause this long. */
const PAUSE_S = 8 * 3600

export interface Work {
  /** Absent for work on a detached HEAD. */
  branch?: string
  issue?: string
  /** Where its pictures were shown. */
  lane?: string
  /** As they are on the main branch, oldest first. */
  commits: LandedCommit[]
  /** What they were made from. */
  sources: NotedCommit[]
}

/** The same commit, though a rebase may since have given it another hash. */
export function recordedTest(
  recorded: readonly Devlog['commits'][number][],
  ledger: Ledger,
): (commit: LandedCommit) => boolean {
  const shas = new Set(recorded.map(({ sha }) => sha))
  const landings = new Set(
    ledger.commits.flatMap(({ sha, landedAs }) => (shas.has(sha) && landedAs?.sha) || []),
  )
  // An imported entry may hold abbreviations.
  const short = [...shas].filter((sha) => sha.length < 40)
  return ({ sha }) => shas.has(sha) || landings.has(sha) || short.some((start) => sha.startsWith(start))
}

/** A squash onto the main branch is made there, and is still the work of the branch that it came from. */
function leaderOf(sources: readonly NotedCommit[], main: string | undefined): NotedCommit | undefined {
  const onBranches = sources.filter(({ branch }) => branch !== main)
  const own = onBranches.find(({ sha, landedAs }) => sha === landedAs?.sha)
  return own ?? (onBranches.length > 0 ? onBranches : sources).toSorted((a, b) => a.at - b.at).at(-1)
}

/** The user's landed work that is in no entry. What landed last comes last. */
export function landedWorks(
  ledger: Ledger,
  mainRoot: string,
  isRecorded: (commit: LandedCommit) => boolean,
): Work[] {
  const own = ledger.commits.filter(ownership(ledger)).filter(({ landedAs }) => landedAs)
  const landings = [...groupBy(own, ({ landedAs }) => landedAs?.sha).values()]
    .flatMap((sources) => {
      const leader = leaderOf(sources, ledger.main)
      return leader?.landedAs ? [{ commit: leader.landedAs, leader, sources }] : []
    })
    .toSorted((a, b) => a.commit.rank - b.commit.rank)

  let run = 0
  const keyed = landings.map((landing, position) => {
    const { leader, commit, sources } = landing
    const before = landings[position - 1]
    if (
      !before ||
      before.leader.branch !== ledger.main ||
      leader.at - before.leader.at > PAUSE_S ||
      isRecorded(before.commit)
    )
      run++
    const session = sources.find((source) => source.session)?.session
    const { branch, root, formerBranch } = leader
    const ofBranch = branch && `${branch} ${formerBranch}`
    const key = branch === ledger.main ? `on main ${session ?? run}` : (ofBranch ?? `in ${root}`)
    return { ...landing, key, isRecorded: isRecorded(commit) }
  })
  const byWork = groupBy(
    keyed.filter((landing) => !landing.isRecorded),
    ({ key }) => key,
  )
  const works = [...byWork.values()].map((group): Work => {
    const { branch, root = mainRoot } =
      group.findLast(({ leader }) => leader.root)?.leader ?? group[0]?.leader ?? {}
    return {
      branch,
      issue: branch && issueKeyOf(branch),
      lane: root === mainRoot ? branch : basename(root),
      commits: group.map(({ commit }) => commit),
      sources: group.flatMap(({ sources }) => sources),
    }
  })
  const rankOf = ({ commits }: Work): number => commits.at(-1)?.rank ?? 0
  return works.toSorted((a, b) => rankOf(a) - rankOf(b))
}

export function sessionsOf({ sources }: Work): Set<string> {
  return new Set(sources.flatMap(({ session }) => session ?? []))
}
