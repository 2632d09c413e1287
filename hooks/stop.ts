// Each part is loaded only when it has something to do.
import type { Objections } from '../lib/claims/stop/check.ts'
import { log } from '../lib/config/log.ts'
import { printJson } from '../lib/config/output.ts'
import { needsLook } from '../lib/devlog/landing/watch.ts'
import { readInbox } from '../lib/handoff/inbox.ts'
import { offeredTo } from '../lib/handoff/offers.ts'
import { takeReminders } from '../lib/handoff/reminders.ts'
import { runErrands } from './errands.ts'
import { answerHook, type Hook } from './protocol.ts'

/** False when the session is owed nothing. `taken` is how much of the hook's room other text has. */
async function handOverFeedback(
  session: string,
  write: (text: string) => void,
  taken: number,
): Promise<boolean> {
  if (readInbox(session).length === 0 && offeredTo(session).size === 0) return false
  const { confirmOffer, handOver, HOOK_ROOM } = await import('../lib/handoff/hand-over.ts')
  await confirmOffer(session)
  return handOver(session, 'stop', write, HOOK_ROOM - taken)
}

async function reminder(hook: Hook): Promise<string | false | undefined> {
  const reminders = takeReminders(hook.session)
  return reminders.length > 0 && (await import('./unawaited-questions.ts')).remindOf(reminders, hook)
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

  if (!(await handOverFeedback(hook.session, answer, toAgent?.length ?? 0))) {
    // Work whose checks fail is not ready for the devlog, so that waits for the next Stop.
    const suggestion = !toAgent && (await unlessFailing(devlogSuggestion(hook), 'reading what has landed'))
    answer(await reminder(hook), suggestion)
  }
  await runErrands(hook.session)
}
