import { networkInterfaces } from 'node:os'
import { chosenPort, DEFAULT_PORT } from '../config/settings.ts'
import { lastWatcherNote } from '../config/watcher-note.ts'
import { signInCode, storeToken } from './access.ts'

export const LOOPBACK = '127.0.0.1'
const ANY_ADDRESS = ['0.0.0.0', '::']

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
  const name = ANY_ADDRESS.includes(host) ? LOOPBACK : host
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}/`
}

export function signInLink(address: Address, post?: string): string {
  return `${pageUrl(address)}#${post ? `post=${post}&` : ''}code=${signInCode(storeToken())}`
}

/** For a watcher that listens on every address, a link for each that a phone or another machine might reach. */
export function linksFromOtherMachines({ host, port }: Address): string[] {
  const addresses = ANY_ADDRESS.includes(host)
    ? Object.values(networkInterfaces()).flatMap((list) => list ?? [])
    : []
  return addresses
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => signInLink({ host: address, port }))
}
