// The end of a session. The run that decides a closing claim is the last that covers it, so Stop reads backwards
// and only as far as it must, whatever the transcript's size.
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { listFolder } from '../../config/private-files.ts'
import type { SessionEvent } from '../../sessions/model/events.ts'
import { TranscriptReader } from '../../sessions/read/transcript-reader.ts'
import { isSubagentFile, subagentOf } from '../../sessions/sources/subagents.ts'

const NEWLINE = 0x0a
/** A longer line is a picture or a whole file. A call whose result is passed over decides nothing. */
const LONGEST_LINE = 200 * 1024
const RESULT = /"type": ?"(?:tool_result|\w+_call_output)"/
const RESULT_HEAD = 600
const MOST_SUBAGENTS = 8

export interface Reach {
  /** Bytes to look through in each file, and how many of them to parse. */
  scanned: number
  parsed: number
  /** Results are most of the bytes, and need no parsing to tell what was run. */
  withoutResults?: boolean
}

export interface LatestEvents {
  events: SessionEvent[]
  /** Nothing earlier was left out. */
  isWhole: boolean
}

function lastBytes(path: string, most: number): { bytes: Buffer; isWhole: boolean } {
  const file = openSync(path, 'r')
  try {
    const { size } = fstatSync(file)
    const bytes = Buffer.allocUnsafe(Math.min(size, most))
    return {
      bytes: bytes.subarray(0, readSync(file, bytes, 0, bytes.length, size - bytes.length)),
      isWhole: size <= most,
    }
  } finally {
    closeSync(file)
  }
}

function endOf(path: string, { scanned, parsed, withoutResults }: Reach, subagent?: string): LatestEvents {
  const { bytes, isWhole } = lastBytes(path, scanned)
  const lines = []
  let end = bytes.length
  for (let room = parsed; end > 0 && room > 0;) {
    const start = bytes.lastIndexOf(NEWLINE, end - 1) + 1
    if (end - start <= LONGEST_LINE && (start > 0 || isWhole)) {
      if (
        !withoutResults ||
        !RESULT.test(bytes.toString('latin1', start, Math.min(end, start + RESULT_HEAD)))
      )
        lines.push(bytes.toString('utf8', start, end))
      room -= end - start
    }
    end = start - 1
  }
  const reader = new TranscriptReader({ subagent })
  reader.moveTo(basename(path))
  return { events: lines.toReversed().flatMap((line) => reader.read(line)), isWhole: isWhole && end <= 0 }
}

function startOf({ events, isWhole }: LatestEvents): string {
  return isWhole ? '' : (events.find(({ time }) => time)?.time ?? new Date().toISOString())
}

/** Newest first. */
function subagentFiles(transcript: string): { path: string; writtenAt: string }[] {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents')
  return listFolder(folder)
    .filter(isSubagentFile)
    .map((name) => ({
      path: join(folder, name),
      writtenAt: statSync(join(folder, name)).mtime.toISOString(),
    }))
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
export function latestEvents(transcript: string, reach: Reach): LatestEvents {
  const main = endOf(transcript, reach)
  const files = subagentFiles(transcript).filter(({ writtenAt }) => writtenAt >= startOf(main))
  if (files.length === 0) return main
  const read = files.slice(0, MOST_SUBAGENTS)
  const share = { ...reach, parsed: reach.parsed / read.length }
  const ends = read.map(({ path }) => endOf(path, share, subagentOf(path)))
  const start = [main, ...ends]
    .map(startOf)
    .reduce((a, b) => (a > b ? a : b), files[MOST_SUBAGENTS]?.writtenAt ?? '')
  const others = ends.reduce<SessionEvent[]>(
    (all, { events }) =>
      merged(
        all,
        events.filter(({ kind }) => kind !== 'setting'),
      ),
    [],
  )
  const events = merged(main.events, others).filter(
    ({ kind, time = start }) => kind === 'setting' || time >= start,
  )
  return { events, isWhole: start === '' }
}
