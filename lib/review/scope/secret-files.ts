import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { gitList } from './git.ts'

/** A client gets them in one argument. More than this are a test suite's keys, which lie deep. */
const MOST_LISTED = 200

/** Those that lie in a checkout, tracked or not. An ignored folder is judged by its name, and not entered. */
export function secretFilesIn(folder: string): string[] {
  const list = (...which: string[]): string[] =>
    gitList(folder, ['ls-files', '-z', '--others', '--exclude-standard', ...which])
  return [...list('--cached'), ...list('--ignored', '--directory')]
    .filter((path) => isSecretFile(path.replace(/\/$/, '/file')) && existsSync(join(folder, path)))
    .toSorted((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, MOST_LISTED)
}
