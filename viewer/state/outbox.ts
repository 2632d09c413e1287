// A send stays here until the watcher says that it is stored. Its key makes a repeat harmless.
import type { PageMessage } from '../../schemas/page-message.ts'
import type { Amendment } from '../../schemas/records.ts'
import type { SitePost } from '../../schemas/site.ts'
import { createKey } from '../watcher/message-key.ts'
import { onWatcherMessage } from '../watcher/socket.ts'
import { draftOn, editDraft, keyOf, type Attachments, type Subject } from './drafts.ts'
import { dropPictures } from './pictures.ts'
import { updatePost } from './posts.ts'
import { createStoredMap } from './stored-map.ts'
import { transmitInOrder } from './transmission.ts'

const RETRY_MS = 3000

export interface Unsent extends Omit<Attachments, 'anchor'> {
  message: Extract<PageMessage, { type: 'comment' | 'answer' | 'amend' }>
  at: number
  /** It waits for the person to send their review. */
  held?: true
  /** The key of the review that it was sent in. */
  review?: string
  /** Why the watcher could not store it yet. */
  problem?: string
}

type OnPost = Pick<SitePost, 'projectId' | 'id'>

/** By their message's key. */
export const outbox = createStoredMap<Unsent>('outbox')

export const oldestFirst = (): Unsent[] => outbox.values().toSorted((a, b) => a.at - b.at)

export function unsentOn(subject: Subject): Unsent[] {
  return oldestFirst().filter(({ message }) => keyOf(message) === keyOf(subject))
}

export function heldNotes(): Unsent[] {
  return oldestFirst().filter(({ held }) => held)
}

function enqueue(entry: Omit<Unsent, 'at'>): void {
  // Sends keep their order even if the clock steps back.
  const unsent = { ...entry, at: Math.max(Date.now(), ...outbox.values().map(({ at }) => at + 1)) }
  outbox.set(entry.message.key, unsent)
  transmitInOrder([unsent])
}

export function sendNote(
  { projectId, id }: OnPost,
  text: string,
  item?: string,
  { anchor, ...rest }: Attachments & Pick<Unsent, 'held'> = {},
): void {
  enqueue({
    ...rest,
    message: { type: 'comment', key: createKey(), projectId, post: id, item, text, anchor },
  })
}

export function sendAmendment(
  { projectId, id }: OnPost,
  note: string,
  action: Amendment['action'],
  text = '',
): void {
  enqueue({ message: { type: 'amend', key: createKey(), projectId, post: id, note, action, text } })
}

export function sendAnswer(
  { projectId, id }: OnPost,
  question: string,
  choices: string[],
  text: string,
): void {
  // An earlier answer that is still waiting must not be retried after this one, and win.
  for (const { message } of unsentOn({ post: id, question })) outbox.set(message.key, undefined)
  enqueue({ message: { type: 'answer', key: createKey(), projectId, post: id, question, choices, text } })
}

export function sendReview(): void {
  const review = createKey()
  const notes = heldNotes().map((note) => ({ ...note, held: undefined, problem: undefined, review }))
  for (const note of notes) outbox.set(note.message.key, note)
  transmitInOrder(notes)
}

/** Returns a send to its field, above whatever has been typed there since. */
export function giveBack({ message, still, references = [] }: Unsent, problem?: string): void {
  const draft = draftOn(message)
  // Another tab may have been refused the same send, and given it back already.
  const typedSince = draft.text === message.text ? '' : draft.text
  const place = message.type === 'comment' && message.anchor ? { anchor: message.anchor, still } : {}
  const allReferences = [...new Set([...references, ...(draft.references ?? [])])]
  editDraft(message, {
    text: [message.text, typedSince].filter(Boolean).join('\n'),
    choices: draft.choices ?? (message.type === 'answer' ? [...message.choices] : undefined),
    ...place,
    references: allReferences.length > 0 ? allReferences : undefined,
    problem,
  })
  outbox.set(message.key, undefined)
}

/** A note has one place, so it cannot join a draft that points elsewhere. */
function clashesWithDraft({ message }: Unsent): boolean {
  const { anchor } = draftOn(message)
  if (message.type !== 'comment' || !anchor) return false
  return JSON.stringify(anchor) !== JSON.stringify(message.anchor)
}

function takeRefusal(key: string, problem: string, retry: boolean): void {
  const concerned = (): Unsent[] =>
    oldestFirst().filter(({ message, review }) => message.key === key || (review && key.startsWith(review)))
  for (const unsent of concerned()) {
    if (retry) outbox.set(unsent.message.key, { ...unsent, problem })
    else if (unsent.review || clashesWithDraft(unsent))
      outbox.set(unsent.message.key, { ...unsent, problem, held: true, review: undefined })
    else giveBack(unsent, problem)
  }
  if (retry) setTimeout(() => transmitInOrder(concerned()), RETRY_MS)
}

export function followOutbox(): void {
  onWatcherMessage((message) => {
    if (message.type === 'hello') transmitInOrder(oldestFirst())
    else if (message.type === 'refused') takeRefusal(message.key, message.message, message.retry)
    else if (message.type === 'stored') {
      const { still, references = [] } = outbox.get(message.key) ?? {}
      updatePost(message.post)
      outbox.set(message.key, undefined)
      dropPictures([still, ...references])
    }
  })
}
