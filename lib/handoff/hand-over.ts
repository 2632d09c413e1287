import { deliver, parcelsFor } from './deliver.ts'
import { readInbox, type InboxEntry } from './inbox.ts'
import type { Route } from './receipts.ts'
import { covers, liveWaiters } from './waiters.ts'
import { composeMessage } from './wording.ts'

/** Past 10,000 characters, the client swaps a hook's text for a preview and a path. */
export const HOOK_ROOM = 9800

/** A session's inbox, less what a live `wait` or `watch` will print. */
export function unclaimedEntries(session: string): InboxEntry[] {
  const entries = readInbox(session)
  const waiters = entries.length > 0 ? liveWaiters(session) : []
  return entries.filter((entry) => !waiters.some((waiter) => covers(waiter, entry)))
}

/** Delivers through a hook. False, without calling `write`, when the session is owed nothing. */
export async function handOver(
  session: string,
  route: Route,
  write: (text: string) => void,
  room = HOOK_ROOM,
): Promise<boolean> {
  if (unclaimedEntries(session).length === 0) return false
  const delivered = await deliver(session, route, async (handedOver) => {
    const owed = await parcelsFor(session, unclaimedEntries(session), handedOver)
    if (owed.length === 0) return []
    const { text, parcels } = composeMessage(owed, room)
    write(text)
    return parcels
  })
  return delivered.length > 0
}
