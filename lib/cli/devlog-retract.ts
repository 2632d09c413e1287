import { currentSession } from '../config/settings.ts'
import { retractEntry } from '../devlog/write-entry.ts'
import type { Arguments } from './arguments.ts'
import { entryOf, writer } from './devlog-input.ts'
import { reportEntry } from './devlog-report.ts'

export async function run(args: Arguments): Promise<void> {
  const thread = await entryOf(args)
  const undo = args.has('undo') || undefined
  await retractEntry(thread, {
    undo,
    text: args.get('reason') ?? '',
    by: writer(),
    fromSession: currentSession(),
  })
  await reportEntry(
    { verb: undo ? 'Restored' : 'Retracted', projectId: thread.projectId, id: thread.post.id },
    args,
  )
}
