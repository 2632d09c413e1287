import { readSync } from 'node:fs'

const BLOCK_BYTES = 1024 * 1024
const SPARE_BYTES = 256 * 1024

export interface Line {
  /** From 1. */
  number: number
  offset: number
  /** Just past its line break. Undefined for a last line that has none. */
  end?: number
  /** Undefined for one that is too long. Valid only until the next line is taken. */
  bytes?: Buffer
}

/** A file's lines with their places, through one buffer, so that a file without line ends costs no memory. */
export function* linesOf(descriptor: number, maxBytes: number, from = 0): Generator<Line> {
  // It grows only for a long line: each large buffer brings on a full garbage collection.
  let buffer = Buffer.allocUnsafe(BLOCK_BYTES + SPARE_BYTES)
  let [number, offset, kept, tooLong] = [1, from, 0, false]
  for (let count; (count = readSync(descriptor, buffer, kept, BLOCK_BYTES, offset + kept)) > 0;) {
    const filled = buffer.subarray(0, kept + count)
    let start = 0
    for (let end; (end = filled.indexOf(0x0a, start)) >= 0; start = end + 1) {
      yield {
        number: number++,
        offset: offset + start,
        end: offset + end + 1,
        bytes: tooLong ? undefined : filled.subarray(start, end),
      }
      tooLong = false
    }
    if (filled.length - start > maxBytes) [start, tooLong] = [filled.length, true]
    if (filled.length - start + BLOCK_BYTES > buffer.length)
      buffer = Buffer.allocUnsafe(maxBytes + BLOCK_BYTES)
    kept = filled.copy(buffer, 0, start)
    offset += start
  }
  if (kept > 0 || tooLong) yield { number, offset, bytes: tooLong ? undefined : buffer.subarray(0, kept) }
}
