// Writes into a folder that may hold other things. A list of what was written says which files are ours to replace.
import {
  createReadStream,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  writeFileSync,
  type Stats,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { crypto } from '../../config/digest.ts'
import { exportFailure, tolerating, unlessMissing, UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { readJson, removeFile, temporaryBeside } from '../../config/private-files.ts'
import { staysInside } from '../../media/bundle-paths.ts'

export const PAGE = 'index.md'
const MANIFEST = '.dailies-devlog.json'

export interface PlannedFile {
  /** Within the folder, with "/" between its parts. */
  path: string
  sha256: string
  write(to: string): void | Promise<void>
}

type Written = [path: string, sha256: string]

function writeWhole(path: string, text: string): void {
  const temporary = temporaryBeside(path)
  writeFileSync(temporary, text, { flag: 'wx' })
  renameSync(temporary, path)
}

export function textFile(path: string, text: string): PlannedFile {
  return {
    path,
    sha256: crypto().createHash('sha256').update(text).digest('hex'),
    write: (to) => writeWhole(to, text),
  }
}

/** Undefined unless there was an export here. The list may have come with a checkout, so it is checked. */
export function earlierExport(folder: string): Written[] | undefined {
  const rows = readJson<unknown>(join(folder, MANIFEST))
  if (!Array.isArray(rows)) return undefined
  return rows.filter(
    (row): row is Written => Array.isArray(row) && typeof row[0] === 'string' && isExportPath(row[0]),
  )
}

function isExportPath(path: string): boolean {
  return staysInside(path) && (path === PAGE || path.startsWith('media/'))
}

function foldersAbove(path: string): string[] {
  return dirname(path) === '.' ? [] : [dirname(path), ...foldersAbove(dirname(path))]
}

const SOMETHING_ELSE = 'not a file of its own'

async function digestOf(path: string, alter = (text: string): string => text): Promise<string> {
  const hash = crypto().createHash('sha256')
  for await (const chunk of createReadStream(path, 'latin1')) hash.update(alter(chunk as string), 'latin1')
  return hash.digest('hex')
}

/** Undefined when the place is free. A link is never followed, since it leads to somebody else's files. */
async function contentAt(
  folder: string,
  path: string,
  isOurs: (...row: Written) => boolean,
): Promise<string | undefined> {
  const statsOf = (part: string): Stats | undefined => unlessMissing(() => lstatSync(join(folder, part)))
  if (foldersAbove(path).some((above) => statsOf(above)?.isDirectory() === false)) return SOMETHING_ELSE
  const stats = statsOf(path)
  if (!stats?.isFile()) return stats && SOMETHING_ELSE
  const digest = await digestOf(join(folder, path))
  // Git may have checked it out with other line endings.
  return isOurs(path, digest) ? digest : digestOf(join(folder, path), (text) => text.replaceAll('\r', ''))
}

function inTheWay(path: string, wasOurs: boolean): UserError {
  const cause = wasOurs ? 'was changed after it was exported' : 'was not written by this command'
  return new UserError(
    'folder-in-use',
    `${oneLine(path, 300)} ${cause}, so nothing was exported. Move it away, or name another folder.`,
  )
}

async function replaceExport(folder: string, files: readonly PlannedFile[]): Promise<string[]> {
  const earlier = earlierExport(folder) ?? []
  const [earlierPaths, ours] = [new Set(earlier.map(([path]) => path)), new Set(earlier.map(String))]
  const isOurs = (...row: Written): boolean => row[1] !== SOMETHING_ELSE && ours.has(String(row))
  const outdated: PlannedFile[] = []
  for (const file of files) {
    const content = await contentAt(folder, file.path, isOurs)
    if (content && !isOurs(file.path, content))
      throw inTheWay(join(folder, file.path), earlierPaths.has(file.path))
    if (content !== file.sha256) outdated.push(file)
  }

  const planned = files.map(({ path, sha256 }): Written => [path, sha256])
  const record = (rows: readonly Written[]): void =>
    writeWhole(join(folder, MANIFEST), `${JSON.stringify(rows)}\n`)
  mkdirSync(folder, { recursive: true })
  // With both lists, whatever a kill leaves is still known to be ours.
  record([...earlier, ...planned])
  for (const file of outdated) await file.write(join(folder, file.path))

  for (const { path } of files) earlierPaths.delete(path)
  const left: string[] = []
  for (const path of earlierPaths) {
    const content = await contentAt(folder, path, isOurs)
    if (!content) continue
    if (!isOurs(path, content)) left.push(path)
    else {
      removeFile(join(folder, path))
      for (const above of foldersAbove(path))
        tolerating(['ENOTEMPTY', 'EEXIST'], () => rmdirSync(join(folder, above)))
    }
  }
  record(planned)
  return left
}

/** Writes nothing if anything is in the way. Gives the files that are no longer wanted, but were changed and so stay. */
export async function writeFolder(folder: string, files: readonly PlannedFile[]): Promise<string[]> {
  try {
    return await replaceExport(folder, files)
  } catch (error) {
    throw exportFailure(folder, error)
  }
}
