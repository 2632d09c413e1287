// What the watcher does with a tab's notes, answers and selections.
import * as v from 'valibot'
import type { WatcherMessage } from '../../../schemas/live.ts'
import { PageMessage } from '../../../schemas/page-message.ts'
import { UserError } from '../../config/errors.ts'
import { explain } from '../../config/explain.ts'
import { log } from '../../config/log.ts'
import { parseWritten } from '../../config/private-files.ts'
import { readThread } from '../../feed/queries.ts'
import { addAnswer, addComment } from '../../feed/respond.ts'
import { select } from '../../feed/selection.ts'
import { feedbackOf, undelivered, type Thread } from '../../feed/thread.ts'
import { ringAgain } from '../../handoff/inbox.ts'
import { route } from '../../handoff/routing.ts'
import type { SiteData } from '../site-data.ts'

/** Long enough for a session that was just starting to have begun watching its inbox. */
const RING_AGAIN_MS = 3000

type Send = Extract<PageMessage, { type: 'comment' | 'answer' }>

async function store(send: Send): Promise<Thread> {
  const thread = await readThread(send.projectId, send.post)
  if (!thread) throw new UserError('not-found', 'That post is no longer in the store.')
  const sameKey = ({ key }: { key?: string }): boolean => key === send.key
  // A repeat is routed again, since the first attempt may have died just after its commit.
  const feedback = feedbackOf(thread).some(sameKey)
    ? undelivered(thread).filter(sameKey)
    : [await (send.type === 'comment' ? addComment(thread, send) : addAnswer(thread, send))]
  // Before the routing, so that the agent's process finds the index caught up.
  const updated = await readThread(send.projectId, send.post)
  const recipient = route(thread, feedback)
  if (recipient) setTimeout(() => ringAgain(recipient), RING_AGAIN_MS).unref()
  return updated ?? thread
}

/** Call it for one message at a time: that is what makes a repeated key store nothing. */
export async function handlePageMessage(text: string, data: SiteData): Promise<WatcherMessage | undefined> {
  const raw = parseWritten<{ key?: unknown } | null>(text)
  const key = typeof raw?.key === 'string' ? raw.key : ''
  try {
    const parsed = v.safeParse(PageMessage, raw, { abortEarly: true })
    if (!parsed.success) {
      throw new UserError(
        'bad-message',
        `The page sent a message with a bad ${v.getDotPath(parsed.issues[0]) ?? 'form'}. Reload it.`,
      )
    }
    const message = parsed.output
    if (message.type === 'comment' || message.type === 'answer')
      return { type: 'stored', key, post: data.post(await store(message)) }
    select(message.projectId, message.post, message.item)
    return undefined
  } catch (error) {
    const retry = !(error instanceof UserError) || ['store-busy', 'git-missing'].includes(error.code)
    if (retry) log('storing feedback', error)
    return {
      type: 'refused',
      key,
      message: explain(error) ?? 'It could not be stored. "dailies status" names the log.',
      retry,
    }
  }
}
