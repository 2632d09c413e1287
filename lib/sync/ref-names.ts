// Where a ref lies: here as our own, on a remote, here as a remote's copy, and here while it is being checked.
import { PROJECT_ID_PATTERN } from '../../schemas/ids.ts'
import { isOwnRef, PEER_ROOT, REF_ROOT, SESSIONS } from '../store/refs.ts'

export const SESSION_ROOT = SESSIONS.own
const PEER_SESSION_ROOT = SESSIONS.peers
/** Nothing reads these. A fetch lands here, so that what was removed is never seen again, even for a moment. */
export const INCOMING_ROOT = 'refs/incoming'

export const OWN_ROOTS = [REF_ROOT, SESSION_ROOT]
export const PEER_ROOTS = [PEER_ROOT, PEER_SESSION_ROOT]
export const ALL_ROOTS = [...OWN_ROOTS, ...PEER_ROOTS, INCOMING_ROOT]

const SHARED_REF = /^refs\/(?:dailies|sessions)\/([^/]+)\/[a-z0-9][\w-]{0,63}$/i

/** A remote may hold any name. Only these become paths here. */
export function isWellNamed(ref: string): boolean {
  return (
    PROJECT_ID_PATTERN.test(SHARED_REF.exec(ref)?.[1] ?? '') && !/^refs\/\w+\/(?:all|waiting)\//.test(ref)
  )
}

/** `ref` is as the remote names it, which is also how its writer does. */
export function peerRefOf(remote: string, ref: string): string {
  return ref.startsWith(`${SESSION_ROOT}/`)
    ? `${PEER_SESSION_ROOT}/${remote}${ref.slice(SESSION_ROOT.length)}`
    : `${PEER_ROOT}/${remote}${ref.slice(REF_ROOT.length)}`
}

export function sharedRefOf(peerRef: string): string {
  const root = peerRef.startsWith(`${PEER_SESSION_ROOT}/`) ? SESSION_ROOT : REF_ROOT
  return [root, ...peerRef.split('/').slice(3)].join('/')
}

export function incomingRefOf(peerRef: string): string {
  return `${INCOMING_ROOT}${peerRef.slice('refs'.length)}`
}

/** Where an incoming ref is bound for. Any other is there already. */
export function settledRefOf(ref: string): string {
  return ref.replace(`${INCOMING_ROOT}/`, 'refs/')
}

export function remoteOfRef(ref: string): string | undefined {
  return isOwnRef(ref) ? undefined : settledRefOf(ref).split('/')[2]
}
