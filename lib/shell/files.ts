import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, relative, resolve, sep } from 'node:path'

/** The path as written and, when it exists, as the kernel resolves it. */
export function spellingsOf(path: string): string[] {
  try {
    return [...new Set([resolve(path), realpathSync.native(path)])]
  } catch {
    return [resolve(path)]
  }
}

/** The way from a folder down to a path: empty for the folder itself, undefined for a path outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path)
  return way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way
}

/** The start of a regular file. Undefined for anything else, since reading a FIFO or a device can block. */
export function readStart(path: string, maxBytes: number): string | undefined {
  if (!statSync(path).isFile()) return undefined
  // The file may have been swapped for a FIFO since the check.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const buffer = Buffer.alloc(Math.min(maxBytes, fstatSync(descriptor).size))
    return buffer.toString('utf8', 0, readSync(descriptor, buffer))
  } finally {
    closeSync(descriptor)
  }
}
