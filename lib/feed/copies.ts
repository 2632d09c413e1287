// Stored files as ordinary files. Always copies, so that editing one cannot change the store.
import { closeSync, futimesSync, openSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { timeOf } from '../../schemas/ids.ts'
import type { Item } from '../../schemas/records.ts'
import { cachePath } from '../config/paths.ts'
import { makeFolder, PRIVATE_FILE, removeFile, uniqueName } from '../config/private-files.ts'
import { readFile } from '../store/read-file.ts'
import type { Thread } from './thread.ts'

const MAX_NAME_BYTES = 255

/** The original name, unless a record from elsewhere holds one that could leave its folder. */
export function fileNameOf({ id, name }: Item): string {
  return /^\.{0,2}$|[/\0]/.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES ? id : name
}

export async function copyTo(
  path: string,
  { tree }: Thread,
  item: Item,
  as: { mode: number; seconds?: number },
): Promise<void> {
  const temporary = join(dirname(path), `.dailies-${uniqueName()}`)
  const descriptor = openSync(temporary, 'wx', as.mode)
  try {
    for await (const chunk of readFile({ tree, entry: item.entry })) writeFileSync(descriptor, chunk)
    if (as.seconds !== undefined) futimesSync(descriptor, as.seconds, as.seconds)
    renameSync(temporary, path)
  } finally {
    closeSync(descriptor)
    removeFile(temporary)
  }
}

/** A copy in the cache under the original name. One that somebody edited is left to them, and another made. */
export async function cachedCopy(thread: Thread, item: Item): Promise<string> {
  // Any edit moves a file's time on from this one.
  const seconds = Math.floor(timeOf(item.id) / 1000) - 1
  for (let copy = 1; ; copy++) {
    const path = cachePath('files', copy === 1 ? item.id : `${item.id}-${copy}`, fileNameOf(item))
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats && (stats.size !== item.size || stats.mtimeMs !== seconds * 1000)) continue
    if (!stats) {
      makeFolder(dirname(path))
      await copyTo(path, thread, item, { mode: PRIVATE_FILE, seconds })
    }
    return path
  }
}
