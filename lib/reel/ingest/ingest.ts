// The ingest stage: a period's record, as stories that have not been told.
import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { Count } from '../../../schemas/reel.ts'
import { oneLine } from '../../config/plain-text.ts'
import { isWithin, type Period } from '../../config/times.ts'
import { listedIn } from '../../devlog/summary/in-period.ts'
import { ALL_POSTS } from '../../feed/filing.ts'
import { mainBranchesOf } from '../../project/main-branches.ts'
import { arrivalsIn } from '../../devlog/summary/commits.ts'
import { gatherSummary } from '../../devlog/summary/gather.ts'
import { openSources } from '../../devlog/summary/sources.ts'
import { openFeed } from '../../feed/queries.ts'
import { placeOf, type Place } from '../../project/place.ts'
import { normaliseOrigin } from '../../project/project-id.ts'
import { readSession } from '../../sessions/read/read-session.ts'
import { fetchRepository, gitUrlIn } from '../../sessions/sources/fetched-repository.ts'
import { sessionsAt } from '../../sessions/sources/remote.ts'
import type { Material, ReelOptions, Story } from '../material.ts'
import { isLeftOut, toldSince } from '../told.ts'
import { FeedStories } from './feed-stories.ts'
import { keyOfCommit, landedStory, type Arrived } from './landed.ts'
import { openedSessions, periodIn } from './sessions.ts'
import { tasksIn } from './tasks.ts'

interface Recorded {
  stories: Story[]
  commits: Arrived[]
}

async function inStore(place: Place, options: ReelOptions, told: ReadonlySet<string>): Promise<Recorded> {
  const { issues, branches, commits } = gatherSummary(await openSources(place, false), periodIn(options))
  const feed = new FeedStories(await openFeed(place.projectId), told, options.without)
  return { stories: [...issues, ...branches].flatMap((work) => feed.of(work)), commits }
}

function inRepository(gitFolder: string | undefined, period: Period): Recorded {
  const main = gitFolder && mainBranchesOf(gitFolder)
  const commits = (gitFolder && main ? arrivalsIn(gitFolder, main, period) : []).map(({ commit }) => ({
    sha: commit.sha,
    subject: commit.subject,
    at: new Date(commit.committedAt * 1000).toISOString(),
  }))
  return { stories: [], commits }
}

function countsOf(stories: readonly Story[], commits: readonly Arrived[]): Count[] {
  const of = (...kinds: Story['kind'][]): Story[] => stories.filter(({ kind }) => kinds.includes(kind))
  const tasks = stories.filter((story) => story.kind === 'task')
  return Object.entries({
    commit: commits.length,
    'devlog entry': of('entry').length,
    decision: of('decision').length,
    'resolved note': of('note').length,
    post: of('post').length,
    'agent session': new Set(tasks.map(({ source }) => source)).size,
    'changed file': new Set(tasks.flatMap(({ files }) => files.map(({ path }) => path))).size,
    'open question': of('question').length,
  }).flatMap(([label, value]) => (value > 0 ? [{ value, label }] : []))
}

/** A mistyped id must not pass for something that was left out. */
function unmatchedAmong(without: readonly string[], ids: readonly string[]): string[] {
  return without
    .filter((typed) => !ids.some((id) => isLeftOut(id, [typed])))
    .map((typed) => `--without ${oneLine(typed)} names no post, entry, commit or session of this period.`)
}

/** `options.source` may hold a password here. */
export async function ingest(options: ReelOptions, progress: (detail: string) => void): Promise<Material> {
  const { source, without, retell, since } = options
  const [place, period] = [placeOf(options.folder), periodIn(options)]
  const url = source && !existsSync(source) ? gitUrlIn(source) : undefined
  const folder = url
    ? await fetchRepository(url, { withCommits: true, attended: process.stdin.isTTY })
    : (source ?? options.folder)
  const repository = await sessionsAt(folder, period)
  const told = retell ? new Set<string>() : toldSince(await openFeed(place.projectId), since)
  const found = source ? inRepository(repository.gitFolder, period) : await inStore(place, options, told)
  for await (const session of openedSessions(repository, options, progress)) {
    const tasks = await tasksIn(session.id, readSession(session.source), session.updated)
    found.stories.push(...tasks.filter(({ edited }) => isWithin(period, edited)))
  }

  const stories = found.stories.filter(({ key }) => !told.has(key))
  const commits = found.commits.filter(
    (commit) => !told.has(keyOfCommit(commit)) && !isLeftOut(commit.sha, without),
  )
  const entries = stories.filter(({ kind }) => kind === 'entry')
  for (const entry of entries)
    entry.covers.push(...commits.filter((one) => one.entry === entry.source).map(keyOfCommit))
  const landed = landedStory(entries, commits)
  const posts = source ? [] : listedIn(await openFeed(place.projectId), ALL_POSTS, period)
  const ids = [
    ...[...posts, ...repository.sessions].map(({ id }) => id),
    ...found.commits.map(({ sha }) => sha),
  ]
  return {
    project: url ? basename(normaliseOrigin(url, '/')) : source ? repository.name : place.project,
    folder,
    stories: landed ? [landed, ...stories] : stories,
    counts: countsOf(stories, commits),
    told: [...told],
    warnings: unmatchedAmong(without, ids),
    skipped:
      found.stories.length -
      stories.length +
      found.commits.filter((one) => told.has(keyOfCommit(one))).length,
  }
}
