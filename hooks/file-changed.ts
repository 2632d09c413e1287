// The idle wake. The client runs this in the background, and starts a turn when it exits with 2.
import { printError } from '../lib/config/output.ts'
import { createFile } from '../lib/config/private-files.ts'
import { poll } from '../lib/config/processes.ts'
import { handOver, unclaimedEntries } from '../lib/handoff/hand-over.ts'
import { readInbox } from '../lib/handoff/inbox.ts'
import { sessionPath } from '../lib/handoff/sessions.ts'
import { UNSEEN_WAITER_MS } from '../lib/handoff/waiters.ts'
import { runErrands } from './errands.ts'
import type { Hook } from './protocol.ts'

const WAKE = 2
const WAKE_ROOM = 50_000

/**
 * Plain `claude -p` throws a wake's text away, and looks the same from here as the modes that keep it. So this
 * only starts a turn, once for each note, and the hooks of that turn deliver.
 */
function nudge(session: string): boolean {
  const fresh = unclaimedEntries(session).filter(({ feedback }) =>
    createFile(sessionPath(session, 'nudged', feedback), ''),
  )
  if (fresh.length > 0)
    printError(
      'There is feedback on the Dailies review page. If it does not follow this, run `dailies watch`.',
    )
  return fresh.length > 0
}

export async function handle({ session }: Hook): Promise<number> {
  await runErrands(session)
  // A `wait` goes first. If it is killed before it prints, no later event would bring us back.
  await poll(
    () => readInbox(session).length === 0 || unclaimedEntries(session).length > 0,
    UNSEEN_WAITER_MS + 500,
  )
  const unattended = process.env.CLAUDE_CODE_SESSION_ATTENDED === '0'
  const woke = unattended ? nudge(session) : await handOver(session, 'wake', printError, WAKE_ROOM)
  return woke ? WAKE : 0
}
