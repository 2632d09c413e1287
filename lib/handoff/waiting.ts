// The two routes on which an agent waits: for one post, and for anything.
import type { Feedback } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { readThread } from '../feed/queries.ts'
import { feedbackOf, noteIdOf, openQuestions, undelivered, type Thread } from '../feed/thread.ts'
import { deliver, parcelsFor, type Parcel } from './deliver.ts'
import { readInbox } from './inbox.ts'
import { liveOwnerOf } from './owners.ts'
import { dropReminder } from './reminders.ts'
import { isAlive, readSession } from './sessions.ts'
import { keepTrying } from './waiters.ts'
import { layOutPictures } from '../feed/pictures.ts'

export interface WaitOutcome {
  thread: Thread
  /** What the session has not had, in order: notes, and every version of an answer. */
  fresh: Feedback[]
  timedOut: boolean
}

/** A command can outlive its conversation. Its output then goes unread, so it must take nothing. */
function guardAgainstEnd(session: string | undefined): () => void {
  const lives = (): boolean => session !== undefined && isAlive(readSession(session))
  const lived = lives()
  return () => {
    if (lived && !lives())
      throw new UserError('session-ended', 'The session has ended. Its feedback goes to the next one.')
  }
}

/** Anyone may read a post's answers. That is their delivery only for an agent, when no other is owed them. */
function mayTake(thread: Thread, session: string | undefined): boolean {
  if (thread.fetched || thread.post.awaitedBy) return false
  const owner = liveOwnerOf(thread)
  return owner ? owner === session : session !== undefined || thread.post.session === undefined
}

/** Notes that were taken back before any agent had them. */
function withdrawnUnread({ responses }: Thread): Set<string> {
  const handedOver = responses.flatMap((record) =>
    record.kind === 'receipt' && record.route !== 'withdrawn' ? record.feedback : [],
  )
  const withdrawn = responses.flatMap((record) =>
    record.kind === 'amendment' && record.action === 'withdraw' ? [record.note] : [],
  )
  return new Set(withdrawn.filter((id) => !handedOver.includes(id)))
}

/** Waits until no question of the post is open, a new note comes, or the time runs out, and then reports. */
export async function waitForPost(
  start: Thread,
  session: string | undefined,
  timeoutMs: number,
  report: (outcome: WaitOutcome) => void,
): Promise<void> {
  const { projectId, post } = start
  const notesOf = (thread: Thread): Feedback[] => feedbackOf(thread).filter(({ kind }) => kind !== 'answer')
  const earlier = new Set(notesOf(start).map(({ id }) => id))
  const newNotes = (thread: Thread): Feedback[] => {
    const withdrawn = withdrawnUnread(thread)
    return notesOf(thread).filter((one) => !earlier.has(one.id) && !withdrawn.has(noteIdOf(one)))
  }
  const current = async (): Promise<Thread> => {
    // Twice, since a post is out of sight for a moment while the index is replaced.
    const thread = (await readThread(projectId, post.id)) ?? (await readThread(projectId, post.id))
    if (thread) return thread
    throw new UserError('not-found', `${post.id} was removed, so no answer will come.`)
  }
  const checkSession = guardAgainstEnd(session)
  if (session) dropReminder(session, { projectId, post: post.id })

  const finish = async (seen: Thread, timedOut: boolean): Promise<true> => {
    if (!mayTake(seen, session)) {
      await layOutPictures(seen, newNotes(seen))
      report({ thread: seen, fresh: newNotes(seen), timedOut })
    } else {
      await deliver(session, 'wait', async (handedOver) => {
        const thread = await current()
        const fresh = undelivered(thread).filter(({ id }) => !handedOver.has(id))
        await layOutPictures(thread, fresh)
        report({ thread, fresh, timedOut })
        return [{ thread, feedback: fresh }]
      })
    }
    return true
  }
  const done = await keepTrying({ session, post: post.id, earlier: [...earlier] }, timeoutMs, async () => {
    checkSession()
    const thread = await current()
    return (openQuestions(thread).length === 0 || newNotes(thread).length > 0) && finish(thread, false)
  })
  if (!done) await finish(await current(), true)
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
    if (readInbox(session).length === 0) return false
    const delivered = await deliver(session, 'watch', async (handedOver) => {
      const owed = await parcelsFor(session, readInbox(session), handedOver)
      return owed.length > 0 ? report(owed) : []
    })
    return delivered.length > 0
  })
}
