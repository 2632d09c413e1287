import type { Objections } from '../lib/claims/stop/check.ts'
import { log } from '../lib/config/log.ts'
import { printJson } from '../lib/config/output.ts'
import { switchedOn } from '../lib/config/settings.ts'
import { needsLook } from '../lib/devlog/landing/watch.ts'
import { readThread } from '../lib/feed/queries.ts'
import { openQuestions } from '../lib/feed/thread.ts'
import { confirmOffer, handOver, HOOK_ROOM } from '../lib/handoff/hand-over.ts'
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

async function devlogSuggestion({ session, place }: Hook): Promise<string | undefined> {
  if (!needsLook(session)) return undefined
  return (await import('../lib/devlog/suggestion.ts')).suggestEntries(session, place.projectId)
}

async function objections({ event, session, place }: Hook): Promise<Objections> {
  const { last_assistant_message: message, transcript_path: transcript } = event
  if (!message || !transcript) return {}
  const turn = event.prompt_id ?? event.turn_id ?? undefined
  const { checkClosing } = await import('../lib/claims/stop/check.ts')
  return checkClosing({
    session,
    place,
    message,
    transcript,
    turn,
    isContinued: event.stop_hook_active ?? false,
  })
}

/** A transcript or a repository that cannot be read must not cost the agent its feedback. */
function unlessFailing<T>(job: Promise<T>, what: string): Promise<T | void> {
  return job.catch((error: unknown) => log(what, error))
}

export async function handle(hook: Hook): Promise<void> {
  const { toAgent, toPerson: systemMessage } =
    (await unlessFailing(objections(hook), 'checking claims')) ?? {}
  const answer = (...texts: (string | false | void)[]): void => {
    const text = [toAgent, ...texts].filter(Boolean).join('\n\n')
    if (!text) return systemMessage ? printJson({ systemMessage }) : undefined
    // A block reads as an error, but a client that sends no `background_tasks` may not take context here.
    if (hook.event.background_tasks) answerHook('Stop', { additionalContext: text }, systemMessage)
    else printJson({ decision: 'block', reason: text, systemMessage })
  }

  await confirmOffer(hook.session)
  if (!(await handOver(hook.session, 'stop', answer, HOOK_ROOM - (toAgent?.length ?? 0)))) {
    const posts = await unawaitedQuestions(hook)
    // Work whose checks fail is not ready for the devlog, so that waits for the next Stop.
    const suggestion = !toAgent && (await unlessFailing(devlogSuggestion(hook), 'reading what has landed'))
    answer(posts.length > 0 && describeReminder(posts), suggestion)
  }
  await runErrands(hook.session)
}
