import { print, printJson } from '../config/output.ts'
import { addReply } from '../feed/respond.ts'
import { describePost } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { targetOf, textOf } from './target.ts'

export async function run(args: Arguments): Promise<void> {
  const text = textOf(args)
  const { thread } = await targetOf(args)
  const reply = await addReply(thread, text)
  if (args.has('json'))
    printJson({ reply: { id: reply.id, at: reply.time, post: thread.post.id, text: reply.text } })
  else print(`Replied on ${describePost(thread.post)}.`)
}
