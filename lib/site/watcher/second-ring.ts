import { log } from '../../config/log.ts'
import { undelivered, type Thread } from '../../feed/thread.ts'
import { ringAgain } from '../../handoff/inbox.ts'
import { ownerOf } from '../../handoff/owners.ts'
import { holderOf } from '../../handoff/sessions.ts'

/** Long enough for a session that was just starting to have begun watching its inbox. */
const RING_AGAIN_MS = 3000

/** For feedback from the page, a terminal or another machine alike. */
export function ringOwnersAgainSoon(threads: readonly Thread[]): void {
  const owners = new Set(
    threads.flatMap((thread) => (undelivered(thread).length > 0 && ownerOf(thread)) || []),
  )
  function ring(): void {
    try {
      // `/clear` may have passed the inbox on meanwhile.
      for (const owner of owners) ringAgain(holderOf(owner))
    } catch (error) {
      log('ringing again', error)
    }
  }
  if (owners.size > 0) setTimeout(ring, RING_AGAIN_MS).unref()
}
