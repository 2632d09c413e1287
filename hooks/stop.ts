import { log } from '../lib/config/log.ts'
import { printJson } from '../lib/config/output.ts'
import { switchedOn } from '../lib/config/settings.ts'
import { needsLook } from '../lib/devlog/landing/watch.ts'
import { readThread } from '../lib/feed/queries.ts'
import { openQuestions } from '../lib/feed/thread.ts'
import { confirmOffer, handOver } from '../lib/handoff/hand-over.ts'
import { takeReminders } from '../lib/handoff/reminders.ts'
import { liveWaiters } from '../lib/handoff/waiters.ts'
import { describeReminder } from '../lib/handoff/wording.ts'
import type { Post } from '../schemas/records.ts'
import { runErrands } from './errands.ts'
import { answerHook, type Hook } from './protocol.ts'

async function unawaitedQuestions({ event, session }: Hook): Promise<Post[]> {
  const reminders = takeReminders(session)
  if (switchedOn('DAILIES_AUTO_WATCH') === false) return []
  const waiters = liveWaiters(session)
  // A `wait` that was started a moment ago has not announced itself yet.
  const tasks = JSON.stringify(event.background_tasks ?? [])
  const posts = []
  for (const { projectId, post } of reminders) {
    if (tasks.includes(post) || waiters.some((waiter) => (waiter.post ?? post) === post)) continue
    const thread = await readThread(projectId, post)
    if (thread && openQuestions(thread).length > 0) posts.push(thread.post)
  }
  return posts
}

/** A repository that git cannot read must not cost the agent its reminder. */
async function devlogSuggestion({ session, place }: Hook): Promise<string | void> {
  if (!needsLook(session)) return
  const { suggestEntries } = await import('../lib/devlog/suggestion.ts')
  return suggestEntries(session, place.projectId).catch((error: unknown) =>
    log('reading what has landed', error),
  )
}

export async function handle(hook: Hook): Promise<void> {
  // A block reads as an error, but a client that sends no `background_tasks` may not take context here.
  const continueWith = (text: string): void =>
    hook.event.background_tasks
      ? answerHook('Stop', { additionalContext: text })
      : printJson({ decision: 'block', reason: text })

  await confirmOffer(hook.session)
  if (!(await handOver(hook.session, 'stop', continueWith))) {
    const posts = await unawaitedQuestions(hook)
    const texts = [posts.length > 0 && describeReminder(posts), await devlogSuggestion(hook)].filter(Boolean)
    if (texts.length > 0) continueWith(texts.join('\n\n'))
  }
  await runErrands(hook.session)
}
