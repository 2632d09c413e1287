const MAX_LINE_BYTES = 64 * 2 ** 20
/** It is no record, so it keeps the line's number and is counted as broken. */
const TOO_LONG = '[a line too long to read]'

/** The lines that each chunk completes. The last line needs no end. */
export async function* splitLines(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  maxBytes: number = MAX_LINE_BYTES,
): AsyncGenerator<string[]> {
  let pieces: Buffer[] = []
  let held = 0
  const finish = (last: Buffer): string => {
    const fits = held + last.length <= maxBytes
    const line = fits ? (held > 0 ? Buffer.concat([...pieces, last]) : last).toString() : TOO_LONG
    pieces = []
    held = 0
    return line
  }
  for await (const chunk of chunks) {
    const lines: string[] = []
    let start = 0
    for (let end; (end = chunk.indexOf(0x0a, start)) >= 0; start = end + 1)
      lines.push(finish(chunk.subarray(start, end)))
    held += chunk.length - start
    if (held <= maxBytes && start < chunk.length) pieces.push(chunk.subarray(start))
    if (lines.length > 0) yield lines
  }
  if (held > 0) yield [finish(Buffer.alloc(0))]
}
