import { readSync } from 'node:fs'
import { tolerating, UserError } from './errors.ts'
import { pauseBriefly } from './output.ts'

/** All of standard input. Stops reading as soon as it is over the limit. */
export function readInput(maxBytes: number, what: string): string {
  const chunks: Buffer[] = []
  for (let size = 0; size <= maxBytes;) {
    const chunk = Buffer.allocUnsafe(64 * 1024)
    const count = tolerating(['EAGAIN'], () => readSync(0, chunk))
    if (count === 0)
      return Buffer.concat(chunks)
        .toString()
        .replace(/^\ufeff/, '')
    if (count === undefined) pauseBriefly()
    else chunks.push(chunk.subarray(0, count))
    size += count ?? 0
  }
  throw new UserError('over-limit', `${what} is over the limit of ${maxBytes} bytes. Shorten it.`)
}
