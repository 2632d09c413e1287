// Edits written straight into a store, many at a time.
import { createHash } from 'node:crypto'
import { useDataHome } from '../../lib/config/paths.ts'
import { signature } from '../../lib/store/append.ts'
import { BulkAppender, type BulkFiles } from '../../lib/store/bulk-append.ts'
import { SESSIONS } from '../../lib/store/refs.ts'
import { ensureStore } from '../../lib/store/repository.ts'
import type { Edit, EditSide } from '../../schemas/edit.ts'

export interface MadeEdit extends Partial<Edit> {
  path: string
  was?: string
  is?: string
}

/** A source file. Every `changedEvery`th line differs between versions. */
export function sourceText(lines: number, version: number, changedEvery = 10): string {
  const line = (number: number): string =>
    `export const value${number} = scale(${number % changedEvery === 0 ? version : 0}, 'row ${number}')\n`
  return Array.from({ length: lines }, (_, index) => line(index + 1)).join('')
}

export function smallEdits(count: number, files: number): MadeEdit[] {
  return Array.from({ length: count }, (_, index) => ({
    path: `src/part-${index % files}.ts`,
    was: sourceText(12, index),
    is: sourceText(12, index + 1),
    added: 1,
    removed: 1,
  }))
}

/** Oldest first, a millisecond apart and ending now. Gives their ids. */
export async function writeEdits(
  data: string,
  projectId: string,
  made: readonly MadeEdit[],
): Promise<string[]> {
  useDataHome(data)
  ensureStore()
  const [bulk, start] = [new BulkAppender(), Date.now() - made.length]
  const ids = made.map(({ was, is, ...fields }, index) => {
    const files: BulkFiles = new Map()
    const side = (entry: string, text: string | undefined): EditSide | undefined => {
      if (text === undefined) return undefined
      files.set(entry, Buffer.from(text))
      return { entry, size: Buffer.byteLength(text), sha256: createHash('sha256').update(text).digest('hex') }
    }
    const edit: Edit = {
      ...signature('edit', start + index),
      by: 'agent',
      session: 'earlier-session',
      clock: 0,
      project: 'game',
      lane: 'main',
      via: 'tool',
      form: 'text',
      before: side('before', was),
      after: side('after', is),
      text: '',
      ...fields,
    }
    bulk.add(projectId, edit, `edit: ${edit.path}`, files, SESSIONS)
    return edit.id
  })
  await bulk.finish()
  return ids
}
