// A before and an after, from what was shown while the work went on.
import type { Item, MediaKind } from '../../schemas/records.ts'
import { groupsOf, postsInGroup } from '../feed/filing.ts'
import { newestThreads } from '../feed/queries.ts'
import { isPruned, readThreads, type Thread } from '../feed/thread.ts'
import { versionsOf } from '../feed/versions.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { entriesSince } from './entries.ts'

const MOST_POSTS = 40
const MOST_PAIRS = 3
const SEEN_OR_HEARD: readonly MediaKind[] = ['image', 'video', 'frames', 'audio', 'model', 'html', 'pdf']

export interface ShownFile {
  thread: Thread
  item: Item
}

export interface Proposal {
  before: ShownFile[]
  after: ShownFile[]
  /** Each pair is two versions of one file. Otherwise they are only the first and the last that were shown. */
  areVersions: boolean
}

export interface WorkGroup {
  issue?: string
  lane: string
  /** For work on the main branch, whose lane holds everybody's posts. */
  session?: string
}

/** Oldest first, since the last entry on this work. */
function shownFor(index: ProjectIndex, work: WorkGroup): { files: ShownFile[]; lastEntry: string } {
  const group = groupsOf(work).at(-1) ?? ''
  const threads = newestThreads([index], postsInGroup(group), MOST_POSTS).filter(
    ({ post }) => !post.devlog && !post.reel,
  )
  const since = Date.parse(threads.at(-1)?.post.time ?? '') || Date.now()
  const lastEntry =
    entriesSince(index, since).find(({ post }) => groupsOf(post).includes(group))?.post.time ?? ''
  const files = threads
    .toReversed()
    .flatMap((thread) => thread.post.items.map((item) => ({ thread, item })))
    .filter(({ thread, item }) => SEEN_OR_HEARD.includes(item.kind) && !isPruned(thread, item))
  return { files, lastEntry }
}

function firstVersion(index: ProjectIndex, { series = '' }: Item): ShownFile | undefined {
  const [first] = versionsOf(index, series)
  const [thread] = first ? readThreads(index, [first.post]) : []
  const item = thread?.post.items.find(({ id }) => id === first?.item)
  return thread && item && !isPruned(thread, item) ? { thread, item } : undefined
}

export function proposeSides(index: ProjectIndex, work: WorkGroup): Proposal {
  const { files, lastEntry } = shownFor(index, work)
  const isNew = ({ thread }: ShownFile): boolean => thread.post.time > lastEntry
  const fresh = files.filter(isNew)
  // The latest post first, and within a post the files that it leads with.
  const posts = [...new Set(fresh.map(({ thread }) => thread))].toReversed()
  const ranked = posts.flatMap((post) => fresh.filter(({ thread }) => thread === post))
  const lastOfEach = [...new Set(ranked.map(({ item }) => item.series))]
    .slice(0, MOST_POSTS)
    .flatMap((series) => fresh.findLast(({ item }) => item.series === series) ?? [])
  const pairs: [ShownFile, ShownFile][] = []
  for (const last of lastOfEach) {
    const versions = files.filter(({ item }) => item.series === last.item.series)
    // What the last entry showed as its outcome is where this work began.
    const first =
      versions.findLast((file) => !isNew(file)) ??
      (lastEntry || work.session ? versions[0] : firstVersion(index, last.item))
    if (first && first.item.sha256 !== last.item.sha256 && pairs.push([first, last]) === MOST_PAIRS) break
  }
  pairs.sort(([, a], [, b]) => fresh.indexOf(a) - fresh.indexOf(b))
  if (pairs.length > 0)
    return { before: pairs.map(([first]) => first), after: pairs.map(([, last]) => last), areVersions: true }

  const last = fresh.at(-1)
  const first = fresh.find(
    ({ thread, item }) =>
      thread !== last?.thread && item.kind === last?.item.kind && item.sha256 !== last.item.sha256,
  )
  return { before: first ? [first] : [], after: last ? [last] : [], areVersions: false }
}
