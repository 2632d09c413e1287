import { print, printJson } from '../config/output.ts'
import { currentSession } from '../config/settings.ts'
import { latestAnswers, openQuestions, type Thread } from '../feed/thread.ts'
import { waitForPost, type WaitOutcome } from '../handoff/waiting.ts'
import { describeParcel, describePost } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { feedbackJson, postJson } from './json-views.ts'
import { targetOf } from './target.ts'
import { timeoutOf } from './timeout.ts'

function asJson({ thread, fresh, timedOut }: WaitOutcome): object {
  const { id, questions, answers } = postJson(thread)
  const latest = new Set(latestAnswers(thread).values())
  const comments = fresh.filter(({ kind }) => kind !== 'answer')
  const replaced = fresh.filter((one) => one.kind === 'answer' && !latest.has(one))
  const [notes, earlierAnswers] = [comments, replaced].map((list) =>
    list.map((one) => feedbackJson(thread, one)),
  )
  return { post: id, questions, answers, comments: notes, earlierAnswers, timedOut }
}

function describe({ thread, fresh, timedOut }: WaitOutcome): string {
  const { post } = thread
  const feedback = [...new Set([...fresh, ...latestAnswers(thread).values()])].toSorted(
    (a, b) => a.clock - b.clock,
  )
  const open = openQuestions(thread).map(({ id }) => id)
  const lines = feedback.length > 0 ? [describeParcel({ thread, feedback })] : []
  if (open.length > 0)
    lines.push(
      `${timedOut ? 'Timed out. ' : ''}Still open: ${open.join(', ')}. \`dailies wait ${post.id}\` waits again.`,
    )
  return lines.join('\n') || `${describePost(post)} asks nothing, and has no new notes.`
}

export function waitAndPrint(thread: Thread, timeoutMs: number, json: boolean): Promise<void> {
  return waitForPost(thread, currentSession(), timeoutMs, (outcome) =>
    json ? printJson(asJson(outcome)) : print(describe(outcome)),
  )
}

export async function run(args: Arguments): Promise<void> {
  const timeoutMs = timeoutOf(args)
  await waitAndPrint((await targetOf(args)).thread, timeoutMs, args.has('json'))
}
