// A file's patch as a model reads it: redacted, and with the number that each line has now.
import { spelledOut } from '../../config/plain-text.ts'
import type { Hunk } from '../../sessions/model/events.ts'
import { hunksOfDiff } from '../../sessions/read/hunks.ts'
import { redactText } from '../../sessions/redact/text.ts'
import type { ChangedFile } from '../review.ts'

export const LONGEST_LINE = 2000
export const BETWEEN_HUNKS = '   ...'
export const BETWEEN_FILES = '\n\n'
const LEFT_OUT = '\n(The rest is left out.)'
const SMALLEST_SHARE = 300

export interface Row {
  /** For a removed line, that of the line which follows it now. */
  line: number
  text: string
  isCut: boolean
}

export function headingOf({ path, status }: ChangedFile): string {
  return `File: ${spelledOut(path)} (${status})`
}

function rowsOf({ newStart = 1, lines }: Hunk, { path, status }: ChangedFile): Row[] {
  // Behind a sign and a number, a setting or a key would no longer look like one.
  const redacted = redactText(lines.map((line) => line.slice(1)).join('\n'), path).split('\n')
  let next = Math.max(1, newStart)
  return lines.map((signed, position) => {
    const [sign, code] = [signed[0], (redacted[position] ?? '').replace(/\r$/, '')]
    const isNumbered = sign !== '-' || status === 'deleted'
    const line = isNumbered ? next++ : next
    const isCut = code.length > LONGEST_LINE
    const shown = isCut ? `${code.slice(0, LONGEST_LINE).toWellFormed()}…` : code
    return { line, isCut, text: `${String(isNumbered ? line : '').padStart(6)} ${sign}${shown}` }
  })
}

export function numberedHunks(file: ChangedFile): Row[][] {
  return hunksOfDiff(file.patch).map((hunk) => rowsOf(hunk, file))
}

export function textOf(file: ChangedFile, hunks: readonly (readonly Row[])[]): string {
  const bodies = hunks.map((rows) => rows.map(({ text }) => text).join('\n'))
  return `${headingOf(file)}\n${bodies.join(`\n${BETWEEN_HUNKS}\n`)}`
}

/** Ends with a whole line where it can, since half a line of code misleads. */
export function shortened(text: string, room: number): string {
  if (text.length <= room) return text
  const start = text.slice(0, Math.max(0, room - LEFT_OUT.length))
  const end = start.lastIndexOf('\n')
  return (end > 0 ? start.slice(0, end) : start.toWellFormed()) + LEFT_OUT
}

/** The start of each file, in `room` characters. What short files do not need goes to the long ones. */
export function overviewOf(files: readonly ChangedFile[], room: number): string {
  const parts = files.map((file) => ({ text: textOf(file, numberedHunks(file)) }))
  let left = room
  for (const [position, part] of parts.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    const share = Math.max(SMALLEST_SHARE, left / (parts.length - position) - BETWEEN_FILES.length)
    part.text = shortened(part.text, share)
    left -= part.text.length + BETWEEN_FILES.length
  }
  return shortened(parts.map(({ text }) => text).join(BETWEEN_FILES), room)
}
