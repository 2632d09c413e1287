// Who may read and write through the watcher. All of it derives from the store's token.
import { crypto, randomHex } from '../config/digest.ts'
import { statePath } from '../config/paths.ts'
import { readOrCreate } from '../config/private-files.ts'

const CODE_LIFETIME_S = 15 * 60

export function storeToken(): string {
  return readOrCreate(statePath('token'), () => randomHex(48))
}

export function sign(token: string, message: string): string {
  return crypto().createHmac('sha256', token).update(message).digest('hex').slice(0, 20)
}

export function sameSecret(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)]
  return a.length === b.length && crypto().timingSafeEqual(a, b)
}

function codeUntil(token: string, expiry: string): string {
  return `${expiry}-${sign(token, `sign in until ${expiry}`)}`
}

/** Links end up in transcripts, so they carry this and never the token. Making one needs no server. */
export function signInCode(token: string, now: number = Date.now()): string {
  return codeUntil(token, (Math.floor(now / 1000) + CODE_LIFETIME_S).toString(36))
}

export function isValidCode(token: string, code: string, now: number = Date.now()): boolean {
  const [expiry = ''] = code.split('-')
  return Number.parseInt(expiry, 36) * 1000 > now && sameSecret(code, codeUntil(token, expiry))
}
