import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { codeOf, messageOf, UserError } from '../../config/errors.ts'
import { chosenPort, DEFAULT_PORT } from '../../config/settings.ts'
import { expectedAddress, type Address } from '../address.ts'

const SPARE_PORTS = 10

/** A port that the user chose is the only one tried. Otherwise a busy one is passed over. */
function portsToTry(chosen: number | undefined): number[] {
  if (chosen) return [chosen]
  const spares = chosen === 0 ? [] : Array.from({ length: SPARE_PORTS }, (_, offset) => DEFAULT_PORT + offset)
  return [...new Set([expectedAddress().port, ...spares]), 0]
}

export async function listen(server: Server, wanted: Partial<Address>): Promise<Address> {
  const host = wanted.host ?? expectedAddress().host
  const ports = wanted.port === undefined ? portsToTry(chosenPort()) : [wanted.port]
  for (const port of ports) {
    try {
      await once(server.listen(port, host), 'listening')
      return { host, port: (server.address() as AddressInfo).port }
    } catch (error) {
      if (codeOf(error) === 'EADDRINUSE') continue
      throw new UserError(
        'cannot-listen',
        `The viewer cannot listen on ${host}:${port} (${messageOf(error)}). Check DAILIES_HOST and DAILIES_PORT.`,
      )
    }
  }
  throw new UserError(
    'port-in-use',
    `Port ${ports[0]} is in use by another program or another store. Set DAILIES_PORT to a free one.`,
  )
}
