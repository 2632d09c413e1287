import { isatty } from 'node:tty'
import { removalIsUnfinished } from '../config/errands.ts'
import { printError } from '../config/output.ts'
import { storeIsLocked, withStoreLock } from '../store/store-lock.ts'
import { settle } from '../sync/settle.ts'

/** Purges what tombstones name. False when nothing was waiting. */
export async function finishRemoval(): Promise<boolean> {
  if (!removalIsUnfinished()) return false
  if (isatty(2) && storeIsLocked()) printError('Waiting for a sync or packing to finish…')
  await withStoreLock(settle)
  return true
}
