import { statSync, utimesSync } from 'node:fs'
import { unlessMissing } from './errors.ts'
import { createFile, parseWritten, readText, removeFile, touch } from './private-files.ts'
import { livenessOf, markProcess, poll, type ProcessMark } from './processes.ts'

/** In place of a stale time, for a job of any length: a holder that is seen to live is never displaced. */
export const WHILE_ALIVE = Infinity

/** A holder across a sandbox's wall cannot be seen, so it shows that it lives by touching the lock. */
const BEAT_MS = 2000
const UNSEEN_STALE_MS = 30_000

function isAbandoned(path: string, holder: string, staleMs: number): boolean {
  const mark = parseWritten<ProcessMark>(holder)
  const liveness = mark ? livenessOf(mark) : 'dead'
  if (liveness === 'dead') return true
  const takenAt = unlessMissing(() => statSync(path).mtimeMs) ?? Date.now()
  return (
    Math.abs(Date.now() - takenAt) >
    (staleMs === WHILE_ALIVE && liveness === 'unknown' ? UNSEEN_STALE_MS : staleMs)
  )
}

export function isHeld(path: string, staleMs: number): boolean {
  const holder = readText(path)
  return holder !== undefined && !isAbandoned(path, holder, staleMs)
}

/** One process at a time: of two that found it abandoned, the slower would remove the lock that the other has taken since. */
function breakLock(path: string, holder: string, self: string): void {
  const turn = `${path}-breaking`
  if (createFile(turn, self)) {
    if (readText(path) === holder) removeFile(path)
    removeFile(turn)
    return
  }
  const breaker = readText(turn)
  if (breaker !== undefined && isAbandoned(turn, breaker, WHILE_ALIVE) && readText(turn) === breaker)
    removeFile(turn)
}

/**
 * Keeps processes from doing one job twice. A stuck holder is displaced without fencing, so give a stale time
 * only where an overlap repeats work and loses none. Refs have a lock of their own.
 */
export async function withProcessLock<T>(path: string, staleMs: number, job: () => Promise<T>): Promise<T> {
  const self = JSON.stringify(markProcess())
  await poll(() => {
    const holder = readText(path)
    if (holder !== undefined) {
      if (!isAbandoned(path, holder, staleMs)) return false
      breakLock(path, holder, self)
    }
    return createFile(path, self)
  }, Infinity)
  const beat = (): void => unlessMissing(() => utimesSync(path, new Date(), new Date()))
  const beating = staleMs === WHILE_ALIVE ? setInterval(beat, BEAT_MS) : undefined
  try {
    return await job()
  } finally {
    clearInterval(beating)
    if (readText(path) === self) removeFile(path)
  }
}

export function isWantedAgain(path: string): boolean {
  return readText(`${path}-again`) !== undefined
}

/** Runs the job, unless another process is running it: that one then runs it once more, and this one leaves. */
export async function inTurn(path: string, job: () => Promise<void>): Promise<void> {
  touch(`${path}-again`)
  while (!isHeld(path, WHILE_ALIVE) && removeFile(`${path}-again`))
    await withProcessLock(path, WHILE_ALIVE, job)
}
