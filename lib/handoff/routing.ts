// Whose inbox a piece of feedback belongs in.
import { nameFor } from '../config/digest.ts'
import { parseMark, UNDELIVERED, type Mark } from '../feed/filing.ts'
import { openFeed } from '../feed/queries.ts'
import { deliveredIds, readThreads, undelivered, type Thread } from '../feed/thread.ts'
import type { Place } from '../project/place.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { addToInbox, moveInbox, type Pointer } from './inbox.ts'
import { handedOverIds } from './receipts.ts'
import { passReminders } from './reminders.ts'
import { bequeath, holderOf, isAlive, readSession, visitorsOf, type Session } from './sessions.ts'
import { ringWaiters } from './waiters.ts'

export function pointersTo(thread: Thread, feedback: readonly { id: string }[]): Pointer[] {
  return feedback.map(({ id }) => ({ projectId: thread.projectId, post: thread.post.id, feedback: id }))
}

export function takeOver(from: string, heir: Session): void {
  if (from === heir.id) return
  bequeath(from, heir)
  moveInbox(from, heir.id)
  passReminders(from, heir.id)
}

/** The first live session to start in a worktree after this one ended there. One that ran beside it is not. */
function successorOf({ root, endedAt }: Session): Session | undefined {
  if (endedAt === undefined) return undefined
  return visitorsOf(root)
    .flatMap((id) => readSession(id) ?? [])
    .filter((session) => session.root === root && session.startedAt >= endedAt && isAlive(session))
    .toSorted((a, b) => a.startedAt - b.startedAt)[0]
}

function recipientOf(session: string): string {
  const holder = holderOf(session)
  const state = readSession(holder)
  const successor = state && successorOf(state)
  if (successor) takeOver(holder, successor)
  return successor?.id ?? holder
}

/**
 * Puts feedback where its session will find it, and gives that session. Feedback on a post without one
 * waits in the store for the next session in that worktree.
 */
export function route(thread: Thread, feedback: readonly { id: string }[]): string | undefined {
  const recipient = thread.post.session && recipientOf(thread.post.session)
  if (recipient) addToInbox(recipient, pointersTo(thread, feedback))
  ringWaiters(thread.post.id)
  return recipient
}

function undeliveredThreads(index: ProjectIndex, wanted: (mark: Mark) => boolean): Thread[] {
  const marks = index
    .marks(UNDELIVERED)
    .map((name) => ({ name, ...parseMark(name) }))
    .filter(wanted)
  const threads = readThreads(index, [...new Set(marks.map(({ post }) => post))].toSorted())
  const delivered = new Set(threads.flatMap((thread) => [...deliveredIds(thread)]))
  for (const { name, subject } of marks) if (delivered.has(subject)) index.dropMark(UNDELIVERED, name)
  return threads
}

function owed(thread: Thread, handedOver: Set<string>): { id: string }[] {
  return undelivered(thread).filter(({ id }) => !handedOver.has(id))
}

/** Refills live sessions' inboxes from the store, so that a kill between a commit and its routing strands nothing. */
export function reconcile(index: ProjectIndex): void {
  const handedOver = handedOverIds()
  for (const thread of undeliveredThreads(index, () => true)) {
    const { session } = thread.post
    if (session && isAlive(readSession(holderOf(session)))) route(thread, owed(thread, handedOver))
  }
}

/** Gives a starting session its own undelivered feedback, and this worktree's that no live session is owed. */
export async function collectUnread(session: Session, place: Place): Promise<void> {
  const handedOver = handedOverIds()
  const index = await openFeed(place.projectId)
  if (index.marks(UNDELIVERED).length === 0) return
  const lane = nameFor(place.lane)
  const visitors = new Set(visitorsOf(place.root).map(nameFor))
  for (const thread of undeliveredThreads(
    index,
    (mark) => mark.lane === lane || visitors.has(mark.session),
  )) {
    const feedback = owed(thread, handedOver)
    const holder = thread.post.session && holderOf(thread.post.session)
    if (feedback.length === 0 || (holder && holder !== session.id && isAlive(readSession(holder)))) continue
    if (holder) takeOver(holder, session)
    addToInbox(session.id, pointersTo(thread, feedback))
  }
}
