// The source's logs. Only where each event lies is kept in memory, and it is read again when its turn comes.
import { closeSync, readdirSync, readSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { SourceEvent, type EventOf } from '../../schemas/agent-dailies.ts'
import { LIMITS } from '../../schemas/limits.ts'
import { messageOf, unlessMissing, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { openSourceFile } from '../media/source-file.ts'
import { linesOf, type Line } from '../config/file-lines.ts'
import type { Report } from './report.ts'

const LINE_BYTES = LIMITS.recordBytes / 2
const TYPES = new Set<string>(SourceEvent.options.map(({ entries }) => entries.type.literal))
/** Drops a byte order mark. */
export const UTF8 = new TextDecoder('utf-8', { fatal: true })

export type Origin = Pick<EventOf<'post'>, 'project' | 'cwd' | 'issue'>

export interface Located {
  type: SourceEvent['type']
  id: string
  at: number
  /** The source's id of the post that it is about. */
  post?: string
  /** Of a post, so that planning need not read it again. */
  origin?: Origin
  descriptor: number
  offset: number
  length: number
}

function stringsIn(value: unknown): string[] {
  const values = [value]
  for (const one of values)
    if (one && typeof one === 'object') for (const inner of Object.values(one)) values.push(inner)
  return values.filter((one) => typeof one === 'string')
}

function logNames(folder: string): string[] {
  const names = unlessMissing(() => readdirSync(join(folder, 'log')))?.filter((name) =>
    name.endsWith('.jsonl'),
  )
  if (names?.length) return names.toSorted()
  throw new UserError(
    'not-a-source',
    `${oneLine(folder, 300)} has no log/*.jsonl, so it is not an agent-dailies store. Give the folder that holds "log" and "blobs", usually ~/.local/share/agent-dailies.`,
  )
}

export class SourceLog {
  /** In the source's order, by time and then id. Of several with one id, the first. */
  readonly events: Located[]
  /** Every value of a `remove` event, since its fields are not documented. */
  readonly removed = new Set<string>()
  private readonly descriptors: number[] = []
  private readonly report: Report

  constructor(folder: string, report: Report) {
    this.report = report
    const found = logNames(folder).flatMap((name) => this.scan(folder, `log/${name}`))
    const seen = new Set<string>()
    this.events = found
      .sort((a, b) => a.at - b.at || Number(a.id > b.id) - Number(a.id < b.id))
      .filter(({ id }) => !seen.has(id) && seen.add(id))
  }

  read({ descriptor, offset, length, id }: Located): SourceEvent {
    const bytes = Buffer.allocUnsafe(length)
    try {
      const line = UTF8.decode(bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset)))
      const event = v.parse(SourceEvent, JSON.parse(line))
      if (event.id === id) return event
    } catch {
      // It could be read a moment ago, so this too means that the log has changed.
    }
    throw new UserError('source-changed', 'A log was rewritten during the import. Run the command again.')
  }

  readPost(located: Located): EventOf<'post'> {
    return this.read(located) as EventOf<'post'>
  }

  close(): void {
    for (const descriptor of this.descriptors) closeSync(descriptor)
  }

  private scan(folder: string, name: string): Located[] {
    let descriptor: number
    try {
      descriptor = openSourceFile(join(folder, name), Infinity)
    } catch (error) {
      this.report.note('unreadableFiles', messageOf(error))
      return []
    }
    this.descriptors.push(descriptor)
    const events: Located[] = []
    for (const line of linesOf(descriptor, LINE_BYTES)) {
      try {
        const event = this.parse(line)
        if (!event) continue
        const { type, id, at } = event
        const post = 'post' in event ? event.post : undefined
        const origin =
          type === 'post' ? { project: event.project, cwd: event.cwd, issue: event.issue } : undefined
        const length = line.bytes?.length ?? 0
        events.push({ type, id, at, post, origin, descriptor, offset: line.offset, length })
      } catch (error) {
        this.report.note('brokenLines', `${name}:${line.number}: ${messageOf(error)}`)
      }
    }
    return events
  }

  /** Undefined for a line that becomes no record. Throws for a broken one. */
  private parse({ bytes }: Line): SourceEvent | undefined {
    if (!bytes) throw new Error(`it is over ${LINE_BYTES / 2 ** 20} MiB`)
    const text = UTF8.decode(bytes)
    if (!text.trim()) return undefined
    const value = JSON.parse(text) as { type?: unknown } | null
    const type = value?.type
    if (typeof type !== 'string') throw new Error('it has no type')
    if (type === 'remove') for (const id of stringsIn(value)) this.removed.add(id)
    else if (!TYPES.has(type)) this.report.noteUnknown(type)
    else {
      const result = v.safeParse(SourceEvent, value, { abortEarly: true })
      if (result.success) return result.output
      throw new Error(`${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`)
    }
    return undefined
  }
}
