import { splitLines } from '../../media/text/lines.ts'
import { readText } from '../../media/text/read-text.ts'

/** A text file's lines, or those of its first `limit` bytes. */
export async function readLines(url: string, size: number, limit?: number): Promise<string[]> {
  return size === 0 ? [] : splitLines(await readText(url, size, limit), 'source')
}
