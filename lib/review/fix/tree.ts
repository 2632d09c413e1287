// The text files of a tree, read and replaced without following a link.
import { isUtf8 } from 'node:buffer'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { LIMITS } from '../../../schemas/limits.ts'
import { nameFor } from '../../config/digest.ts'
import { tolerating } from '../../config/errors.ts'
import { removeFile } from '../../config/private-files.ts'
import { statOf } from '../../sessions/capture/content.ts'

export interface Source {
  text: string
  mode: number
}

/** False for a path that leaves the tree, or passes through a link, a file or another repository. */
export function staysInside(folder: string, path: string): boolean {
  const parts = path.split('/')
  if (parts.some((part) => ['', '.', '..'].includes(part))) return false
  let above = folder
  for (const part of parts.slice(0, -1)) {
    above = join(above, part)
    const stats = lstatSync(above, { throwIfNoEntry: false })
    if (!stats) return true
    if (!stats.isDirectory() || existsSync(join(above, '.git'))) return false
  }
  return true
}

/** Undefined unless it is a regular file of UTF-8 text, which alone comes through an edit unharmed. */
export function readSource(folder: string, path: string): Source | undefined {
  const stats = staysInside(folder, path) ? statOf(join(folder, path)) : undefined
  if (!stats?.isFile() || stats.size > LIMITS.editedTextBytes) return undefined
  const bytes = tolerating(['ENOENT', 'EACCES'], () => readFileSync(join(folder, path)))
  return bytes && isUtf8(bytes) && !bytes.includes(0)
    ? { text: bytes.toString(), mode: stats.mode & 0o777 }
    : undefined
}

/** Null when nothing is there, and undefined when something other than text is. */
export function textAt(folder: string, path: string): string | null | undefined {
  if (!staysInside(folder, path)) return undefined
  return lstatSync(join(folder, path), { throwIfNoEntry: false }) ? readSource(folder, path)?.text : null
}

/** In one step, and only while it still holds `before`. Null stands for no file. */
export function swapText(folder: string, path: string, before: string | null, after: string | null): boolean {
  const target = join(folder, path)
  const isUnchanged = (): boolean => textAt(folder, path) === before
  if (!isUnchanged()) return false
  if (after === null) return removeFile(target)
  // Always the same name, so that a resume clears away what a kill left.
  const temporary = join(dirname(target), `.dailies-${nameFor(path)}`)
  const mode = readSource(folder, path)?.mode
  mkdirSync(dirname(target), { recursive: true })
  try {
    rmSync(temporary, { force: true })
    writeFileSync(temporary, after, { flag: 'wx', flush: true, mode })
    if (mode !== undefined) chmodSync(temporary, mode)
    if (!isUnchanged()) return false
    renameSync(temporary, target)
    return true
  } finally {
    rmSync(temporary, { force: true })
  }
}
