// agent-dailies keeps one time for each session: what was said up to then has reached it.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { SourceSession } from '../../schemas/agent-dailies.ts'
import { LIMITS } from '../../schemas/limits.ts'
import { messageOf } from '../config/errors.ts'
import { withSourceFile } from '../media/source-file.ts'
import type { Report } from './report.ts'
import { UTF8 } from './source-log.ts'

const NEVER = -1

export class Cursors {
  private readonly known = new Map<string, number>()
  private readonly folder: string
  private readonly report: Report

  constructor(folder: string, report: Report) {
    this.folder = folder
    this.report = report
  }

  /** Whether the source still owes an agent what was said at that time. On a post without a session it never does. */
  async isPending(session: string | undefined, at: number): Promise<boolean> {
    if (!session) return false
    const cursor = this.known.get(session) ?? (await this.read(session))
    this.known.set(session, cursor)
    return at > cursor
  }

  private async read(session: string): Promise<number> {
    const name = `sessions/${session.replace(/[^\w.-]/g, '_')}.json`
    const path = join(this.folder, name)
    if (!existsSync(path)) return NEVER
    try {
      const bytes = await withSourceFile(path, LIMITS.recordBytes, (descriptor) => readFileSync(descriptor))
      return v.parse(SourceSession, JSON.parse(UTF8.decode(bytes))).delivered ?? NEVER
    } catch (error) {
      this.report.note('unreadableFiles', `${name}: ${messageOf(error)}`)
      return NEVER
    }
  }
}
