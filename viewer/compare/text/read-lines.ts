import { readBytes } from '../../media/request.ts'
import { splitLines } from '../../media/text/lines.ts'

/** A text file's lines, or those of its first `limit` bytes. */
export async function readLines(url: string, size: number, limit?: number): Promise<string[]> {
  // No range of an empty file can be satisfied.
  if (size === 0) return []
  const text = new TextDecoder().decode(await readBytes(url, limit), { stream: size > (limit ?? size) })
  return splitLines(text, 'source')
}
