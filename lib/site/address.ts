import { chosenPort, DEFAULT_PORT } from '../config/settings.ts'
import { lastWatcherNote } from '../config/watcher-note.ts'
import { signInCode, storeToken } from './access.ts'

export const LOOPBACK = '127.0.0.1'

export interface Address {
  host: string
  port: number
}

/** Where the next watcher will try to listen. The last port comes first, since open tabs return to it. */
export function expectedAddress(): Address {
  return {
    host: process.env.DAILIES_HOST || LOOPBACK,
    port: chosenPort() || (lastWatcherNote()?.port ?? chosenPort() ?? DEFAULT_PORT),
  }
}

export function pageUrl({ host, port }: Address): string {
  const name = ['0.0.0.0', '::'].includes(host) ? LOOPBACK : host
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}/`
}

export function signInLink(address: Address, post?: string): string {
  return `${pageUrl(address)}#${post ? `post=${post}&` : ''}code=${signInCode(storeToken())}`
}
