import { closeSync, constants, fstatSync, openSync, statSync, type Stats } from 'node:fs'
import { codeOf, messageOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path, and that the file was written',
  ENOTDIR: 'there is no such file. Check the path',
  EACCES: 'permission to read it is denied. Check its mode',
  ELOOP: 'it is a loop of symbolic links. Give the real file',
}

function unfit(stats: Stats, maxBytes: number): string | undefined {
  if (stats.isDirectory()) return 'it is a folder. Name a file'
  if (stats.isFIFO()) return 'it is a pipe (FIFO), not a regular file. Write it to a file first'
  if (!stats.isFile()) return 'it is a device or a socket, not a regular file. Write it to a file first'
  if (stats.size > maxBytes)
    return `its ${stats.size} bytes are over the limit of ${maxBytes / 2 ** 20} MiB. Make it smaller`
  return undefined
}

export function openSourceFile(path: string, maxBytes: number): number {
  let cause: string | undefined
  try {
    cause = unfit(statSync(path), maxBytes)
    // Non-blocking, in case a pipe has taken its place meanwhile.
    if (!cause) return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  } catch (error) {
    cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error)
  }
  throw new UserError('bad-file', `Cannot read ${oneLine(path, 300)}: ${cause}.`)
}

/** Opens a file that the user named, or says why it will not do. */
export async function withSourceFile<T>(
  path: string,
  maxBytes: number,
  use: (descriptor: number, size: number) => T | Promise<T>,
): Promise<T> {
  const descriptor = openSourceFile(path, maxBytes)
  try {
    return await use(descriptor, fstatSync(descriptor).size)
  } finally {
    closeSync(descriptor)
  }
}

export function checkSourceFile(path: string, maxBytes: number): void {
  closeSync(openSourceFile(path, maxBytes))
}
