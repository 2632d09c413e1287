// The secrets in a project's `.env` files, so that they are known when a prompt or a program repeats one without its name.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { tolerating } from '../../config/errors.ts'
import { isSecretFile } from './secret-files.ts'
import { isStandIn, isWording, looksRandom, suspicionOf } from './values.ts'

const UNREADABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP']
const MAX_FILE_BYTES = 64 * 1024
const SETTING = /^(?:export )?([\w.-]+) ?= ?["']?([^\s"']{8,})/gm

/** `NODE_ENV=development` is none, and blanking that word everywhere would spoil the transcript. */
function isSecret(name: string, value: string): boolean {
  if (isStandIn(value)) return false
  if (looksRandom(value) && value.length >= 20) return true
  return suspicionOf(name) !== undefined && !isWording(value, name) && !/^[a-z]{1,15}$/.test(value)
}

/** A password manager may have put a pipe there, and reading that would ask the person. */
function textOf(path: string): string {
  const stats = statSync(path)
  return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : ''
}

export function envValuesIn(folder: string): string[] {
  const names = tolerating(UNREADABLE, () => readdirSync(folder)) ?? []
  return names
    .filter((name) => name.startsWith('.env') && isSecretFile(name))
    .flatMap((name) => [
      ...(tolerating(UNREADABLE, () => textOf(join(folder, name))) ?? '').matchAll(SETTING),
    ])
    .flatMap(([, name = '', value = '']) => (isSecret(name, value) ? [value] : []))
}
