import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tryGit } from '../../project/git.ts'

/** Null stands for no file. */
export interface FileChange {
  path: string
  before: string | null
  after: string | null
}

/** The same change, made to a text that may have moved on. Undefined when the two collide. */
export function mergeInto(
  current: string | null,
  { before, after }: FileChange,
  scratch: string,
): string | null | undefined {
  if (current === before || current === after) return after
  if (current === null || before === null || after === null) return undefined
  const folder = mkdtempSync(join(scratch, 'merge-'))
  try {
    const sides = { current, before, after }
    for (const [name, text] of Object.entries(sides)) writeFileSync(join(folder, name), text)
    return tryGit(folder, ['merge-file', '--stdout', ...Object.keys(sides)])
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
