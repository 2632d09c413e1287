// Cuts the lines that a file has gained into parts, redacted.
import { oneLine } from '../../config/plain-text.ts'
import type { Pause } from '../../project/place.ts'
import { TranscriptReader } from '../read/transcript-reader.ts'
import { OMITTED_LINE } from '../redact/marker.ts'
import { TranscriptRedactor } from '../redact/transcript.ts'
import { pastTime, type ClientFile, type WholeLine } from './client-file.ts'
import { MAIN_FILE, type Range } from './filing.ts'
import { MAX_PART_LINES } from './lines.ts'

/** A removal takes whole parts, so one ends with a turn as soon as it is worth a commit. */
const ENOUGH_CHARACTERS = 256 * 1024
const MAX_CHARACTERS = 2 * 2 ** 20
const MAX_LINE_CHARACTERS = 4 * 2 ** 20
const CUT_STRING_CHARACTERS = 64 * 1024
const MAX_META_BYTES = 64 * 1024
const PROMPT_CHARACTERS = 1000
const PROMPTS_IN_A_PART = 200

export interface NewPart {
  file: string
  edition: number
  start: number
  end: number
  lines: string[]
  prompts: string[]
  secretCalls: string[]
  time?: number
  /** Its lines were written while the hooks were off, so only its place is kept. */
  isPaused?: boolean
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE_CHARACTERS) return line
  const cut = line.replace(/"(?:[^"\\]+|\\.)*"/g, (literal) =>
    literal.length > CUT_STRING_CHARACTERS
      ? JSON.stringify(`${(JSON.parse(literal) as string).slice(0, CUT_STRING_CHARACTERS)}… [cut]`)
      : literal,
  )
  return cut.length <= MAX_LINE_CHARACTERS ? cut : OMITTED_LINE
}

/** Where the last keep ended. If the file no longer begins as it did, it is kept anew as a later edition. */
function resumption(source: ClientFile, ranges: readonly Range[]): { edition: number; start: number } {
  const last = ranges.toSorted((a, b) => a.edition - b.edition || a.end - b.end).at(-1)
  if (!last) return { edition: 0, start: 0 }
  const goesOn = source.read(last.end - 1, last.end).length > 0 && source.markAt(last.end) === last.mark
  return goesOn ? { edition: last.edition, start: last.end } : { edition: last.edition + 1, start: 0 }
}

/** A subagent's `.meta.json` is one document, and what matters of it is there from the start. */
function asOneLine(source: ClientFile): WholeLine[] {
  const bytes = source.read(0, MAX_META_BYTES)
  const text = bytes.toString().trim().replaceAll('\n', ' ')
  return text.endsWith('}') ? [{ text, end: bytes.length }] : []
}

/** `known` has the ranges of all the session's files. `values` are secrets that no pattern would find. */
export function* newParts(
  source: ClientFile,
  file: string,
  known: readonly Range[],
  values: readonly string[],
  pauses: readonly Pause[],
): Generator<NewPart> {
  const ranges = known.filter((range) => range.file === file)
  const isMeta = file.endsWith('.json')
  if (isMeta && ranges.length > 0) return
  const { edition, start } = resumption(source, ranges)
  const redactor = new TranscriptRedactor({
    secretCalls: known.flatMap((range) => range.secretCalls ?? []),
    values,
  })
  const reader = new TranscriptReader()
  const partFrom = (at: number): NewPart => ({
    file,
    edition,
    start: at,
    end: at,
    lines: [],
    prompts: [],
    secretCalls: [],
  })

  let [part, characters] = [partFrom(start), 0]
  for (const { text, end } of isMeta ? asOneLine(source) : source.linesFrom(start)) {
    const callsBefore = redactor.secretCalls.size
    const line = text === undefined ? OMITTED_LINE : shortened(redactor.redactLine(text))
    const prompts = (file === MAIN_FILE ? reader.read(line) : []).flatMap((event) =>
      event.kind === 'prompt' && !event.subagent ? [oneLine(event.text, PROMPT_CHARACTERS)] : [],
    )
    const time = pastTime(/"timestamp":"([^"]{10,40})"/.exec(line)?.[1])
    const at = isMeta ? source.modifiedAt : time
    const isPaused = at === undefined ? part.isPaused : pauses.some(([from, to]) => at >= from && at <= to)
    const crossesPause = part.lines.length > 0 && Boolean(isPaused) !== Boolean(part.isPaused)
    const isFull = part.lines.length === MAX_PART_LINES || part.prompts.length >= PROMPTS_IN_A_PART
    if (isFull || crossesPause || characters >= (prompts.length > 0 ? ENOUGH_CHARACTERS : MAX_CHARACTERS)) {
      yield part
      ;[part, characters] = [partFrom(part.end), 0]
    }
    part.lines.push(line)
    part.prompts.push(...prompts)
    if (redactor.secretCalls.size > callsBefore)
      part.secretCalls.push(...[...redactor.secretCalls].slice(callsBefore))
    part.time = time ?? part.time
    part.isPaused = isPaused
    part.end = end
    characters += line.length
  }
  if (part.lines.length > 0) yield part
}
