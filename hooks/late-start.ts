// The part of SessionStart that prints nothing. After an install, it runs once the build is done.
import { collectUnread, takeOver } from '../lib/handoff/routing.ts'
import { makeInbox } from '../lib/handoff/inbox.ts'
import { commitReceiptsSoon } from '../lib/handoff/receipts.ts'
import { readSession, startSession, takeCleared } from '../lib/handoff/sessions.ts'
import type { Hook } from './protocol.ts'

export async function beginSession({ event, session, place }: Hook): Promise<void> {
  const state = startSession(session, place.root)
  makeInbox(session)
  const cleared = event.source === 'clear' ? takeCleared(place.root) : undefined
  if (cleared) takeOver(cleared, state)
  await collectUnread(state, place)
}

export async function handle(hook: Hook): Promise<void> {
  if (readSession(hook.session)?.endedAt === undefined || hook.event.source === 'resume')
    await beginSession(hook)
  commitReceiptsSoon()
}
