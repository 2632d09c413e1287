// Storing what the person sends, and passing it on. A key that was stored before stores nothing.
import type { NewNote, PageMessage } from '../../../schemas/page-message.ts'
import { editOfPost } from '../../../schemas/site-edits.ts'
import { UserError } from '../../config/errors.ts'
import { amendNote, prepareNote } from '../../feed/add-note.ts'
import { emptyThreadOn, openThread } from '../../feed/edit-post.ts'
import { readThread } from '../../feed/queries.ts'
import { addAnswer, addFailure } from '../../feed/respond.ts'
import { feedbackOf, undelivered, type Thread } from '../../feed/thread.ts'
import { dropWithdrawn, holdingDeliveries } from '../../handoff/deliver.ts'
import { liveOwnerOf } from '../../handoff/owners.ts'
import { route } from '../../handoff/routing.ts'
import { findEdit } from '../edits/stored-edits.ts'

type Message<Type> = Extract<PageMessage, { type: Type }>
type OnPost = Pick<NewNote, 'projectId' | 'post'>

export async function threadOf({ projectId, post }: OnPost): Promise<Thread> {
  const thread = await readThread(projectId, post)
  if (!thread) throw new UserError('not-found', 'That post is no longer in the store.')
  return thread
}

/** For the first note on an edit, a thread that is not in the store yet. */
async function threadToBe(note: OnPost): Promise<Thread> {
  const stored = await findEdit(editOfPost(note.post), note.projectId)
  if (!stored) return threadOf(note)
  if (stored.fetched)
    throw new UserError(
      'other-machine',
      'That edit was made on another machine. Write the note on the page there.',
    )
  return emptyThreadOn(stored.projectId, stored.edit)
}

function hasKey({ responses }: Thread, key: string): boolean {
  return responses.some((record) => 'key' in record && record.key === key)
}

/** Also for a repeat, since the first attempt may have died just after its commit. Gives the thread as it now is. */
async function passOn(
  on: OnPost,
  isNew: (feedback: { id: string; key?: string }) => boolean,
): Promise<Thread> {
  // Read first, so that the agent's process finds the index caught up.
  const thread = await threadOf(on)
  route(thread, undelivered(thread).filter(isNew))
  return thread
}

/** Gives each note's thread. */
export async function storeNotes(notes: readonly NewNote[]): Promise<Thread[]> {
  const decode = (picture: string): Buffer => Buffer.from(picture, 'base64')
  const prepared: { note: NewNote; store: ReturnType<typeof prepareNote> }[] = []
  const unopened = new Map<string, Thread>()
  for (const note of notes) {
    const pictures = {
      still: note.still === undefined ? undefined : decode(note.still),
      references: note.references?.map(decode),
    }
    const known = await readThread(note.projectId, note.post)
    const thread = known ?? (await threadToBe(note))
    if (!known) unopened.set(note.post, thread)
    prepared.push({ note, store: prepareNote(thread, { ...note, ...pictures }) })
  }
  const storeAll = async (): Promise<Thread[]> => {
    for (const thread of unopened.values()) await openThread(thread)
    for (const { note, store } of prepared) {
      const thread = await threadOf(note)
      if (!hasKey(thread, note.key)) await store(thread)
    }
    const keys = new Set<string | undefined>(notes.map(({ key }) => key))
    const threads = new Map<string, Thread>()
    for (const note of notes)
      threads.set(note.post, threads.get(note.post) ?? (await passOn(note, ({ key }) => keys.has(key))))
    return notes.flatMap(({ post }) => threads.get(post) ?? [])
  }
  // So that no route takes half of a review.
  return notes.length > 1 ? holdingDeliveries(storeAll) : storeAll()
}

export async function storeAnswer(answer: Message<'answer'>): Promise<Thread> {
  const thread = await threadOf(answer)
  if (!hasKey(thread, answer.key)) await addAnswer(thread, answer)
  return passOn(answer, ({ key }) => key === answer.key)
}

export async function storeAmendment(change: Message<'amend'>): Promise<Thread> {
  const thread = await threadOf(change)
  if (!hasKey(thread, change.key)) await amendNote(thread, { ...change, by: 'human' })
  if (change.action === 'withdraw') await dropWithdrawn(await threadOf(change), change.note)
  return passOn(change, ({ key }) => key === change.key)
}

/** Scrolling through old posts must not leave notes for whoever comes next, so only a live session is told. */
export async function reportFailure(failure: Message<'failure'>): Promise<void> {
  const thread = await threadOf(failure)
  const told = feedbackOf(thread).some(
    (note) => note.kind === 'comment' && note.by === 'page' && note.item === failure.item,
  )
  if (told || !liveOwnerOf(thread)) return
  const note = await addFailure(thread, failure)
  await passOn(failure, ({ id }) => id === note.id)
}
