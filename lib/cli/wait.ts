import type { Feedback } from '../../schemas/records.ts'
import { print, printJson } from '../config/output.ts'
import { currentSession } from '../config/settings.ts'
import { latestAnswers, openQuestions, type Thread } from '../feed/thread.ts'
import { waitForPost } from '../handoff/waiting.ts'
import { describeParcel, describePost } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { feedbackJson, postJson } from './json-views.ts'
import { targetOf } from './target.ts'
import { timeoutOf } from './timeout.ts'

function asJson(thread: Thread, notes: readonly Feedback[]): object {
  const { id, questions, answers } = postJson(thread)
  return { post: id, questions, answers, comments: notes.map((note) => feedbackJson(thread, note)) }
}

function describe(thread: Thread, notes: readonly Feedback[]): string {
  const { post } = thread
  const feedback = [...notes, ...latestAnswers(thread).values()].toSorted((a, b) => a.clock - b.clock)
  if (feedback.length === 0) return `${describePost(post)} asks nothing, and has no new notes.`
  const open = openQuestions(thread).map(({ id }) => id)
  const rest =
    open.length > 0 ? `\nStill open: ${open.join(', ')}. \`dailies wait ${post.id}\` waits again.` : ''
  return describeParcel({ thread, feedback }) + rest
}

export async function waitAndPrint(thread: Thread, timeoutMs: number, json: boolean): Promise<void> {
  const outcome = await waitForPost(thread, currentSession(), timeoutMs, (now, notes) =>
    json ? printJson(asJson(now, notes)) : print(describe(now, notes)),
  )
  if (!outcome) return
  if (json) return printJson({ ...asJson(outcome.timedOut, []), timedOut: true })
  const { id, questions } = thread.post
  const answered = questions.length - openQuestions(outcome.timedOut).length
  print(
    `Timed out with ${answered} of ${questions.length} answered. Nothing is lost: \`dailies wait ${id}\` waits again.`,
  )
}

export async function run(args: Arguments): Promise<void> {
  const timeoutMs = timeoutOf(args)
  await waitAndPrint((await targetOf(args)).thread, timeoutMs, args.has('json'))
}
