import type { Feedback } from '../../schemas/records.ts'
import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import type { Thread } from '../feed/thread.ts'
import { route } from '../handoff/routing.ts'
import { isAlive, readSession } from '../handoff/sessions.ts'
import { describeParcel } from '../handoff/wording.ts'
import { feedbackJson } from './json-views.ts'

/** Routes what `comment` or `answer` has stored, and says who will get it. */
export function sendFeedback(before: Thread, feedback: Feedback, json: boolean): void {
  const recipient = route(before, [feedback])
  const thread = { ...before, responses: [...before.responses, feedback] }
  if (json) return printJson({ [feedback.kind]: feedbackJson(thread, feedback) })
  const reader =
    recipient && isAlive(readSession(recipient)) ? 'its agent' : 'the next agent in that worktree'
  const where = thread.fetched ? `, on ${oneLine(thread.post.machine)}` : ''
  print(
    `${describeParcel({ thread, feedback: [feedback] })}\nQueued for ${thread.fetched ? 'its agent' : reader}${where}.`,
  )
}
