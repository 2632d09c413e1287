// The end of a session. The run that decides a closing claim is the last that covers it, so Stop reads backwards
// and only as far as it must, whatever the transcript's size.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder } from '../../config/private-files.ts'
import type { SessionEvent } from '../../sessions/model/events.ts'
import { TranscriptReader } from '../../sessions/read/transcript-reader.ts'
import { isSubagentFile, subagentOf } from '../../sessions/sources/subagents.ts'
import type { OpenCall } from '../kept/open-calls.ts'
import { fileEnd, lineAt, markAt, type Line, type Reach } from './file-end.ts'

const KiB = 1024
export const LAST_STEPS: Reach = { scanned: 24 * KiB, parsed: 24 * KiB }
export const NEAR: Reach = { scanned: 192 * KiB, parsed: 192 * KiB }
export const FAR: Reach = { scanned: 4096 * KiB, parsed: 768 * KiB }
const MOST_SUBAGENTS = 8

/** Where an earlier reading stopped. */
export interface Position {
  /** In bytes, by each file's path. */
  ends: Record<string, number>
  /** Of the main file, at its end. */
  mark: string
  /** The time of the latest event. */
  time: string
  open: OpenCall[]
}

export interface Reading extends Reach {
  after?: Position
  upTo?: Position['ends']
  /** Is given each line before it is read. */
  rewrite?: (line: string) => string
}

export interface LatestEvents {
  /** Each one's `transcript` is its file's path, and its `line` is an offset in bytes. */
  events: SessionEvent[]
  /** Nothing earlier was left out. */
  isWhole: boolean
  ends: Position['ends']
}

function endOf(path: string, reading: Reading, subagent?: string): LatestEvents {
  const { after, upTo, rewrite } = reading
  const { lines, isWhole, end } = fileEnd(path, reading, after?.ends[path], upTo && (upTo[path] ?? 0))
  const reader = new TranscriptReader({ subagent })
  const read = ({ offset, text }: Line): SessionEvent[] => {
    reader.moveTo(path, offset)
    return reader.read(rewrite?.(text) ?? text)
  }
  // Read again, so that a result finds its call. The reader gives a setting only when it changes.
  const earlier = new Set(after?.open.flatMap((call) => (call.transcript === path ? call.lines : [])))
  const settings = [...earlier]
    .toSorted((a, b) => a - b)
    .flatMap((offset) => read(lineAt(path, offset)))
    .filter(({ kind }) => kind === 'setting')
  return { events: [...settings.slice(-1), ...lines.flatMap(read)], isWhole, ends: { [path]: end } }
}

function startOf({ events, isWhole }: LatestEvents): string {
  return isWhole ? '' : (events.find(({ time }) => time)?.time ?? new Date().toISOString())
}

/** Newest first. */
function subagentFiles(transcript: string): { path: string; size: number; writtenAt: string }[] {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents')
  return listFolder(folder)
    .filter(isSubagentFile)
    .map((name) => {
      const { size, mtime } = statSync(join(folder, name))
      return { path: join(folder, name), size, writtenAt: mtime.toISOString() }
    })
    .toSorted((a, b) => (a.writtenAt < b.writtenAt ? 1 : -1))
}

/** Keeps each list's own order, since times step backwards. */
function merged(main: readonly SessionEvent[], others: readonly SessionEvent[]): SessionEvent[] {
  let next = 0
  const events = []
  for (const event of main) {
    for (let other; (other = others[next]) && (other.time ?? '') <= (event.time ?? ''); next++)
      events.push(other)
    events.push(event)
  }
  return [...events, ...others.slice(next)]
}

/** Begins where every file has been read from, so that a subagent's unread run cannot follow one that was read. */
export function latestEvents(transcript: string, reading: Reading): LatestEvents {
  const main = endOf(transcript, reading)
  const all = subagentFiles(transcript)
  const ends = { ...Object.fromEntries(all.map(({ path, size }) => [path, size])), ...main.ends }
  const files = all.filter(
    ({ path, size, writtenAt }) => writtenAt >= startOf(main) && size !== reading.after?.ends[path],
  )
  if (files.length === 0) return { ...main, ends }
  const read = files.slice(0, MOST_SUBAGENTS)
  const share = { ...reading, parsed: reading.parsed / read.length }
  const parts = read.map(({ path }) => endOf(path, share, subagentOf(path)))
  for (const part of parts) Object.assign(ends, part.ends)
  const start = [main, ...parts]
    .map(startOf)
    .reduce((a, b) => (a > b ? a : b), files[MOST_SUBAGENTS]?.writtenAt ?? '')
  const others = parts.reduce<SessionEvent[]>(
    (list, { events }) =>
      merged(
        list,
        events.filter(({ kind }) => kind !== 'setting'),
      ),
    [],
  )
  const events = merged(main.events, others).filter(
    ({ kind, time = start }) => kind === 'setting' || time >= start,
  )
  return { events, isWhole: start === '', ends }
}

/** Undefined unless these are all the events since then, and none belongs among those that were read. */
export function eventsAfter(after: Position, transcript: string, reach: Reach): LatestEvents | undefined {
  const end = after.ends[transcript]
  if (end === undefined || markAt(transcript, end) !== after.mark) return undefined
  const since = latestEvents(transcript, { ...reach, after })
  const hasLateLines =
    Object.keys(since.ends).length > 1 &&
    since.events.some(({ kind, time }) => kind !== 'setting' && time && time < after.time)
  return since.isWhole && !hasLateLines ? since : undefined
}
