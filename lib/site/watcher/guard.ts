import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import { hostname } from 'node:os'

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]']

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

  return ({ headers: { host = '', origin } }) => {
    // Any port will do, since a forward has its own. DNS rebinding needs a name, so a bare address is safe.
    const name = hostnameOf(host)
    if (!name || !(names.has(name) || (shared && isIP(name.replace(/^\[|\]$/g, ''))))) {
      return 'This host name is not allowed. Add it to DAILIES_ALLOWED_HOSTS.'
    }
    const sameOrigin = origin === undefined || origin.replace(/^https?:\/\//, '') === host
    return sameOrigin ? undefined : 'Requests from other sites are refused.'
  }
}
