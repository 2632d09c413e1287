// Running `wait` and `watch` commands. Hooks leave them the feedback that they are about to print.
import { statSync, utimesSync } from 'node:fs'
import { syncUnlessWatched } from '../config/errands.ts'
import { tolerating, unlessMissing } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile, replaceFile, uniqueName } from '../config/private-files.ts'
import { livenessOf, markProcess, type ProcessMark } from '../config/processes.ts'
import { inSandbox, syncIntervalMs } from '../config/settings.ts'
import type { Pointer } from './inbox.ts'

/**
 * Ignored by any process that does not listen for it. A file watch would do too, but on Linux closing one
 * delays the exit by up to 25 ms.
 */
const RING = 'SIGURG'
const BEAT_MS = 1000
/** No signal reaches a sandbox, so there a waiter looks more often. */
const SANDBOX_BEAT_MS = 100
/** A waiter whose process cannot be seen counts as alive for this long after each beat. */
export const UNSEEN_WAITER_MS = 3 * BEAT_MS

export interface Waiter {
  session?: string
  /** Absent for `watch`, which takes everything. */
  post?: string
  /** Notes that came before it started. They do not end the wait, so a hook may deliver them. */
  earlier?: string[]
}

type WaiterFile = Waiter & { process: ProcessMark }

function allWaiters(): WaiterFile[] {
  return listFolder(statePath('waiters')).flatMap((name): WaiterFile[] => {
    const path = statePath('waiters', name)
    const waiter = readJson<WaiterFile>(path)
    const liveness = waiter ? livenessOf(waiter.process) : 'dead'
    if (!waiter || liveness === 'dead') {
      removeFile(path)
      return []
    }
    const beatAt = unlessMissing(() => statSync(path).mtimeMs) ?? 0
    return liveness === 'unknown' && Date.now() - beatAt > UNSEEN_WAITER_MS ? [] : [waiter]
  })
}

export function liveWaiters(session: string): Waiter[] {
  return allWaiters().filter((waiter) => waiter.session === session)
}

export function covers(waiter: Waiter, { post, feedback }: Pointer): boolean {
  return waiter.post === undefined || (waiter.post === post && !waiter.earlier?.includes(feedback))
}

export function ringWaiters(post: string): void {
  for (const waiter of allWaiters()) {
    if ((waiter.post ?? post) !== post || livenessOf(waiter.process) !== 'alive') continue
    tolerating(['ESRCH', 'EPERM'], () => process.kill(waiter.process.pid, RING))
  }
}

/** Calls `attempt` now, on each ring and on each beat, until it is done. False when the time runs out first. */
export async function keepTrying(
  waiter: Waiter,
  timeoutMs: number,
  attempt: () => Promise<boolean>,
): Promise<boolean> {
  const path = statePath('waiters', uniqueName())
  replaceFile(path, JSON.stringify({ ...waiter, process: markProcess() } satisfies WaiterFile))
  let rung = false
  let wake = (): void => {}
  const ring = (): void => {
    rung = true
    wake()
  }
  const beat = (): void => {
    unlessMissing(() => utimesSync(path, new Date(), new Date()))
    ring()
  }
  process.on(RING, ring)
  const beating = setInterval(beat, Math.min(inSandbox() ? SANDBOX_BEAT_MS : BEAT_MS, timeoutMs))
  // So that an answer given on another machine arrives.
  const syncEveryMs = syncIntervalMs()
  const syncing = syncEveryMs ? setInterval(syncUnlessWatched, syncEveryMs) : undefined
  syncUnlessWatched()

  const deadline = Date.now() + timeoutMs
  try {
    for (;;) {
      rung = false
      if (await attempt()) return true
      if (Date.now() >= deadline) return false
      if (!rung) await new Promise<void>((resolve) => (wake = resolve))
    }
  } finally {
    clearInterval(beating)
    clearInterval(syncing)
    process.off(RING, ring)
    removeFile(path)
  }
}
