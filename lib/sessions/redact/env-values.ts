// The secrets in a project's `.env` files, so that they are known when a prompt or a program repeats one without its name.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { unescape } from 'node:querystring'
import { tolerating } from '../../config/errors.ts'
import { passwordsInUrls } from './requests.ts'
import { isSecretFile } from './secret-files.ts'
import { isStandIn, isWording, looksRandom, suspicionOf } from './values.ts'

const UNREADABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP']
const MAX_FILE_BYTES = 64 * 1024
const SETTING = /^(?:export )?([\w.-]+) ?= ?["']?([^\s"']{8,})/gm
const PARAMETER = /[?&;]([\w.-]{1,40})=([^\s&;"']+)/g
const SHORTEST_PART = 6

/** `NODE_ENV=development` is none, and blanking that word everywhere would spoil the transcript. */
function isSecret(name: string, value: string): boolean {
  if (isStandIn(value)) return false
  if (looksRandom(value) && value.length >= 20) return true
  return suspicionOf(name) !== undefined && !isWording(value, name) && !/^[a-z]{1,15}$/.test(value)
}

/** The secrets inside URLs and connection strings, as they are written and as they are typed at a prompt. */
function partsIn(text: string): string[] {
  const passwords = passwordsInUrls(text).filter((value) => isSecret('password', value))
  const parameters = [...text.matchAll(PARAMETER)].flatMap(([, name = '', value = '']) =>
    suspicionOf(name) && isSecret(name, value) ? [value] : [],
  )
  return [...passwords, ...parameters]
    .flatMap((value) => [value, unescape(value)])
    .filter((value) => value.length >= SHORTEST_PART)
}

function secretsIn(text: string): string[] {
  const whole = [...text.matchAll(SETTING)].flatMap(([, name = '', value = '']) =>
    isSecret(name, value) ? [value] : [],
  )
  return [...whole, ...partsIn(text)]
}

/** A password manager may have put a pipe there, and reading that would ask the person. */
function textOf(path: string): string {
  const stats = statSync(path)
  return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : ''
}

export function envValuesIn(folder: string): string[] {
  const names = tolerating(UNREADABLE, () => readdirSync(folder)) ?? []
  const values = names
    .filter((name) => name.startsWith('.env') && isSecretFile(name))
    .flatMap((name) => secretsIn(tolerating(UNREADABLE, () => textOf(join(folder, name))) ?? ''))
  // The longest first, since replacing a part of one would leave the rest of it.
  return [...new Set(values)].toSorted((a, b) => b.length - a.length)
}
