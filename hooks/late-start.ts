// The part of SessionStart that prints nothing. After an install, it runs once the build is done.
import { visit } from '../lib/devlog/landing/watch.ts'
import { collectUnread, passOn } from '../lib/handoff/routing.ts'
import { makeInbox } from '../lib/handoff/inbox.ts'
import { commitReceiptsSoon } from '../lib/handoff/receipts.ts'
import { readSession, startSession, takeCleared } from '../lib/handoff/sessions.ts'
import type { Hook } from './protocol.ts'
import { forgetOffer } from '../lib/handoff/offers.ts'
import { markAsProjectFolder } from '../lib/project/place.ts'

export async function beginSession({ event, session, place }: Hook): Promise<void> {
  markAsProjectFolder(place)
  const state = startSession(session, place)
  forgetOffer(session)
  makeInbox(session)
  visit(session, place.root)
  const cleared = event.source === 'clear' ? takeCleared(place.root) : undefined
  if (cleared) passOn(cleared, session)
  await collectUnread(state)
}

export async function handle(hook: Hook): Promise<void> {
  if (readSession(hook.session)?.endedAt === undefined || hook.event.source === 'resume')
    await beginSession(hook)
  commitReceiptsSoon()
}
