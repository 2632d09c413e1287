// A film cannot lose a scene, so a reel goes whole with any post or session that it tells.
import { timeOf } from '../../schemas/ids.ts'
import type { Post } from '../../schemas/records.ts'
import { DAY_MS } from '../config/durations.ts'
import { keyOf, keyOfSource } from '../feed/reel-keys.ts'
import { titledAsReels } from '../feed/reel-posts.ts'
import type { ProjectIndex, Stored } from '../store/index/project-index.ts'

/** A reel may have been made on a machine whose clock is behind. */
const CLOCK_SLACK_MS = DAY_MS

function reelsIn(feed: ProjectIndex, since: number, going: ReadonlySet<string>): Post[] {
  const ids = titledAsReels(feed, since).filter((id) => !going.has(id))
  return feed
    .threads(ids)
    .flat()
    .flatMap(({ record }) => (record.kind === 'post' && record.reel ? [record] : []))
}

const tellsAny = ({ reel }: Post, keys: ReadonlySet<string>): boolean =>
  reel?.told.some((key) => keys.has(key)) ?? false

/** The reels of 0.3.0 name no sources, only the keys of their stories. */
function keysOfRecord({ record }: Stored): string[] {
  const questions = record.kind === 'post' ? record.questions : []
  return [keyOfSource(record.id), keyOf(record.id), ...questions.map(({ id }) => keyOf(record.id, id))]
}

export function reelsTellingPosts(feed: ProjectIndex, posts: readonly string[]): string[] {
  if (posts.length === 0) return []
  const going = new Set(posts)
  const earliest = posts.reduce((least, id) => Math.min(least, timeOf(id)), Infinity)
  const reels = reelsIn(feed, Math.max(0, earliest - CLOCK_SLACK_MS), going)
  const keys = new Set(reels.length > 0 ? feed.threads(posts).flat().flatMap(keysOfRecord) : [])
  return reels
    .filter((reel) => tellsAny(reel, keys) || reel.from?.some(({ post }) => going.has(post)))
    .map(({ id }) => id)
}

export function reelsTellingSessions(feed: ProjectIndex, sessions: readonly string[]): string[] {
  const keys = new Set(sessions.map(keyOfSource))
  return reelsIn(feed, 0, new Set()).flatMap((reel) => (tellsAny(reel, keys) ? [reel.id] : []))
}
