import { readSync } from 'node:fs'
import { decodeText } from '../../schemas/text-encoding.ts'
import { tolerating, UserError } from './errors.ts'
import { pauseBriefly } from './output.ts'

/** Stops reading as soon as it is over the limit. */
function readInputBytes(maxBytes: number, what: string): Buffer {
  const chunks: Buffer[] = []
  for (let size = 0; size <= maxBytes;) {
    const chunk = Buffer.allocUnsafe(64 * 1024)
    const count = tolerating(['EAGAIN'], () => readSync(0, chunk))
    if (count === 0) return Buffer.concat(chunks)
    if (count === undefined) pauseBriefly()
    else chunks.push(chunk.subarray(0, count))
    size += count ?? 0
  }
  throw new UserError('over-limit', `${what} is over the limit of ${maxBytes} bytes. Shorten it.`)
}

/** All of standard input, from a program. */
export function readInput(maxBytes: number, what: string): string {
  return new TextDecoder().decode(readInputBytes(maxBytes, what))
}

/** All of standard input, as words to keep: what would be garbled is refused. */
export function readTextInput(maxBytes: number, what: string): string {
  const text = decodeText(readInputBytes(maxBytes, what))
  if (text !== undefined) return text
  throw new UserError('not-text', 'Standard input is not text in UTF-8. Save it as UTF-8, and try again.')
}
