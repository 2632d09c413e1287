// What a kept session has gained since it was last read, as a source of its own.
import { nameFor } from '../../config/digest.ts'
import { currentParts, filesOf, readPart } from '../../sessions/kept/lines.ts'
import type { StoredPart, StoredSession } from '../../sessions/kept/sessions.ts'
import type { NumberedLine, SessionSource, Transcript } from '../../sessions/model/source.ts'
import { splitLines } from '../../sessions/read/lines.ts'
import { subagentsAmong } from '../../sessions/sources/subagents.ts'
import type { OpenCall } from './open-calls.ts'

/** For each file, how many of its parts were read, and a digest of their ids. */
export type Reached = Record<string, { parts: number; digest: string }>

export interface PlacedPart extends StoredPart {
  firstLine: number
}

export interface Unread {
  source: SessionSource
  reached: Reached
  /** The new parts whose lines were removed. */
  gaps: PlacedPart[]
}

const digestOf = (parts: readonly StoredPart[]): string => nameFor(parts.map(({ part }) => part.id).join())

export function placedParts(stored: StoredSession, file: string): PlacedPart[] {
  let next = 1
  return currentParts(stored, file).map((one) => {
    const firstLine = next
    next += one.part.lines
    return { ...one, firstLine }
  })
}

export function holdsLine({ firstLine, part }: PlacedPart, line: number): boolean {
  return line >= firstLine && line < firstLine + part.lines
}

/** False once a file was replaced, or a part that was read has gone. */
export function goesOnFrom(stored: StoredSession, reached: Reached): boolean {
  return Object.entries(reached).every(
    ([file, { parts, digest }]) => digestOf(currentParts(stored, file).slice(0, parts)) === digest,
  )
}

async function linesAt(parts: readonly PlacedPart[], numbers: readonly number[]): Promise<NumberedLine[]> {
  const found: NumberedLine[] = []
  for (const placed of parts) {
    const wanted = [...new Set(numbers)].filter((line) => holdsLine(placed, line)).toSorted((a, b) => a - b)
    const lines = wanted.length > 0 ? (await readPart(placed)).toString().split('\n') : []
    for (const line of wanted) found.push({ line, text: lines[line - placed.firstLine] ?? '' })
  }
  return found
}

async function* chunksOf(parts: readonly StoredPart[]): AsyncGenerator<Buffer> {
  for (const part of parts) yield await readPart(part)
}

export async function unreadOf(
  stored: StoredSession,
  before: Reached,
  open: readonly OpenCall[],
): Promise<Unread> {
  const reached: Reached = {}
  const gaps: PlacedPart[] = []
  const files: Transcript[] = []
  for (const name of filesOf(stored)) {
    const parts = placedParts(stored, name)
    const fresh = parts.slice(before[name]?.parts ?? 0)
    const firstLine = fresh[0]?.firstLine ?? 1
    const openLines = open.flatMap(({ transcript, lines }) => (transcript === name && fresh[0] ? lines : []))
    const resumes = before[name] && { firstLine, earlier: await linesAt(parts, openLines) }
    reached[name] = { parts: parts.length, digest: digestOf(parts) }
    gaps.push(...fresh.filter(({ part }) => !part.entry))
    files.push({ name, resumes, lines: () => splitLines(chunksOf(fresh)) })
  }
  const subagents = await subagentsAmong(files.slice(1))
  // The call that would start it has been read already.
  for (const subagent of subagents)
    if (open.some(({ id }) => id === subagent.callId)) subagent.resumes ??= { firstLine: 1, earlier: [] }
  return { source: { transcripts: files.slice(0, 1), subagents }, reached, gaps }
}
