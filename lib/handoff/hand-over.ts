import { deliver, parcelsFor } from './deliver.ts'
import { readInbox, type InboxEntry } from './inbox.ts'
import { forgetOffer, noteOffer, offeredTo } from './offers.ts'
import { handedOverIds, type Route } from './receipts.ts'
import { covers, liveWaiters } from './waiters.ts'
import { composeMessage } from './wording.ts'

/** Past 10,000 characters, the client swaps a hook's text for a preview and a path. */
export const HOOK_ROOM = 9800

type Write = (text: string) => void

/** A session's inbox, less what it has been offered and what a live `wait` or `watch` will print. */
export function unclaimedEntries(session: string): InboxEntry[] {
  const entries = readInbox(session)
  if (entries.length === 0) return entries
  const [waiters, offered] = [liveWaiters(session), offeredTo(session)]
  return entries.filter(
    (entry) => !offered.has(entry.feedback) && !waiters.some((waiter) => covers(waiter, entry)),
  )
}

/** Delivers through a hook. False, without calling `write`, when the session is owed nothing. */
export async function handOver(
  session: string,
  route: Route,
  write: Write,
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

/** Like `handOver`, but the feedback stays queued until `confirmOffer`. */
export async function offer(session: string, write: Write, room: number): Promise<boolean> {
  const owed = await parcelsFor(session, unclaimedEntries(session), handedOverIds())
  if (owed.length === 0) return false
  const { text, parcels } = composeMessage(owed, room)
  write(text)
  noteOffer(
    session,
    parcels.flatMap(({ feedback }) => feedback.map(({ id }) => id)),
  )
  return true
}

export async function confirmOffer(session: string): Promise<void> {
  const offered = offeredTo(session)
  if (offered.size === 0) return
  const entries = readInbox(session).filter(({ feedback }) => offered.has(feedback))
  await deliver(session, 'session-start', (handedOver) => parcelsFor(session, entries, handedOver))
  forgetOffer(session)
}
