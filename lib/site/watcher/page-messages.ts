// What the watcher does with a tab's messages.
import * as v from 'valibot'
import type { Conversion, WatcherMessage } from '../../../schemas/live.ts'
import { PageMessage } from '../../../schemas/page-message.ts'
import type { Item } from '../../../schemas/records.ts'
import { startInBackground } from '../../config/background.ts'
import { codeOf, UserError } from '../../config/errors.ts'
import { explain } from '../../config/explain.ts'
import { log } from '../../config/log.ts'
import { parseWritten } from '../../config/private-files.ts'
import { cachedCopy } from '../../feed/copies.ts'
import { pathOf } from '../../feed/item-files.ts'
import { readThread } from '../../feed/queries.ts'
import { findItem } from '../../feed/respond.ts'
import { threadWithItem } from '../../feed/thread.ts'
import { select } from '../../feed/selection.ts'
import type { Thread } from '../../feed/thread.ts'
import { NEEDS_FFMPEG } from '../../media/converters.ts'
import { startTrusting } from '../../sync/earlier-removals.ts'
import { writeTombstones } from '../../sync/tombstones.ts'
import { openInEditor } from '../edits/editor.ts'
import { derivedUrl, signedAddresses } from './addresses.ts'
import type { Site } from './http.ts'
import { reportFailure, storeAmendment, storeAnswer, storeNotes, threadOf } from './store-feedback.ts'

export interface Conversation {
  site: Site
  reply(message: WatcherMessage): void
  tellAll(message: WatcherMessage): void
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
  if (message.type === 'sync') return void startInBackground('sync', 'now')
  if (message.type === 'remove' || message.type === 'trust') {
    if (message.type === 'trust') await startTrusting(message.author)
    // A repeat finds the post gone.
    else if (await readThread(message.projectId, message.post))
      await writeTombstones(message.projectId, { records: [message.post] })
    // A purge takes seconds and much memory in a large store, so it is not done here.
    startInBackground('upkeep')
    return conversation.reply({ type: 'done', key: message.key })
  }
  if (message.type === 'seen' || message.type === 'clear' || message.type === 'editor') {
    const { edits } = conversation.site.data
    if (message.type === 'editor') await openInEditor(message)
    else if (message.type === 'clear') edits.clear(message.scope, message.upTo)
    else edits.mark(message.scope, message.filter, message.upTo, message.edit, message.seen)
    return conversation.reply({ type: 'done', key: message.key })
  }
  if (message.type === 'failure') return reportFailure(message)
  const stored = async (keys: readonly string[], threads: readonly Thread[]): Promise<void> => {
    const posts = await conversation.site.data.posts(threads)
    for (const [index, key] of keys.entries()) {
      const post = posts[index] ?? posts[0]
      if (post) conversation.reply({ type: 'stored', key, post })
    }
  }
  if (message.type === 'comment') return stored([message.key], await storeNotes([message]))
  if (message.type === 'review')
    return stored(
      [...message.notes, message].map(({ key }) => key),
      await storeNotes(message.notes),
    )
  if (message.type === 'answer') return stored([message.key], [await storeAnswer(message)])
  if (message.type === 'amend') return stored([message.key], [await storeAmendment(message)])
  const thread = threadWithItem(await threadOf(message), message.item)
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
