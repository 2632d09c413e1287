// What the watcher does with a tab's messages.
import * as v from 'valibot'
import type { Conversion, WatcherMessage } from '../../../schemas/live.ts'
import { PageMessage } from '../../../schemas/page-message.ts'
import type { Item } from '../../../schemas/records.ts'
import { codeOf, UserError } from '../../config/errors.ts'
import { explain } from '../../config/explain.ts'
import { log } from '../../config/log.ts'
import { parseWritten } from '../../config/private-files.ts'
import { cachedCopy } from '../../feed/copies.ts'
import { pathOf } from '../../feed/item-files.ts'
import { readThread } from '../../feed/queries.ts'
import { addAnswer, addComment, addFailure, findItem } from '../../feed/respond.ts'
import { select } from '../../feed/selection.ts'
import { feedbackOf, undelivered, type Thread } from '../../feed/thread.ts'
import { ringAgain } from '../../handoff/inbox.ts'
import { route } from '../../handoff/routing.ts'
import { liveOwnerOf } from '../../handoff/owners.ts'
import { NEEDS_FFMPEG } from '../../media/converters.ts'
import { derivedUrl, signedAddresses } from './addresses.ts'
import type { Site } from './http.ts'

/** Long enough for a session that was just starting to have begun watching its inbox. */
const RING_AGAIN_MS = 3000

type Message<Type> = Extract<PageMessage, { type: Type }>

export interface Conversation {
  site: Site
  reply(message: WatcherMessage): void
  tellAll(message: WatcherMessage): void
}

async function threadOf({ projectId, post }: { projectId: string; post: string }): Promise<Thread> {
  const thread = await readThread(projectId, post)
  if (!thread) throw new UserError('not-found', 'That post is no longer in the store.')
  return thread
}

/** Gives the thread as it now is. */
async function passOn(thread: Thread, feedback: readonly { id: string }[]): Promise<Thread> {
  // Before the routing, so that the agent's process finds the index caught up.
  const updated = await readThread(thread.projectId, thread.post.id)
  const recipient = route(thread, feedback)
  if (recipient) setTimeout(() => ringAgain(recipient), RING_AGAIN_MS).unref()
  return updated ?? thread
}

async function store(send: Message<'comment' | 'answer'>): Promise<Thread> {
  const thread = await threadOf(send)
  const sameKey = ({ key }: { key?: string }): boolean => key === send.key
  // A repeat is routed again, since the first attempt may have died just after its commit.
  if (feedbackOf(thread).some(sameKey)) return passOn(thread, undelivered(thread).filter(sameKey))
  return passOn(thread, [
    await (send.type === 'comment' ? addComment(thread, send) : addAnswer(thread, send)),
  ])
}

/** Scrolling through old posts must not leave notes for whoever comes next, so only a live session is told. */
async function reportFailure(message: Message<'failure'>): Promise<void> {
  const thread = await threadOf(message)
  const told = feedbackOf(thread).some(
    (note) => note.kind === 'comment' && note.by === 'page' && note.item === message.item,
  )
  if (told || !liveOwnerOf(thread)) return
  await passOn(thread, [await addFailure(thread, message)])
}

async function convert(thread: Thread, item: Item, conversation: Conversation): Promise<void> {
  const { token, derivations } = conversation.site
  // Every tab hears of it, since those that ask later join the same conversion.
  const tell = (conversion: Conversion): void =>
    conversation.tellAll({ type: 'conversion', item: item.id, conversion })
  tell({ state: 'running' })
  try {
    await derivations.make(thread.tree, item, 'playable', (progress) => tell({ state: 'running', progress }))
    tell({
      state: 'done',
      url: derivedUrl(signedAddresses(token).file(thread, item, pathOf(item)), 'playable'),
    })
  } catch (error) {
    tell(
      codeOf(error) === NEEDS_FFMPEG
        ? { state: 'needs-ffmpeg' }
        : { state: 'failed', reason: wordsFor(error) },
    )
  }
}

function wordsFor(error: unknown): string {
  const words = explain(error)
  if (!(error instanceof UserError)) log('a message from the page', error)
  return words ?? 'Something went wrong. "dailies status" names the log.'
}

function refusal(key: string, error: unknown): WatcherMessage {
  const retry = !(error instanceof UserError) || ['store-busy', 'git-missing'].includes(error.code)
  return { type: 'refused', key, message: wordsFor(error), retry }
}

async function handle(message: PageMessage, conversation: Conversation): Promise<void> {
  if (message.type === 'select') return select(message.projectId, message.post, message.item)
  if (message.type === 'failure') return reportFailure(message)
  if (message.type === 'comment' || message.type === 'answer') {
    return conversation.reply({
      type: 'stored',
      key: message.key,
      post: conversation.site.data.post(await store(message)),
    })
  }
  const thread = await threadOf(message)
  const item = findItem(thread, message.item)
  // Neither is awaited: they may take minutes, and notes must not wait behind them.
  if (message.type === 'convert') return void convert(thread, item, conversation)
  const { key } = message
  cachedCopy(thread.tree, item).then(
    (path) => conversation.reply({ type: 'path', key, path }),
    (error: unknown) => conversation.reply(refusal(key, error)),
  )
}

/** Call it for one message at a time: that is what makes a repeated key store nothing. */
export async function handlePageMessage(text: string, conversation: Conversation): Promise<void> {
  const raw = parseWritten<{ key?: unknown } | null>(text)
  try {
    const parsed = v.safeParse(PageMessage, raw, { abortEarly: true })
    if (parsed.success) return await handle(parsed.output, conversation)
    throw new UserError(
      'bad-message',
      `The page sent a message with a bad ${v.getDotPath(parsed.issues[0]) ?? 'form'}. Reload it.`,
    )
  } catch (error) {
    conversation.reply(refusal(typeof raw?.key === 'string' ? raw.key : '', error))
  }
}
