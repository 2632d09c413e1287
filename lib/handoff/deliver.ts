import { statSync } from 'node:fs'
import type { Feedback } from '../../schemas/records.ts'
import { unlessMissing } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import { withProcessLock } from '../config/process-lock.ts'
import { openFeed, readThread, threadsOf } from '../feed/queries.ts'
import { feedbackOf, noteIdOf, undelivered, type Thread } from '../feed/thread.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { inboxPath, readInbox, removeFromInbox, type InboxEntry } from './inbox.ts'
import { hasSeen } from './offers.ts'
import { ownerOf } from './owners.ts'
import { commitReceiptsSoon, handedOverIds, noteHandover, type Route } from './receipts.ts'
import { layOutPictures } from '../feed/pictures.ts'

const STALE_MS = 10_000
const GIVE_UP_ON_ENTRY_MS = 3_600_000

/** One post's share of a delivery. */
export interface Parcel {
  thread: Thread
  feedback: Feedback[]
}

export function holdingDeliveries<T>(job: () => Promise<T>): Promise<T> {
  return withProcessLock(statePath('delivering'), STALE_MS, job)
}

/** A note that is withdrawn before an agent has had it is never mentioned, and wakes nobody. */
export async function dropWithdrawn(thread: Thread, note: string): Promise<void> {
  // Its own machine may have delivered it, and the receipt not have come yet.
  if (thread.fetched) return
  const owner = ownerOf(thread)
  if (owner && hasSeen(owner, note)) return
  await deliver(undefined, 'withdrawn', async (handedOver) => {
    const current = (await readThread(thread.projectId, thread.post.id)) ?? thread
    const owed = undelivered(current).filter((one) => !handedOver.has(one.id) && noteIdOf(one) === note)
    return owed.some(({ id }) => id === note) ? [{ thread, feedback: owed }] : []
  })
}

/**
 * Runs one delivery at a time, since a client fires several hooks at once. `write` learns what is handed over
 * but not yet in the store, writes its text out, and gives what it wrote. Only then does that count as
 * delivered, so a kill repeats feedback and never loses it.
 */
export async function deliver(
  session: string | undefined,
  route: Route,
  write: (handedOver: Set<string>) => Promise<Parcel[]>,
): Promise<Parcel[]> {
  const parcels = await holdingDeliveries(async () => {
    const written = (await write(handedOverIds())).filter(({ feedback }) => feedback.length > 0)
    const ids = new Set<string>()
    for (const { thread, feedback } of written) {
      const handed = feedback.map(({ id }) => id)
      noteHandover({
        projectId: thread.projectId,
        post: thread.post.id,
        feedback: handed,
        route,
        takenBy: session,
      })
      for (const id of handed) ids.add(id)
    }
    if (session)
      removeFromInbox(
        session,
        readInbox(session).filter(({ feedback }) => ids.has(feedback)),
      )
    return written
  })
  if (parcels.length > 0) commitReceiptsSoon()
  return parcels
}

/** What these inbox entries point to and is still owed, in order. Entries for anything else are removed. */
export async function parcelsFor(
  session: string,
  entries: readonly InboxEntry[],
  handedOver: Set<string>,
): Promise<Parcel[]> {
  const indexes = new Map<string, ProjectIndex>()
  const posts = []
  for (const { projectId, post } of entries) {
    const index = indexes.get(projectId) ?? (await openFeed(projectId))
    indexes.set(projectId, index)
    posts.push({ index, id: post })
  }
  const threads = threadsOf(posts)
  const wanted = new Set(entries.map(({ feedback }) => feedback))
  const parcels = [...new Set(entries.map(({ post }) => post))]
    .flatMap((post) => threads.get(post) ?? [])
    .map((thread) => ({
      thread,
      feedback: undelivered(thread).filter(({ id }) => wanted.has(id) && !handedOver.has(id)),
    }))
    .filter(({ feedback }) => feedback.length > 0)

  for (const { thread, feedback } of parcels) await layOutPictures(thread, feedback)

  const known = new Set([...threads.values()].flatMap((thread) => feedbackOf(thread).map(({ id }) => id)))
  const owed = new Set(parcels.flatMap(({ feedback }) => feedback.map(({ id }) => id)))
  // A record can be out of sight for a moment while the index is rebuilt.
  const longUnknown = ({ name }: InboxEntry): boolean =>
    Date.now() - (unlessMissing(() => statSync(inboxPath(session, name)).mtimeMs) ?? 0) > GIVE_UP_ON_ENTRY_MS
  removeFromInbox(
    session,
    entries.filter((entry) => (known.has(entry.feedback) ? !owed.has(entry.feedback) : longUnknown(entry))),
  )
  return parcels
}
