import { switchedOn } from '../lib/config/settings.ts'
import { readThread } from '../lib/feed/queries.ts'
import { openQuestions } from '../lib/feed/thread.ts'
import type { Reminder } from '../lib/handoff/reminders.ts'
import { liveWaiters } from '../lib/handoff/waiters.ts'
import { describeReminder } from '../lib/handoff/wording.ts'
import type { Hook } from './protocol.ts'

/** The words that remind the agent of its open questions for which nothing waits. */
export async function remindOf(
  reminders: readonly Reminder[],
  { event, session }: Hook,
): Promise<string | undefined> {
  if (switchedOn('DAILIES_AUTO_WATCH') === false) return undefined
  const waiters = liveWaiters(session)
  // A `wait` that was started a moment ago has not announced itself yet.
  const tasks = JSON.stringify(event.background_tasks ?? [])
  const posts = []
  for (const { projectId, post } of reminders) {
    if (tasks.includes(post) || waiters.some((waiter) => (waiter.post ?? post) === post)) continue
    const thread = await readThread(projectId, post)
    if (thread && openQuestions(thread).length > 0) posts.push(thread.post)
  }
  return posts.length > 0 ? describeReminder(posts) : undefined
}
