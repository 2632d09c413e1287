import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import { hostname } from 'node:os'

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]']

export function urlOf(request: IncomingMessage): URL {
  return new URL(`http://watcher/${request.url?.slice(1) ?? ''}`)
}

function hostnameOf(host: string): string {
  return host.trim().toLowerCase().replace(/:\d+$/, '')
}

/** Gives the reason to refuse a request that another site may have caused, or undefined. */
export function createGuard(listeningOn: string): (request: IncomingMessage) => string | undefined {
  const shared = ![...LOOPBACK_NAMES, '::1'].includes(listeningOn)
  const extra = process.env.DAILIES_ALLOWED_HOSTS?.split(',') ?? []
  const names = new Set(
    [...LOOPBACK_NAMES, ...extra, ...(shared ? [listeningOn, hostname()] : [])].map(hostnameOf),
  )

  return (request) => {
    const { host = '', origin } = request.headers
    // Any port will do, since a forward has its own. DNS rebinding needs a name, so a bare address is safe.
    const name = hostnameOf(host)
    if (!name || !(names.has(name) || (shared && isIP(name.replace(/^\[|\]$/g, ''))))) {
      return 'This host name is not allowed. Add it to DAILIES_ALLOWED_HOSTS.'
    }
    const sameOrigin = origin === undefined || origin.replace(/^https?:\/\//, '') === host
    // A posted page has no origin, and its signed address is all that it has.
    const fromSandbox = origin === 'null' && urlOf(request).pathname.startsWith('/media/')
    return sameOrigin || fromSandbox ? undefined : 'Requests from other sites are refused.'
  }
}
