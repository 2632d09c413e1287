// Reading a tree that a stranger may have written: no path or link leads out of it, or to a secret.
import { accessSync, constants, lstatSync, readFileSync, realpathSync, type Stats } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { tolerating } from '../../config/errors.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'

export const LARGEST_FILE = 2 ** 20

const UNREACHABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']

export function realPathOf(path: string): string | undefined {
  return tolerating(UNREACHABLE, () => realpathSync.native(path))
}

/** Of a link itself, not of what it points to. */
export function entryAt(path: string): Stats | undefined {
  return tolerating(UNREACHABLE, () => lstatSync(path, { throwIfNoEntry: false }))
}

/** From the top, by its spelling alone. Undefined outside the tree and in git's own folder. */
export function pathInside(top: string, path: string): string | undefined {
  const inside = relative(top, resolve(top, path))
  return /^\.\.(?:\/|$)|(?:^|\/)\.git(?:\/|$)|\0/i.test(inside) ? undefined : inside
}

/** The same, after following links. A path that does not exist stays as it is. */
export function realPathInside(top: string, path: string): string | undefined {
  const real = realPathOf(resolve(top, path))
  return real === undefined ? pathInside(top, path) : pathInside(realPathOf(top) ?? top, real)
}

export function isUnder(path: string, folders: readonly string[] = []): boolean {
  return folders.some((folder) => path === folder || path.startsWith(`${folder}/`))
}

/** Undefined unless it is a text file of the tree, of a readable size, and no secret. */
export function readSource(top: string, path: string): string | undefined {
  const real = realPathInside(top, path)
  if (real === undefined || isSecretFile(path) || isSecretFile(real)) return undefined
  const entry = entryAt(join(top, real))
  if (!entry?.isFile() || entry.size > LARGEST_FILE) return undefined
  const bytes = tolerating(UNREACHABLE, () => readFileSync(join(top, real)))
  return bytes?.subarray(0, 8000).includes(0) ? undefined : bytes?.toString().replace(/^\uFEFF/, '')
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

export function canRead(path: string): boolean {
  if (entryAt(path)?.isSymbolicLink()) return true
  return tolerating(UNREACHABLE, () => (accessSync(path, constants.R_OK), true)) ?? false
}

/** Nearest first, up to ".". */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path)
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)]
}
