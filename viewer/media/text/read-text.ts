import { encodingOf } from '../../../schemas/text-encoding.ts'
import { readBytes } from '../request.ts'

/** A text file, or its first `limit` bytes. */
export async function readText(url: string, size: number, limit?: number): Promise<string> {
  // No range of an empty file can be satisfied.
  if (size === 0) return ''
  const bytes = new Uint8Array(await readBytes(url, limit))
  // As a stream, so that a character cut in half is dropped rather than garbled.
  return new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: size > (limit ?? size) })
}
