// One of the client's files, which it may be appending to at this moment.
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs'
import { basename } from 'node:path'
import { END_OF_ID_TIME } from '../../../schemas/ids.ts'
import type { Client } from '../../../schemas/session-records.ts'
import { crypto } from '../../config/digest.ts'
import { unlessMissing } from '../../config/errors.ts'
import { linesOf } from '../../config/file-lines.ts'
import { asFields, asText, parseFields, type Fields } from '../read/fields.ts'
import { recordsIn } from '../read/records.ts'
import { MAIN_FILE } from './filing.ts'

/** A line may hold several pictures. */
const MAX_LINE_BYTES = 32 * 2 ** 20
const HEADER_LINES = 200
const MARKED_BYTES = 4096

/** What a transcript's first records say of it. */
export interface Header {
  client: Client
  /** For a subagent's file, the session that started it. */
  session?: string
  /** Its name among the session's kept files. */
  file: string
  cwd?: string
  branch?: string
  startedAt?: number
}

export interface WholeLine {
  /** Undefined for one that is too long to hold. */
  text?: string
  end: number
}

/** Undefined unless it is a time that an id can hold, and has come. */
export function pastTime(timestamp: string | undefined): number | undefined {
  const time = Date.parse(timestamp ?? '')
  return time > 0 && time < END_OF_ID_TIME ? Math.min(time, Date.now()) : undefined
}

function codexHeader({ id, session_id, source, cwd, git }: Fields): Header {
  const parent = asFields(asFields(asFields(source).subagent).thread_spawn).parent_thread_id
  const session = asText(parent && session_id === id ? parent : (session_id ?? parent ?? id))
  const file = session === id ? MAIN_FILE : `subagents/agent-${asText(id)}.jsonl`
  return { client: 'codex', session, file, cwd: asText(cwd), branch: asText(asFields(git).branch) }
}

export class ClientFile {
  readonly path: string
  private readonly descriptor: number

  private constructor(path: string, descriptor: number) {
    this.path = path
    this.descriptor = descriptor
  }

  /** Undefined unless a regular file is there. */
  static async using<T>(path: string, job: (file: ClientFile) => T | Promise<T>): Promise<T | undefined> {
    const descriptor = unlessMissing(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK))
    if (descriptor === undefined) return undefined
    try {
      return fstatSync(descriptor).isFile() ? await job(new ClientFile(path, descriptor)) : undefined
    } finally {
      closeSync(descriptor)
    }
  }

  get modifiedAt(): number {
    return Math.min(Math.floor(fstatSync(this.descriptor).mtimeMs), Date.now())
  }

  read(start: number, end: number): Buffer {
    const buffer = Buffer.allocUnsafe(end - start)
    return buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, start))
  }

  /** A last line without its break counts once it is a whole record. The break may then come first the next time. */
  *linesFrom(start: number): Generator<WholeLine> {
    const awaitsBreak = start > 0 && this.read(start - 1, start + 1).indexOf(0x0a) === 1
    for (const { bytes, offset, end } of linesOf(
      this.descriptor,
      MAX_LINE_BYTES,
      start + Number(awaitsBreak),
    )) {
      const text = bytes?.toString()
      if (end !== undefined) yield { text, end }
      else if (bytes && text && parseFields(text)) yield { text, end: offset + bytes.length }
    }
  }

  /** Of the start and the end of the first bytes. They are not redacted, so it is too short to confirm a guess at them. */
  markAt(end: number): number {
    const hash = crypto()
      .createHash('sha256')
      .update(this.read(0, Math.min(end, MARKED_BYTES)))
    return hash
      .update(this.read(Math.max(0, end - MARKED_BYTES), end))
      .digest()
      .readUInt16BE()
  }

  header(): Header {
    const name = basename(this.path)
    // Early versions of Claude Code put a subagent's file beside the session's.
    const isSubagent = name.startsWith('agent-')
    const header: Header = { client: 'claude-code', file: isSubagent ? `subagents/${name}` : MAIN_FILE }
    let count = 0
    for (const { text = '' } of this.linesFrom(0)) {
      for (const record of recordsIn(text).records) {
        header.startedAt ??= pastTime(asText(record.timestamp))
        if (record.type === 'session_meta') return { ...header, ...codexHeader(asFields(record.payload)) }
        if (typeof record.cwd !== 'string') continue
        // A resumed session's first records may carry the id of the one that it continues.
        const session = isSubagent ? asText(record.sessionId) : basename(name, '.jsonl')
        return { ...header, session, cwd: record.cwd, branch: asText(record.gitBranch) }
      }
      if (++count === HEADER_LINES) break
    }
    return header
  }
}
