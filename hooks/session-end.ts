import { commitReceiptsSoon } from '../lib/handoff/receipts.ts'
import { endSession, noteCleared } from '../lib/handoff/sessions.ts'
import type { Hook } from './protocol.ts'

export function handle({ event, session, place }: Hook): void {
  endSession(session)
  if (event.reason === 'clear') noteCleared(session, place.root)
  commitReceiptsSoon()
}
