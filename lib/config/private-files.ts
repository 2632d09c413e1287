// Files under DAILIES_HOME: readable by their owner only, and never seen half-written.
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf, tolerating, unlessMissing } from './errors.ts'

export const PRIVATE_FILE = 0o600
const FOLDER_ATTEMPTS = 20

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
}

/** Makes the file's folder when it is missing, and again if `git gc` takes the empty folder away. */
export function inFolder<T>(path: string, write: () => T): T {
  for (let attempt = 0; ; attempt++) {
    try {
      if (attempt > 0) makeFolder(dirname(path))
      return write()
    } catch (error) {
      if (codeOf(error) !== 'ENOENT' || attempt === FOLDER_ATTEMPTS) throw error
    }
  }
}

export function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`
}

/** git prunes leftovers with this prefix from its object folders. */
export function temporaryBeside(path: string): string {
  return `${dirname(path)}/tmp_obj_${uniqueName()}`
}

function throughTemporary<T>(
  path: string,
  data: string | Uint8Array,
  durable: boolean,
  publish: (temporary: string) => T,
): T {
  const temporary = temporaryBeside(path)
  const descriptor = inFolder(path, () => openSync(temporary, 'wx', PRIVATE_FILE))
  try {
    writeFileSync(descriptor, data)
    if (durable) fsyncSync(descriptor)
    return publish(temporary)
  } finally {
    closeSync(descriptor)
    if (existsSync(temporary)) unlinkSync(temporary)
  }
}

export function replaceFile(path: string, data: string | Uint8Array, { durable = false } = {}): void {
  throughTemporary(path, data, durable, (temporary) => renameSync(temporary, path))
}

/** False when the file was already there. Of several processes, exactly one gets true. */
export function createFile(path: string, data: string, { durable = false } = {}): boolean {
  return throughTemporary(path, data, durable, (temporary) =>
    Boolean(tolerating(['EEXIST'], () => (linkSync(temporary, path), true))),
  )
}

/** The file's text. The first process to ask decides it, for good. */
export function readOrCreate(path: string, make: () => string): string {
  const known = readText(path)
  if (known !== undefined) return known
  createFile(path, make(), { durable: true })
  return readFileSync(path, 'utf8')
}

/** Writes in place, for a file that matters only by being there or by changing. */
export function touch(path: string): void {
  inFolder(path, () => writeFileSync(path, '', { mode: PRIVATE_FILE }))
}

export function readBytes(path: string): Buffer | undefined {
  // Asking first is much cheaper than the exception for a missing file.
  return existsSync(path) ? unlessMissing(() => readFileSync(path)) : undefined
}

export function readText(path: string): string | undefined {
  return readBytes(path)?.toString()
}

/** Undefined for text that a crash cut short. */
export function parseWritten<T>(text: string | undefined): T | undefined {
  try {
    return text === undefined ? undefined : (JSON.parse(text) as T)
  } catch {
    return undefined
  }
}

export function readJson<T>(path: string): T | undefined {
  return parseWritten<T>(readText(path))
}

/** Follows links. False for a path that leads nowhere. */
export function isFolder(path: string): boolean {
  const stats = tolerating(['ENOTDIR', 'ELOOP', 'EACCES', 'ENAMETOOLONG'], () =>
    statSync(path, { throwIfNoEntry: false }),
  )
  return stats?.isDirectory() ?? false
}

export function listFolder(path: string): string[] {
  const names = existsSync(path) ? unlessMissing(() => readdirSync(path)) : undefined
  return names?.filter((name) => !name.startsWith('tmp_obj_')) ?? []
}

/** False when it was already gone. Of several processes, exactly one gets true. */
export function removeFile(path: string): boolean {
  return Boolean(unlessMissing(() => (unlinkSync(path), true)))
}

/** A file to read and write that has no name, so that a kill leaves nothing of it. Each descriptor has its own position. */
export function openUnnamed(folder: string): { writing: number; reading: number } {
  const path = join(folder, `unnamed-${uniqueName()}`)
  const writing = inFolder(path, () => openSync(path, 'wx', PRIVATE_FILE))
  const reading = openSync(path, 'r')
  removeFile(path)
  return { writing, reading }
}
