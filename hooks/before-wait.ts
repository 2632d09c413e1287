// Runs beside a line that asks and then waits. No later hook could start the page: the line ends only with the answer.
import { poll } from '../lib/config/processes.ts'
import { hasViewerRequest } from '../lib/handoff/inbox.ts'
import { runErrands } from './errands.ts'
import type { Hook } from './protocol.ts'

/** Long enough for the line to render what it will ask about. */
const PATIENCE_MS = 120_000

export async function handle({ session }: Hook): Promise<void> {
  if (await poll(() => hasViewerRequest(session), PATIENCE_MS)) await runErrands(session)
}
