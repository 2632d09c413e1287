// Finding a quote among lines of code, however a model dressed it.
import { REDACTED } from '../../sessions/redact/marker.ts'

const MOST_LINES_OFF = 2
/** Less than this, out of the middle of a line, would be found almost anywhere. */
const SHORTEST_FRAGMENT = 5

const LINE_NUMBER = /^\s*L?\d+(?:\s*[:|│→]|\s|$)/
const DIFF_MARKER = /^\s*[+-]/
const NOT_CODE = /^\s*(?:```\w*|@@ .* @@.*|\\ No newline at end of file)\s*$/
const FILLER = /\b(?:else|end|fi|done|do|then|try|finally|return|break|continue|pass)\b/g
const WORD = /[\p{L}\p{N}_]/u

export interface Row {
  text: string
  /** In the file as it is now. A removed line has that of the line which took its place. */
  line: number
  oldLine?: number
  isRemoved?: boolean
}

export function squeezed(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Code can itself begin with a number or a sign, so the line as it stands comes first. */
function readingsOf(line: string): string[] {
  const [unnumbered, unmarked] = [line.replace(LINE_NUMBER, ''), line.replace(DIFF_MARKER, '')]
  const bare = [unnumbered.replace(DIFF_MARKER, ''), unmarked.replace(LINE_NUMBER, '')]
  return [...new Set([line, unnumbered, unmarked, ...bare].map(squeezed))]
}

/** `limit = 10` is not in `limit = 100`. */
function holds(text: string, reading: string): boolean {
  const splitsWord = (at: number): boolean => WORD.test(text.charAt(at - 1)) && WORD.test(text.charAt(at))
  const pieces = reading.split(REDACTED)
  let from = 0
  return pieces.every((piece, index) => {
    const isCut = (at: number): boolean =>
      (index === 0 && splitsWord(at)) || (index === pieces.length - 1 && splitsWord(at + piece.length))
    let at = text.indexOf(piece, from)
    while (piece && at >= 0 && isCut(at)) at = text.indexOf(piece, at + 1)
    from = at + piece.length
    return at >= 0
  })
}

function saysSomething(code: string): boolean {
  return WORD.test(code.replaceAll(REDACTED, '').replace(FILLER, ''))
}

/** The readings of each of its lines. */
export type Quote = string[][]

export function parseQuote(quote: string): Quote {
  return quote.split('\n').flatMap((line) => (line.trim() && !NOT_CODE.test(line) ? [readingsOf(line)] : []))
}

export function isTrivial(quote: Quote): boolean {
  return !quote.some((readings) => readings.every(saysSomething))
}

function matchFrom(rows: readonly Row[], start: number, quote: Quote): Row[] | undefined {
  let [next, proves, length] = [start, false, 0]
  for (const readings of quote) {
    let at = next
    while (next > start && rows[at]?.text.trim() === '') at++
    const text = squeezed(rows[at]?.text ?? '')
    const reading = readings.find((candidate) => candidate && text && holds(text, candidate))
    // What is left of a blank line that had a number or a marker.
    if (!reading && readings.includes('')) continue
    if (!reading) return undefined
    if (saysSomething(reading)) length += reading.replaceAll(REDACTED, '').length
    proves ||= saysSomething(reading) && (reading === text || length >= SHORTEST_FRAGMENT)
    next = at + 1
  }
  return proves ? rows.slice(start, next) : undefined
}

/** The rows that the quote covers, nearest to the line. They begin close to it, or include it. */
export function findQuote(rows: readonly Row[], quote: Quote, line: number): Row[] | undefined {
  const distanceOf = (row: Row): number =>
    Math.min(Math.abs(row.line - line), Math.abs((row.oldLine ?? row.line) - line))
  const starts = rows
    .map((row, start) => ({ start, distance: distanceOf(row) }))
    .filter(({ distance }) => distance <= MOST_LINES_OFF + 2 * quote.length)
    .toSorted((a, b) => a.distance - b.distance)
  for (const { start, distance } of starts) {
    const found = matchFrom(rows, start, quote)
    if (found && (distance <= MOST_LINES_OFF || found.some((row) => distanceOf(row) === 0))) return found
  }
  return undefined
}
