// Stored files as ordinary files. Always copies, so that editing one cannot change the store.
import { mkdirSync, statSync } from 'node:fs'
import { open, rename } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { timeOf } from '../../schemas/ids.ts'
import type { Item, SideFile } from '../../schemas/records.ts'
import { cachePath } from '../config/paths.ts'
import { PRIVATE_FILE, removeFile, uniqueName } from '../config/private-files.ts'
import { readFile } from '../store/read-file.ts'
import { filesOfItem, pathOf } from './item-files.ts'

export interface CopyOptions {
  isPrivate?: boolean
  /** The time to give the copy. */
  seconds?: number
}

/** `tree` is the folder of the file's record. */
export async function copyTo(
  path: string,
  tree: string,
  { entry }: Pick<SideFile, 'entry'>,
  options: CopyOptions = {},
): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: options.isPrivate ? 0o700 : 0o777 })
  const temporary = join(dirname(path), `.dailies-${uniqueName()}`)
  const file = await open(temporary, 'wx', options.isPrivate ? PRIVATE_FILE : 0o666)
  try {
    for await (const chunk of readFile({ tree, entry })) await file.writeFile(chunk)
    if (options.seconds !== undefined) await file.utimes(options.seconds, options.seconds)
    await rename(temporary, path)
  } finally {
    await file.close()
    removeFile(temporary)
  }
}

/** With its side files around it. Gives the path of the item's own file. */
export async function copyInto(
  folder: string,
  tree: string,
  item: Item,
  options?: CopyOptions,
): Promise<string> {
  // Its own file goes last, so that its presence means that all are there.
  for (const file of filesOfItem(item).toReversed())
    await copyTo(join(folder, file.path), tree, file, options)
  return join(folder, pathOf(item))
}

/** A copy in the cache under the original name. One that somebody edited is left to them, and another made. */
export async function cachedCopy(tree: string, item: Item): Promise<string> {
  // Any edit moves a file's time on from this one.
  const seconds = Math.floor(timeOf(item.id) / 1000) - 1
  for (let copy = 1; ; copy++) {
    const folder = cachePath('files', copy === 1 ? item.id : `${item.id}-${copy}`)
    const states = filesOfItem(item).map(({ path, size }) => {
      const stats = statSync(join(folder, path), { throwIfNoEntry: false })
      return stats && (stats.size === size && stats.mtimeMs === seconds * 1000 ? 'intact' : 'edited')
    })
    if (states.includes('edited')) continue
    return states.includes(undefined)
      ? copyInto(folder, tree, item, { isPrivate: true, seconds })
      : join(folder, pathOf(item))
  }
}
