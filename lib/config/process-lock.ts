import { statSync } from 'node:fs'
import { unlessMissing } from './errors.ts'
import { createFile, parseWritten, readText, removeFile } from './private-files.ts'
import { livenessOf, markProcess, poll, type ProcessMark } from './processes.ts'

function isAbandoned(path: string, holder: string, staleMs: number): boolean {
  const mark = parseWritten<ProcessMark>(holder)
  if (!mark || livenessOf(mark) === 'dead') return true
  const takenAt = unlessMissing(() => statSync(path).mtimeMs) ?? Date.now()
  return Math.abs(Date.now() - takenAt) > staleMs
}

/**
 * Keeps processes from doing one job twice. A dead or stuck holder is displaced without fencing, so use it
 * only where an overlap repeats work and loses none. Refs have a lock of their own.
 */
export async function withProcessLock<T>(path: string, staleMs: number, job: () => Promise<T>): Promise<T> {
  const self = JSON.stringify(markProcess())
  await poll(() => {
    const holder = readText(path)
    if (holder !== undefined) {
      if (!isAbandoned(path, holder, staleMs)) return false
      if (readText(path) === holder) removeFile(path)
    }
    return createFile(path, self)
  }, Infinity)
  try {
    return await job()
  } finally {
    if (readText(path) === self) removeFile(path)
  }
}
