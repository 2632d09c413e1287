import { timeOf } from '../../schemas/ids.ts'
import type { Feedback } from '../../schemas/records.ts'
import { mainIdOf } from '../store/aliases.ts'
import { openIndex } from '../store/index/open-index.ts'
import { newestFirst, type Lists, type ProjectIndex } from '../store/index/project-index.ts'
import { tipsByProject } from '../store/refs.ts'
import { FEED_PLAN, parseMark, UNANSWERED } from './filing.ts'
import { feedbackOf, openQuestions, readThreads, type Thread } from './thread.ts'

const FEEDBACK_BATCH = 40

export function openFeed(projectId: string): Promise<ProjectIndex> {
  return openIndex(mainIdOf(projectId), FEED_PLAN)
}

export async function openAllFeeds(): Promise<ProjectIndex[]> {
  const indexes = []
  for (const [projectId, tips] of tipsByProject()) indexes.push(await openIndex(projectId, FEED_PLAN, tips))
  return indexes
}

export async function readThread(projectId: string, postId: string): Promise<Thread | undefined> {
  return readThreads(await openFeed(projectId), [postId])[0]
}

/** The threads of these posts, by post id, read together for each project. */
export function threadsOf(posts: readonly { index: ProjectIndex; id: string }[]): Map<string, Thread> {
  const wanted = new Map<ProjectIndex, Set<string>>()
  for (const { index, id } of posts) wanted.set(index, (wanted.get(index) ?? new Set<string>()).add(id))
  const threads = [...wanted].flatMap(([index, ids]) => readThreads(index, [...ids]))
  return new Map(threads.map((thread) => [thread.post.id, thread]))
}

export function take<T>(
  entries: Iterable<T>,
  limit: number,
  stillWanted: (entry: T) => boolean = () => true,
): T[] {
  const taken = []
  for (const entry of entries) {
    if (!stillWanted(entry) || taken.push(entry) >= limit) break
  }
  return taken
}

export function newestThreads(
  indexes: readonly ProjectIndex[],
  lists: Lists,
  limit: number,
  before?: string,
): Thread[] {
  return firstThreads(newestFirst(indexes, lists, before), limit)
}

/** Without `return`, so that taking one batch does not end the list. */
function resumable<T>(entries: Iterable<T>): Iterable<T> {
  const iterator = entries[Symbol.iterator]()
  return { [Symbol.iterator]: () => ({ next: () => iterator.next() }) }
}

/** A list keeps the rows of entries that were retracted or moved to another issue, so each thread has its say. */
export function firstThreads(
  found: Iterable<{ index: ProjectIndex; id: string }>,
  limit: number,
  belongs: (thread: Thread) => boolean = ({ retraction }) => !retraction,
): Thread[] {
  const rest = resumable(found)
  const listed: Thread[] = []
  while (listed.length < limit) {
    const posts = take(rest, limit - listed.length)
    if (posts.length === 0) break
    const threads = threadsOf(posts)
    for (const thread of posts.flatMap(({ id }) => threads.get(id) ?? []))
      if (belongs(thread)) listed.push(thread)
  }
  return listed
}

export interface ThreadFeedback {
  thread: Thread
  feedback: Feedback
}

/** Newest first, read a batch at a time as it is taken. */
export function* newestFeedback(
  indexes: readonly ProjectIndex[],
  lists: Lists,
  since: number,
): Generator<ThreadFeedback> {
  const rest = resumable(newestFirst<string>(indexes, lists))
  const known = new Map<string, ThreadFeedback>()
  for (let full = true; full;) {
    const batch = take(rest, FEEDBACK_BATCH, ({ id }) => timeOf(id) >= since)
    const unread = batch.filter(({ id }) => !known.has(id)).map(({ index, value }) => ({ index, id: value }))
    for (const thread of threadsOf(unread).values()) {
      for (const feedback of feedbackOf(thread)) known.set(feedback.id, { thread, feedback })
    }
    for (const { id } of batch) {
      const found = known.get(id)
      known.delete(id)
      if (found) yield found
    }
    full = batch.length === FEEDBACK_BATCH
  }
}

export function threadsWithOpenQuestions(index: ProjectIndex): Thread[] {
  const marks = index.marks(UNANSWERED).map((name) => ({ name, ...parseMark(name) }))
  const threads = readThreads(index, [...new Set(marks.map(({ post }) => post))])
  const answered = new Set(
    threads.flatMap((thread) => (openQuestions(thread).length === 0 ? [thread.post.id] : [])),
  )
  for (const { name, post } of marks) if (answered.has(post)) index.dropMark(UNANSWERED, name)
  return threads.filter(({ post }) => !answered.has(post.id))
}
