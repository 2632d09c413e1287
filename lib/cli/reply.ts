import { print, printJson } from '../config/output.ts'
import { findNote } from '../feed/add-note.ts'
import { resolveNotes } from '../feed/resolve.ts'
import { addReply } from '../feed/respond.ts'
import { describePost } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { targetOf, textOf } from './target.ts'

export async function run(args: Arguments): Promise<void> {
  const text = textOf(args)
  const { thread, id } = await targetOf(args)
  const note = id.startsWith('c_') ? thread.responses.find((record) => record.id === id) : undefined
  if (args.has('resolve') && !note) throw args.misuse('--resolve needs a note to reply to, not a post')
  const named = args.has('resolve') ? [{ thread, note: findNote(thread, id).record }] : []
  const reply = await addReply(thread, text, note?.id)
  const resolved = await resolveNotes(named)
  const outcome =
    resolved.length > 0 ? ', and resolved the note' : '. The note was not open, so nothing was resolved'
  if (args.has('json'))
    printJson({
      reply: { id: reply.id, at: reply.time, post: thread.post.id, to: reply.to, text: reply.text },
    })
  else print(`Replied on ${describePost(thread.post)}${named.length > 0 ? outcome : ''}.`)
}
