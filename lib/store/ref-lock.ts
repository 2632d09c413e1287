// The fenced lock: see "Concurrent writers" in docs/store.md.
import { closeSync, openSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { tolerating, unlessMissing, UserError } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { inFolder, listFolder, PRIVATE_FILE, removeFile, uniqueName } from '../config/private-files.ts'
import { poll } from '../config/processes.ts'
import { objectsLanded, syncToDisk } from './object-files.ts'
import { tipOf } from './refs.ts'

/** Must far exceed the time for which the lock is held, or writers displace each other for ever. */
const STALE_MS = 2000
const GIVE_UP_MS = 120_000

function tryLock(lock: string): boolean {
  const descriptor = tolerating(['EEXIST'], () => inFolder(lock, () => openSync(lock, 'wx', PRIVATE_FILE)))
  if (descriptor !== undefined) {
    closeSync(descriptor)
    return true
  }
  const takenAt = unlessMissing(() => statSync(lock).mtimeMs)
  if (takenAt !== undefined && Math.abs(Date.now() - takenAt) > STALE_MS) removeFile(lock)
  return false
}

/** False when another writer took the lock meanwhile: it deleted our ticket, so the rename fails. */
async function moveWhileLocked(ref: string, lock: string, nextTip: () => Promise<string>): Promise<boolean> {
  const ticket = storePath('txn', ref, uniqueName())
  let descriptor: number | undefined
  let moved = false
  try {
    descriptor = inFolder(ticket, () => openSync(ticket, 'wx', PRIVATE_FILE))
    for (const name of listFolder(dirname(ticket))) {
      const other = join(dirname(ticket), name)
      if (other !== ticket) removeFile(other)
    }
    writeFileSync(descriptor, `${await nextTip()}\n`)
    // Settled, since the descriptor must stay open until its sync ends.
    const syncs = [syncToDisk(descriptor), objectsLanded()]
    await Promise.allSettled(syncs)
    await Promise.all(syncs)
    moved = unlessMissing(() => (renameSync(ticket, storePath(ref)), true)) ?? false
    return moved
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
    // A displaced holder leaves the lock alone, since it is now another's.
    if (moved || descriptor === undefined || removeFile(ticket)) removeFile(lock)
  }
}

/** Moves a ref to the commit that `commitOnto` makes. That may be called more than once. */
export async function advanceRef(
  ref: string,
  commitOnto: (parent: string | undefined) => Promise<string>,
): Promise<void> {
  const lock = storePath(`${ref}.lock`)
  while (await poll(() => tryLock(lock), GIVE_UP_MS)) {
    if (await moveWhileLocked(ref, lock, () => commitOnto(tipOf(ref)))) return
  }
  throw new UserError(
    'store-busy',
    `${lock} stayed locked for two minutes, so nothing was stored. Try again.`,
  )
}
