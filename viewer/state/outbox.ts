// A send stays here until the watcher says that it is stored. Its key makes a repeat harmless.
import type { PageMessage } from '../../schemas/page-message.ts'
import type { SitePost } from '../../schemas/site.ts'
import { createKey } from '../watcher/message-key.ts'
import { onWatcherMessage, transmit } from '../watcher/socket.ts'
import { draftOn, editDraft, keyOf, type Subject } from './drafts.ts'
import { updatePost } from './posts.ts'
import { createStoredMap } from './stored-map.ts'

const RETRY_MS = 3000

type Feedback = Extract<PageMessage, { type: 'comment' | 'answer' }>

export interface Unsent {
  message: Feedback
  at: number
  /** Why the watcher could not store it yet. */
  problem?: string
}

const outbox = createStoredMap<Unsent>('outbox')

const oldestFirst = (): Unsent[] => outbox.values().toSorted((a, b) => a.at - b.at)

export function unsentOn(subject: Subject): Unsent[] {
  return oldestFirst().filter(({ message }) => keyOf(message) === keyOf(subject))
}

function enqueue(message: Feedback): void {
  // Sends keep their order even if the clock steps back.
  const at = Math.max(Date.now(), ...outbox.values().map((unsent) => unsent.at + 1))
  outbox.set(message.key, { message, at })
  transmit(message)
}

export function sendNote({ projectId, id }: SitePost, text: string, item?: string): void {
  enqueue({ type: 'comment', key: createKey(), projectId, post: id, item, text })
}

export function sendAnswer(post: SitePost, question: string, choices: string[], text: string): void {
  // An earlier answer that is still waiting must not be retried after this one, and win.
  for (const { message } of unsentOn({ post: post.id, question })) outbox.set(message.key, undefined)
  enqueue({
    type: 'answer',
    key: createKey(),
    projectId: post.projectId,
    post: post.id,
    question,
    choices,
    text,
  })
}

function retryLater(unsent: Unsent, problem: string): void {
  const { key } = unsent.message
  outbox.set(key, { ...unsent, problem })
  setTimeout(() => outbox.get(key) && transmit(unsent.message), RETRY_MS)
}

function giveBack({ message }: Unsent, problem: string): void {
  const draft = draftOn(message)
  // Another tab may have been refused the same send, and given it back already.
  const typedSince = draft.text === message.text ? '' : draft.text
  editDraft(message, {
    text: [message.text, typedSince].filter(Boolean).join('\n'),
    choices: draft.choices ?? (message.type === 'answer' ? [...message.choices] : undefined),
    problem,
  })
  outbox.set(message.key, undefined)
}

export function followOutbox(): void {
  onWatcherMessage((message) => {
    if (message.type === 'hello') {
      for (const unsent of oldestFirst()) transmit(unsent.message)
    } else if (message.type === 'stored') {
      updatePost(message.post)
      outbox.set(message.key, undefined)
    } else if (message.type === 'refused') {
      const unsent = outbox.get(message.key)
      if (unsent && message.retry) retryLater(unsent, message.message)
      else if (unsent) giveBack(unsent, message.message)
    }
  })
}
