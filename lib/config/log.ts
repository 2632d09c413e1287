import { appendFileSync, renameSync, statSync } from 'node:fs'
import { statePath } from './paths.ts'
import { plainText } from './plain-text.ts'
import { inFolder, PRIVATE_FILE } from './private-files.ts'

const ROTATE_AT_BYTES = 1024 * 1024

export function logPath(): string {
  return statePath('dailies.log')
}

/** For failures that nobody is there to see. Never throws. */
export function log(where: string, problem: unknown): void {
  const text = problem instanceof Error ? (problem.stack ?? problem.message) : String(problem)
  try {
    const path = logPath()
    const line = `${new Date().toISOString()} ${where}: ${plainText(text)}\n`
    inFolder(path, () => appendFileSync(path, line, { mode: PRIVATE_FILE }))
    if (statSync(path).size > ROTATE_AT_BYTES) renameSync(path, `${path}.old`)
  } catch {
    // A full or read-only disk is often the very problem being logged.
  }
}
