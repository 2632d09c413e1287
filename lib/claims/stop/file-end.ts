// The last lines of a file that its client may be appending to.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { nameFor } from '../../config/digest.ts'

const NEWLINE = 0x0a
/** A longer line is a picture or a whole file. A call whose result is passed over decides nothing. */
const LONGEST_LINE = 200 * 1024
const RESULT = /"type": ?"(?:tool_result|\w+_call_output)"/
const RESULT_HEAD = 600
const MARKED_BYTES = 256

export interface Reach {
  /** Bytes to look through in each file, and how many of them to parse. */
  scanned: number
  parsed: number
  /** Results are most of the bytes, and need no parsing to tell what was run. */
  withoutResults?: boolean
}

export interface Line {
  offset: number
  text: string
}

export interface FileEnd {
  lines: Line[]
  /** Nothing was left out after `from`. */
  isWhole: boolean
  /** Of the last line that has its break. */
  end: number
}

function bytesOf(path: string, range: (size: number) => [number, number]): { bytes: Buffer; start: number } {
  const file = openSync(path, 'r')
  try {
    const [start, end] = range(fstatSync(file).size)
    const bytes = Buffer.allocUnsafe(Math.max(0, end - start))
    return { bytes: bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start)), start }
  } finally {
    closeSync(file)
  }
}

export function fileEnd(
  path: string,
  { scanned, parsed, withoutResults }: Reach,
  from = 0,
  to?: number,
): FileEnd {
  const { bytes, start: first } = bytesOf(path, (size) => [
    Math.max(from, (to ?? size) - scanned),
    to ?? size,
  ])
  const lines = []
  let end = bytes.length
  for (let room = parsed; end > 0 && room > 0;) {
    const start = bytes.lastIndexOf(NEWLINE, end - 1) + 1
    if (end - start <= LONGEST_LINE && (start > 0 || first === from)) {
      if (
        !withoutResults ||
        !RESULT.test(bytes.toString('latin1', start, Math.min(end, start + RESULT_HEAD)))
      )
        lines.push({ offset: first + start, text: bytes.toString('utf8', start, end) })
      room -= end - start
    }
    end = start - 1
  }
  return {
    lines: lines.toReversed(),
    isWhole: first === from && end <= 0,
    end: first + bytes.lastIndexOf(NEWLINE) + 1,
  }
}

export function lineAt(path: string, offset: number): Line {
  const { bytes } = bytesOf(path, () => [offset, offset + LONGEST_LINE + 1])
  return { offset, text: bytes.toString('utf8', 0, bytes.indexOf(NEWLINE)) }
}

/** Tells a file that has only grown from one that was written anew. It is too short to confirm a guess at the text. */
export function markAt(path: string, end: number): string {
  const { bytes } = bytesOf(path, () => [Math.max(0, end - MARKED_BYTES), end])
  return nameFor(bytes.toString('latin1')).slice(-4)
}
