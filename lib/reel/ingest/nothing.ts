// What to say when a period has nothing to tell.
import { DAY_MS } from '../../config/durations.ts'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { localDay, type Period } from '../../config/times.ts'
import { readCommits } from '../../project/commits.ts'
import { mainBranchesOf } from '../../project/main-branches.ts'
import { isFitToTell } from '../../devlog/summary/in-period.ts'
import { ALL_POSTS } from '../../feed/filing.ts'
import { firstThreads, openFeed } from '../../feed/queries.ts'
import { placeOf } from '../../project/place.ts'
import { sessionsAt } from '../../sessions/sources/remote.ts'
import { newestFirst } from '../../store/index/project-index.ts'
import type { Material, ReelOptions } from '../material.ts'

const ALL_TIME: Period = { since: 0, until: Infinity }
const SIX_DAYS_MS = 6 * DAY_MS

async function newestMaterial(
  options: ReelOptions,
  folder: string,
): Promise<{ what: string; at: number } | undefined> {
  const { sessions, gitFolder } = await sessionsAt(folder, ALL_TIME)
  const main = gitFolder && mainBranchesOf(gitFolder)
  const commits = gitFolder && main ? readCommits(gitFolder, ['-1', ...main.tips.values()]) : []
  const feeds = options.source ? [] : [await openFeed(placeOf(options.folder).projectId)]
  const posts = firstThreads(
    newestFirst(feeds, ALL_POSTS),
    1,
    (thread) => isFitToTell(thread) && !thread.post.reel,
  )
  return [
    ...sessions.map(({ updated }) => ({ what: 'a session', at: updated })),
    ...commits.map(({ committedAt }) => ({ what: 'a commit', at: committedAt * 1000 })),
    ...posts.map(({ post }) => ({
      what: post.devlog ? 'a devlog entry' : 'a post',
      at: Date.parse(post.time),
    })),
  ].toSorted((a, b) => b.at - a.at)[0]
}

export async function nothingToTell(
  options: ReelOptions,
  { project, folder, skipped }: Material,
): Promise<UserError> {
  const { since, until } = options
  const period =
    until === undefined ? `since ${localDay(since)}` : `from ${localDay(since)} to ${localDay(until - 1)}`
  const refusal = (words: string): UserError => new UserError('nothing-to-tell', words)
  if (skipped > 0)
    return refusal(
      `Earlier reels told everything in ${oneLine(project)} ${period}. To tell it again, add --retell.`,
    )
  const newest = await newestMaterial(options, folder)
  const start = `There is nothing to tell in ${oneLine(project)} ${period}.`
  if (!newest) return refusal(`${start} It has no posts, commits, kept sessions or Entire checkpoints.`)
  const advice =
    newest.at < since
      ? `Try --since ${localDay(newest.at - SIX_DAYS_MS)}.`
      : 'A reel needs a post, a commit, or a session that changed a file. Try a longer period.'
  return refusal(`${start} Its newest material is ${newest.what} of ${localDay(newest.at)}. ${advice}`)
}
