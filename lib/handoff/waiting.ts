// The two routes on which an agent waits: for one post, and for anything.
import type { Feedback } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { readThread } from '../feed/queries.ts'
import { feedbackOf, openQuestions, undelivered, type Thread } from '../feed/thread.ts'
import { deliver, parcelsFor, type Parcel } from './deliver.ts'
import { readInbox } from './inbox.ts'
import { dropReminder } from './reminders.ts'
import { holderOf, isAlive, readSession } from './sessions.ts'
import { keepTrying } from './waiters.ts'

/** A command can outlive its client. Its output then goes unread, so it must take nothing. */
function guardAgainstEnd(session: string | undefined): () => void {
  const lives = (): boolean => session !== undefined && isAlive(readSession(holderOf(session)))
  const lived = lives()
  return () => {
    if (lived && !lives())
      throw new UserError(
        'session-ended',
        'The session has ended. Its feedback stays queued for the next one.',
      )
  }
}

/** Anyone may read a post's answers, but that counts as delivery only when no other live session is owed them. */
function mayTake({ post }: Thread, session: string | undefined): boolean {
  const holder = post.session && holderOf(post.session)
  return !holder || (session !== undefined && holder === holderOf(session)) || !isAlive(readSession(holder))
}

/**
 * Waits until no question of the post is open, or a new note comes, and then reports the thread with the notes
 * that the session has not had. Gives the thread as it stands if the time runs out first.
 */
export async function waitForPost(
  start: Thread,
  session: string | undefined,
  timeoutMs: number,
  report: (thread: Thread, notes: Feedback[]) => void,
): Promise<{ timedOut: Thread } | undefined> {
  const { projectId, post } = start
  const notesOf = (feedback: Feedback[]): Feedback[] => feedback.filter(({ kind }) => kind === 'comment')
  const earlier = new Set(notesOf(feedbackOf(start)).map(({ id }) => id))
  const newNotes = (thread: Thread): Feedback[] =>
    notesOf(feedbackOf(thread)).filter(({ id }) => !earlier.has(id))
  const checkSession = guardAgainstEnd(session)
  if (session) dropReminder(session, { projectId, post: post.id })

  let thread = start
  const done = await keepTrying({ session, post: post.id, earlier: [...earlier] }, timeoutMs, async () => {
    checkSession()
    thread = (await readThread(projectId, post.id)) ?? thread
    if (openQuestions(thread).length > 0 && newNotes(thread).length === 0) return false
    if (!mayTake(thread, session)) {
      report(thread, newNotes(thread))
      return true
    }
    await deliver(session && holderOf(session), 'wait', async (handedOver) => {
      thread = (await readThread(projectId, post.id)) ?? thread
      const feedback = undelivered(thread).filter(({ id }) => !handedOver.has(id))
      report(thread, notesOf(feedback))
      return [{ thread, feedback }]
    })
    return true
  })
  return done ? undefined : { timedOut: thread }
}

/** Waits for any feedback to the session. `report` gives what it wrote out. False when the time runs out first. */
export async function waitForFeedback(
  session: string,
  timeoutMs: number,
  report: (owed: Parcel[]) => Parcel[],
): Promise<boolean> {
  const checkSession = guardAgainstEnd(session)
  return keepTrying({ session }, timeoutMs, async () => {
    checkSession()
    const holder = holderOf(session)
    if (readInbox(holder).length === 0) return false
    const delivered = await deliver(holder, 'watch', async (handedOver) => {
      const owed = await parcelsFor(holder, readInbox(holder), handedOver)
      return owed.length > 0 ? report(owed) : []
    })
    return delivered.length > 0
  })
}
