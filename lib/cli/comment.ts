import { prepareNote } from '../feed/add-note.ts'
import type { Arguments } from './arguments.ts'
import { sendFeedback } from './send-feedback.ts'
import { refuseAgents, targetOf, textOf } from './target.ts'

export async function run(args: Arguments): Promise<void> {
  refuseAgents('comment')
  const text = textOf(args)
  const { thread, item } = await targetOf(args)
  sendFeedback(thread, await prepareNote(thread, { text, item: item?.id })(thread), args.has('json'))
}
