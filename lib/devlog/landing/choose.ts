// Which commits an entry takes.
import { UserError } from '../../config/errors.ts'
import { counted, oneLine } from '../../config/plain-text.ts'
import { isAlive, readSession } from '../../handoff/sessions.ts'
import type { Place } from '../../project/place.ts'
import { quote } from '../../shell/quote.ts'
import { readCommits, type Commit } from '../../project/commits.ts'
import { tryGit } from '../../project/git.ts'
import type { MainBranches } from '../../project/main-branches.ts'
import { adopt } from './attribute.ts'
import { ownership, withLedger, type LandedCommit, type Ledger } from './ledger.ts'
import { look } from './look.ts'
import { unrecordedWorks } from './unrecorded.ts'
import { visitsOf } from './watch.ts'
import { sessionsOf, type Work } from './works.ts'

const MOST_COMMITS = 1000
const OTHER_WAYS = 'Name commits with --commits A..B, or record the entry without any: --commits none.'

export interface Wanted {
  session?: string
  branches: string[]
  issue?: string
  /** As git takes it. Absent for the work that has just landed. */
  range?: string
}

export interface Chosen extends Pick<Work, 'branch' | 'issue' | 'lane'> {
  /** The work was not done straight on the main branch. */
  isBranch?: boolean
  commits: Omit<LandedCommit, 'rank'>[]
  /** Branches of this session's that have landed too, and have no entry. */
  left: string[]
}

function notLanded(what: string, count: number, main: string, more = ''): UserError {
  return new UserError(
    'not-landed',
    `${oneLine(what)} has ${counted(count, 'commit')} that ${oneLine(main)} lacks, and the devlog is for work that has landed. Merge it first; if it was merged on the web, run "git fetch". Until then, use "dailies show".${more}`,
  )
}

function outsideMain(root: string, revisions: readonly string[], { tips }: MainBranches): Commit[] {
  const not = [...tips.values()].map((tip) => `^${tip}`)
  return readCommits(root, ['--no-merges', `-${MOST_COMMITS + 1}`, ...not, ...revisions])
}

function inRange(root: string, range: string, ledger: Ledger, main: MainBranches): Chosen['commits'] {
  const named = range.includes('..') ? range : `${range}^!`
  const parsed = range.startsWith('-') ? undefined : tryGit(root, ['rev-parse', named, '--'])
  const revisions = parsed?.match(/^\^?[0-9a-f]{40,64}$/gm)
  if (!revisions)
    throw new UserError(
      'bad-range',
      `--commits is "${oneLine(range)}", which git does not know here. Give auto, none, a commit or A..B.`,
    )
  const commits = readCommits(root, ['--no-merges', `-${MOST_COMMITS + 1}`, ...revisions]).toReversed()
  if (commits.length === 0 || commits.length > MOST_COMMITS)
    throw new UserError(
      'bad-range',
      `${oneLine(range)} holds ${commits.length > 0 ? `over ${MOST_COMMITS} commits` : 'no commit but merges'}. Give another range.`,
    )
  const landedAs = new Map(ledger.commits.map((commit) => [commit.sha, commit.landedAs]))
  const waiting = outsideMain(root, revisions, main).filter(({ sha }) => !landedAs.get(sha))
  if (waiting.length > 0) throw notLanded(range, waiting.length, main.name)
  const landed = commits.map(
    ({ sha, subject, authoredAt }) => landedAs.get(sha) ?? { sha, subject, at: authoredAt },
  )
  return [...new Map(landed.map((commit) => [commit.sha, commit])).values()]
}

/** How many of the user's commits on a branch are in the main one neither as they are nor as a copy. */
function waitingOn(root: string, branch: string | undefined, ledger: Ledger, main: MainBranches): number {
  if (branch === main.name) return 0
  const noted = new Map(ledger.commits.map((commit) => [commit.sha, commit]))
  const ahead = outsideMain(root, [branch ? `refs/heads/${branch}` : 'HEAD'], main).map(({ sha }) =>
    noted.get(sha),
  )
  const unlanded = ahead.filter((commit) => !commit?.landedAs)
  // A colleague's commit on the branch has no landing of its own, so it counts only where nothing has landed.
  return unlanded.length === ahead.length ? ahead.length : unlanded.filter(Boolean).length
}

/** With the latest work goes the rest of its issue, and what the session landed in the same turn for no other issue. */
function withCompanions(works: readonly Work[], latest: Work, areOwn: boolean): Work[] {
  const turnOf = ({ sources }: Work): number =>
    Math.max(...sources.map(({ suggestedAt }) => suggestedAt ?? Infinity))
  const sameTurn = areOwn ? works.filter((work) => turnOf(work) === turnOf(latest)) : [latest]
  const issue = sameTurn.findLast((work) => work.issue)?.issue
  return works.filter((work) => (work.issue ? work.issue === issue : sameTurn.includes(work)))
}

function pickByName(
  works: readonly Work[],
  branches: readonly string[],
  refuseWaiting: (branch: string) => void,
): Work[] {
  const picked = branches.map((branch) => {
    const work = works.findLast((one) => one.branch === branch)
    if (work) return work
    refuseWaiting(branch)
    throw new UserError(
      'nothing-landed',
      `No work of the branch ${oneLine(branch)} has landed that is not in an entry already. ${OTHER_WAYS}`,
    )
  })
  return works.filter((work) => picked.includes(work))
}

async function chooseWorks(
  place: Place,
  ledger: Ledger,
  main: MainBranches,
  { session, branches, issue }: Wanted,
): Promise<Chosen> {
  const isOwn = (work: Work): boolean => session !== undefined && sessionsOf(work).has(session)
  const isAnothers = (work: Work): boolean =>
    session !== undefined && !isOwn(work) && [...sessionsOf(work)].some((id) => isAlive(readSession(id)))
  const all = await unrecordedWorks(place, ledger)
  const own = all.filter(isOwn)
  // Once a session has work of its own, it is never given older work in its place.
  const hasWorked = ledger.commits.some((commit) => session !== undefined && commit.session === session)
  const isSuggested = ({ sources }: Work): boolean => sources.some(({ suggestedAt }) => suggestedAt)
  const works =
    own.length > 0 ? own : all.filter((work) => !isAnothers(work) && (!hasWorked || isSuggested(work)))

  const landed = works.at(-1)?.branch
  const more =
    landed && branches.length === 0
      ? ` For what has landed from ${oneLine(landed)}, add --branch ${oneLine(quote(landed))}.`
      : ''
  const refuseWaiting = (branch: string | undefined): void => {
    const count = waitingOn(place.root, branch, ledger, main)
    if (count > 0) throw notLanded(branch ? `The branch ${branch}` : 'HEAD', count, main.name, more)
  }
  const pickLatest = (): Work[] => {
    refuseWaiting(place.branch)
    const ofIssue = works.filter((work) => issue && work.issue?.toUpperCase() === issue.toUpperCase())
    if (ofIssue.length > 0) return ofIssue
    const latest =
      place.branch === main.name
        ? works.at(-1)
        : works.findLast((work) => work.branch === place.branch || work.lane === place.lane)
    const lastMade = ledger.commits.filter(ownership(ledger)).findLast((commit) => commit.root === place.root)
    if (lastMade?.branch && !lastMade.landedAs && !latest?.sources.some(({ at }) => at > lastMade.at))
      refuseWaiting(lastMade.branch)
    if (latest) return withCompanions(works, latest, own.length > 0)
    if (tryGit(place.root, ['config', '--type=bool', 'core.logAllRefUpdates'])?.trim() === 'false')
      throw new UserError(
        'nothing-landed',
        `core.logAllRefUpdates is off here, and only the reflogs tell your commits from others'. ${OTHER_WAYS}`,
      )
    const what = place.branch === main.name ? 'of yours' : `from ${oneLine(place.branch ?? 'this worktree')}`
    throw new UserError(
      'nothing-landed',
      `No work ${what} has landed on ${oneLine(main.name)} that is not in an entry already. Commit and merge it first.${more} ${OTHER_WAYS}`,
    )
  }

  const picked =
    branches.length > 0
      ? pickByName([...all.filter((work) => !isOwn(work)), ...own], branches, refuseWaiting)
      : pickLatest()
  const leader =
    picked.findLast((work) => work.issue) ??
    picked.findLast((work) => work.branch !== main.name) ??
    picked.at(-1)
  const issues = new Set(picked.flatMap((work) => work.issue ?? []))
  return {
    branch: leader?.branch,
    isBranch: leader?.branch !== main.name,
    lane: leader?.lane,
    issue: issues.size === 1 ? leader?.issue : undefined,
    commits: picked
      .flatMap(({ commits }) => commits)
      .toSorted((a, b) => a.rank - b.rank)
      .slice(-MOST_COMMITS),
    left: own.flatMap((work) => (picked.includes(work) || isSuggested(work) ? [] : (work.branch ?? []))),
  }
}

export function chooseCommits(place: Place, wanted: Wanted): Promise<Chosen> {
  const { session, range } = wanted
  return withLedger(place, (ledger) => {
    const seen = look(place, ledger)
    if (!seen && !tryGit(place.root, ['rev-list', '-1', '--all']))
      throw new UserError(
        'nothing-landed',
        'This repository has no commits yet. Commit first, or use --commits none.',
      )
    if (!seen)
      throw new UserError(
        'no-main-branch',
        'This repository has no branch named main, master or trunk, and origin names none. Set "mainBranch" in your Dailies config, or use --commits none.',
      )
    if (session) for (const visit of visitsOf(session)) adopt(ledger, seen, session, visit)
    if (range === undefined) return chooseWorks(place, ledger, seen.main, wanted)
    return { commits: inRange(place.root, range, ledger, seen.main), left: [] }
  })
}
