import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { gitList } from './git.ts'

/** A client gets them in one argument. More than this are a test suite's keys, which lie deep. */
const MOST_LISTED = 200

/** Those that lie in a checkout, tracked or not. An ignored folder is judged by its name, and not entered. */
export function secretFilesIn(folder: string): string[] {
  const seen = gitList(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  // In older gits, ls-files names only the folder of an ignored file that is alone there.
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--ignore-submodules',
    '--untracked-files=all',
    '--ignored=matching',
  ]
  const ignored = gitList(folder, status).flatMap((row) => (row.startsWith('!! ') ? [row.slice(3)] : []))
  return [...seen, ...ignored]
    .filter((path) => isSecretFile(path.replace(/\/$/, '/file')) && existsSync(join(folder, path)))
    .toSorted((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, MOST_LISTED)
}
