// Object files reach the disk together: ten syncs at once take the time of two, since they share the journal's commit.
import { closeSync, fsync, openSync, renameSync, writeFileSync } from 'node:fs'
import { inFolder, PRIVATE_FILE, removeFile, temporaryBeside } from '../config/private-files.ts'

const MAX_OPEN = 32
/** What is landing is still in memory, so a large file is waited for. */
const LARGE_BYTES = 2 ** 20

const landing = new Set<Promise<void>>()
/** It stays until every running job has ended, so that no ref moves over a missing object. */
let failure: unknown

export function syncToDisk(descriptor: number): Promise<void> {
  return new Promise((resolve, reject) => fsync(descriptor, (error) => (error ? reject(error) : resolve())))
}

async function land(path: string, data: Uint8Array): Promise<void> {
  const temporary = temporaryBeside(path)
  const descriptor = inFolder(path, () => openSync(temporary, 'wx', PRIVATE_FILE))
  try {
    writeFileSync(descriptor, data)
    await syncToDisk(descriptor)
    renameSync(temporary, path)
  } catch (error) {
    removeFile(temporary)
    throw error
  } finally {
    closeSync(descriptor)
  }
}

/** Done with `data` when it returns. The file has its name once it is whole on the disk: see `objectsLanded`. */
export async function putObjectFile(path: string, data: Uint8Array): Promise<void> {
  const task: Promise<void> = land(path, data)
    .catch((error: unknown) => void (failure ??= error))
    .finally(() => landing.delete(task))
  landing.add(task)
  if (failure || landing.size >= MAX_OPEN || data.length > LARGE_BYTES) await objectsLanded()
}

export async function objectsLanded(): Promise<void> {
  await Promise.all(landing)
  if (failure) throw failure
}

/** Once no job is left that could have counted on the objects written so far. */
export function forgetFailure(): void {
  failure = undefined
}
