// Whose inbox a piece of feedback belongs in.
import { groupBy } from '../config/collections.ts'
import { nameFor } from '../config/digest.ts'
import { statePath } from '../config/paths.ts'
import { withProcessLock } from '../config/process-lock.ts'
import { parseMark, UNDELIVERED, type Mark } from '../feed/filing.ts'
import { openFeed } from '../feed/queries.ts'
import { deliveredIds, readThreads, undelivered, type Thread } from '../feed/thread.ts'
import { formerNames } from '../project/former-names.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { addToInbox, moveInbox, type Pointer } from './inbox.ts'
import { adopt, carriesOn, liveOwnerOf, liveTakerOf, ownerOf, successorFor } from './owners.ts'
import { handedOverIds } from './receipts.ts'
import { passReminders } from './reminders.ts'
import { bequeath, visitorsOf, type Session } from './sessions.ts'
import { ringWaiters } from './waiters.ts'

const ADOPTING_STALE_MS = 5000

function pointersTo(thread: Thread, feedback: readonly { id: string }[]): Pointer[] {
  return feedback.map(({ id }) => ({ projectId: thread.projectId, post: thread.post.id, feedback: id }))
}

/** After `/clear`, the new session is the old one in all but name. */
export function passOn(cleared: string, heir: string): void {
  if (cleared === heir) return
  bequeath(cleared, heir)
  moveInbox(cleared, heir)
  passReminders(cleared, heir)
}

function recipientOf(thread: Thread): string | undefined {
  const owner = liveOwnerOf(thread)
  const successor = owner ? undefined : successorFor(thread)
  if (successor) adopt(thread, successor)
  return owner ?? successor ?? ownerOf(thread)
}

/**
 * Puts feedback where its session will find it, and gives that session. Unless it lives or is resumed, the
 * feedback waits in the store for the next session in that worktree.
 */
export function route(thread: Thread, feedback: readonly { id: string }[]): string | undefined {
  const recipient = recipientOf(thread)
  // A withdrawal is news only to the session that has the note.
  const withdrawals = new Map(
    thread.responses.flatMap((record) =>
      record.kind === 'amendment' && record.action === 'withdraw' ? [[record.id, record.note]] : [],
    ),
  )
  const sessionFor = ({ id }: { id: string }): string => {
    const note = withdrawals.get(id)
    return (note && liveTakerOf(thread, note)) ?? recipient ?? ''
  }
  for (const [session, some] of groupBy(feedback, sessionFor))
    if (session) addToInbox(session, pointersTo(thread, some))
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
  const elsewhere = new Set(threads.flatMap(({ post, fetched }) => (fetched ? [post.id] : [])))
  for (const { name, post, subject } of marks)
    if (delivered.has(subject) || elsewhere.has(post)) index.dropMark(UNDELIVERED, name)
  return threads
}

function owed(thread: Thread, handedOver: Set<string>): { id: string }[] {
  return undelivered(thread).filter(({ id }) => !handedOver.has(id))
}

/** Refills live sessions' inboxes from the store: with what was fetched, and what a kill left unrouted. */
export function reconcile(index: ProjectIndex): void {
  const handedOver = handedOverIds()
  for (const thread of undeliveredThreads(index, () => true)) {
    const feedback = owed(thread, handedOver)
    if (feedback.length > 0 && (liveOwnerOf(thread) ?? successorFor(thread))) route(thread, feedback)
  }
}

/** Gives a starting session its own undelivered feedback, and this worktree's that no live session is owed. */
export async function collectUnread(session: Session): Promise<void> {
  const handedOver = handedOverIds()
  const index = await openFeed(session.projectId)
  if (index.marks(UNDELIVERED).length === 0) return
  const lanes = [session.lane, ...formerNames(session).folders]
  const marked = new Set(lanes.map(nameFor))
  const visitors = new Set(visitorsOf(session.root).map(nameFor))
  for (const thread of undeliveredThreads(
    index,
    (mark) => marked.has(mark.lane) || visitors.has(mark.session),
  )) {
    const feedback = owed(thread, handedOver)
    const isFree = (): boolean =>
      feedback.length > 0 && carriesOn(thread, session, lanes) && !liveOwnerOf(thread)
    // Asked again under the lock, since two sessions may start together.
    const take = async (): Promise<void> => (isFree() ? adopt(thread, session.id) : undefined)
    if (isFree()) await withProcessLock(statePath('adopting'), ADOPTING_STALE_MS, take)
    if (liveOwnerOf(thread) === session.id) addToInbox(session.id, pointersTo(thread, feedback))
  }
}
