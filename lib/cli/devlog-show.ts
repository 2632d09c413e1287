import { timeOf } from '../../schemas/ids.ts'
import type { Item, Response } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { layOut, type Passage } from '../config/passages.ts'
import { oneLine } from '../config/plain-text.ts'
import { localMinute } from '../config/times.ts'
import { fileOf } from '../devlog/summary/material.ts'
import { entryPassages } from '../feed/entry-words.ts'
import { headline, type Thread } from '../feed/thread.ts'
import type { Arguments } from './arguments.ts'
import { postJson } from './json-views.ts'
import { targetOf } from './target.ts'

function revisionPassage(record: Response): Passage[] {
  if (record.kind !== 'correction' && record.kind !== 'retraction') return []
  const what = record.kind === 'correction' ? 'Edited' : record.undo ? 'Restored' : 'Retracted'
  return [[`${what} ${localMinute(timeOf(record.id))}`, record.text || 'No reason was given.']]
}

function stateOf({ post, untrusted, retraction, recorded }: Thread): string {
  const marks = [
    untrusted && 'untrusted',
    retraction && 'retracted',
    recorded && (post === recorded ? 'as first recorded' : 'edited'),
  ]
  return marks.map((mark) => (mark ? ` [${mark}]` : '')).join('')
}

export async function run(args: Arguments): Promise<void> {
  const { thread: current } = await targetOf(args, 'The entry')
  const thread = args.has('original') ? { ...current, post: current.recorded ?? current.post } : current
  const { post, responses } = thread
  if (!post.devlog)
    throw new UserError(
      'not-an-entry',
      `${post.id} is not a devlog entry. "dailies devlog list" shows those.`,
    )
  if (args.has('json')) return printJson(postJson(thread))

  const nameFile = (item: Item): string =>
    `${oneLine(item.name, 200)} (${fileOf(thread, item).command ?? 'no longer kept'})`
  const origin = [localMinute(timeOf(post.id)), post.author, `${post.project}/${post.lane}`]
  print(`${post.id}${stateOf(thread)}  ${oneLine(origin.join(', '), 200)}\n`)
  print(
    layOut([
      ['Title', headline(post)],
      ...entryPassages(post, post.devlog, nameFile),
      ...responses.flatMap(revisionPassage),
    ]),
  )
}
