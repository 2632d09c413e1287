import { Label } from '../../schemas/session-records.ts'
import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { appendLabel } from '../sessions/kept/sessions.ts'
import type { Arguments } from './arguments.ts'
import { findKeptSession } from './sessions-find.ts'
import { refuseAgents } from './target.ts'

export async function run(args: Arguments): Promise<void> {
  refuseAgents('label')
  const typed = args.required(0, "The session's id")
  const [outcome, rival] = Label.entries.outcome.options.filter((name) => args.has(name))
  if (!outcome || rival) throw args.misuse('Give one of --accepted, --rejected and --mixed')
  const stored = await findKeptSession(typed)
  const { id, session } = await appendLabel(stored, { outcome, text: args.positionals[1] ?? '', by: 'human' })
  if (args.has('json')) return printJson({ id, session, label: outcome })
  const earlier = stored.label && stored.label.outcome !== outcome ? ` It was ${stored.label.outcome}.` : ''
  print(`Labelled ${oneLine(session)} as ${outcome}.${earlier}`)
}
