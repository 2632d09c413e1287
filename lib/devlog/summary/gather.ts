// A period's work as plain data. It reads the store and the repositories, and writes and prints nothing.
import type { Decision } from '../../../schemas/decisions.ts'
import { timeOf } from '../../../schemas/ids.ts'
import type { Post } from '../../../schemas/records.ts'
import type { Summary, Work } from '../../../schemas/summary.ts'
import { addTo } from '../../config/collections.ts'
import { DAY_MS } from '../../config/durations.ts'
import { isWithin, type Period } from '../../config/times.ts'
import type { Thread } from '../../feed/thread.ts'
import { ACTIVITY } from '../../sessions/kept/filing.ts'
import { isReviewSession } from '../../sessions/kept/reviews.ts'
import { readSession } from '../../sessions/kept/sessions.ts'
import { decisionsIn } from '../decisions.ts'
import type { Commit } from '../../project/commits.ts'
import { mainBranchesOf, type MainBranches } from '../../project/main-branches.ts'
import { arrivalsIn, keysNamedBy } from './commits.ts'
import { Groups } from './groups.ts'
import { entriesIn, isFitToTell, isInIssue, issueKey, listedIn, threadsActiveIn } from './in-period.ts'
import { entryOf, postOf, transcriptOf } from './material.ts'
import type { Source } from './sources.ts'

/** How long after the period an entry is looked for that holds one of its commits. */
const RECORDING_DELAY_MS = 7 * DAY_MS
/** The shortest that an imported entry's commit ids may be. */
const SHA_START = 4

export interface Choice extends Period {
  issue?: string
}

export function decisionsWithin(thread: Thread, period: Period): Decision[] {
  return decisionsIn(thread).filter(({ at }) => isWithin(period, Date.parse(at)))
}

function addThreads(groups: Groups, { feed }: Source, period: Period): void {
  for (const thread of threadsActiveIn(feed, period).filter(isFitToTell)) {
    const { post } = thread
    for (const decision of decisionsWithin(thread, period)) groups.of(post).decisions.push(decision)
    if (post.edit || !isWithin(period, timeOf(post.id))) continue
    if (post.devlog) groups.of(post).entries.push(entryOf(thread, post.devlog))
    else groups.of(post).posts.push(postOf(thread))
  }
}

function addTranscripts(groups: Groups, { sessions }: Source, period: Period): void {
  const active = new Set(listedIn<string>(sessions, ACTIVITY, period).map(({ value }) => value))
  for (const stored of [...active].flatMap((id) => readSession(sessions, id, { onlyTrusted: true }) ?? []))
    if (!isReviewSession(stored.root.session)) groups.of(stored).transcripts.push(transcriptOf(stored))
}

function entryFinder({ feed }: Source, { since, until }: Period): (commit: Commit) => Post | undefined {
  const held = new Map<string, [sha: string, entry: Post][]>()
  for (const { post } of entriesIn([feed], { since, until: until + RECORDING_DELAY_MS }).filter(
    isFitToTell,
  )) {
    for (const { sha } of post.devlog?.commits ?? []) {
      const start = sha.slice(0, SHA_START)
      addTo(held, start, [sha, post])
    }
  }
  return ({ sha }) => held.get(sha.slice(0, SHA_START))?.findLast(([start]) => sha.startsWith(start))?.[1]
}

function addCommits(groups: Groups, source: Source, root: string, main: MainBranches, choice: Choice): void {
  const entryHolding = entryFinder(source, choice)
  const isKnown = (key: string): boolean =>
    (!!choice.issue && isInIssue(key, choice.issue)) || groups.knows(key)
  const issueOf = (commit: Commit): string | undefined =>
    entryHolding(commit)?.issue ?? keysNamedBy(commit).find(isKnown)
  for (const { commit, merge } of arrivalsIn(root, main, choice)) {
    const entry = entryHolding(commit)
    const issue = issueOf(commit) ?? (merge && issueOf(merge))
    groups.of({ issue, lane: entry?.lane ?? main.name }).commits.push({
      sha: commit.sha,
      subject: commit.subject,
      author: commit.authorName,
      at: new Date(commit.committedAt * 1000).toISOString(),
      project: source.project,
      issue: issue && issueKey(issue),
      entry: entry?.id,
    })
  }
}

function byTime<T>(items: readonly T[], when: (item: T) => string): T[] {
  return items.toSorted((a, b) => Date.parse(when(a)) - Date.parse(when(b)))
}

/** What landed leads, then what was decided. */
function inTellingOrder<Group extends Work>(groups: readonly Group[]): Group[] {
  for (const group of groups) {
    group.decisions = byTime(group.decisions, ({ at }) => at)
    group.transcripts = byTime(group.transcripts, ({ started }) => started)
  }
  return groups.toSorted(
    (a, b) => b.entries.length - a.entries.length || b.decisions.length - a.decisions.length,
  )
}

export function gatherSummary(sources: readonly Source[], choice: Choice, now: number = Date.now()): Summary {
  const withoutCommits: string[] = []
  const projects = sources.map((source) => {
    const { feed, project, root } = source
    const groups = new Groups(feed, project)
    addThreads(groups, source, choice)
    addTranscripts(groups, source, choice)
    const main = root && mainBranchesOf(root, source.mainBranch)
    if (root && main) addCommits(groups, source, root, main, choice)
    else if (groups.issues.size + groups.lanes.size > 0) withoutCommits.push(project)
    return groups
  })
  const allIssues = projects.flatMap((groups) => [...groups.issues.values()])
  const issues = inTellingOrder(allIssues.filter(({ issue }) => isInIssue(issue, choice.issue)))
  const branches =
    choice.issue === undefined ? inTellingOrder(projects.flatMap(({ lanes }) => [...lanes.values()])) : []
  const groups = [...issues, ...branches]
  return {
    since: new Date(choice.since).toISOString(),
    until: new Date(Math.min(choice.until, now)).toISOString(),
    project: sources.length === 1 ? sources[0]?.project : undefined,
    issues,
    branches,
    commits: byTime(
      groups.flatMap(({ commits }) => commits),
      ({ at }) => at,
    ),
    transcripts: byTime(
      groups.flatMap(({ transcripts }) => transcripts),
      ({ started }) => started,
    ),
    withoutCommits,
  }
}
