// Running `wait` and `watch` commands. Hooks leave them the feedback that they are about to print.
import { existsSync, statSync, utimesSync, watch } from 'node:fs'
import { tolerating, unlessMissing } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile, replaceFile, touch, uniqueName } from '../config/private-files.ts'
import { livenessOf, markProcess, type ProcessMark } from '../config/processes.ts'
import type { Pointer } from './inbox.ts'
import { holderOf } from './sessions.ts'

const BEAT_MS = 1000
/** A waiter in a sandbox cannot be seen, so it counts as alive for this long after each beat. */
export const UNSEEN_WAITER_MS = 3 * BEAT_MS

export interface Waiter {
  session: string
  /** Absent for `watch`, which takes everything. */
  post?: string
  /** Notes that came before it started. They do not end the wait, so a hook may deliver them. */
  earlier?: string[]
}

type WaiterFile = Waiter & { process: ProcessMark }

export function liveWaiters(session: string): Waiter[] {
  return listFolder(statePath('waiters')).flatMap((name): Waiter[] => {
    const path = statePath('waiters', name)
    const waiter = readJson<WaiterFile>(path)
    const liveness = waiter ? livenessOf(waiter.process) : 'dead'
    if (!waiter || liveness === 'dead') {
      removeFile(path)
      return []
    }
    const beatAt = unlessMissing(() => statSync(path).mtimeMs) ?? 0
    const silent = liveness === 'unknown' && Date.now() - beatAt > UNSEEN_WAITER_MS
    return !silent && holderOf(waiter.session) === session ? [waiter] : []
  })
}

export function covers(waiter: Waiter, { post, feedback }: Pointer): boolean {
  return waiter.post === undefined || (waiter.post === post && !waiter.earlier?.includes(feedback))
}

export function ringWaiters(): void {
  touch(statePath('bell'))
}

/** Calls `attempt` now, on each ring and on each beat, until it is done. False when the time runs out first. */
export async function keepTrying(
  waiter: Waiter | undefined,
  timeoutMs: number,
  attempt: () => Promise<boolean>,
): Promise<boolean> {
  const path = statePath('waiters', uniqueName())
  if (waiter) replaceFile(path, JSON.stringify({ ...waiter, process: markProcess() } satisfies WaiterFile))
  if (!existsSync(statePath('bell'))) ringWaiters()

  let rung = false
  let wake = (): void => {}
  const ring = (): void => {
    rung = true
    wake()
  }
  // With no watch to be had, the beat alone does the job, a little later.
  const bell = tolerating(['ENOSPC', 'EMFILE'], () => watch(statePath('bell'), ring).on('error', ring))
  const beat = setInterval(
    () => {
      unlessMissing(() => utimesSync(path, new Date(), new Date()))
      ring()
    },
    Math.min(BEAT_MS, timeoutMs),
  )

  const deadline = Date.now() + timeoutMs
  try {
    for (;;) {
      rung = false
      if (await attempt()) return true
      if (Date.now() >= deadline) return false
      if (!rung) await new Promise<void>((resolve) => (wake = resolve))
    }
  } finally {
    clearInterval(beat)
    bell?.close()
    removeFile(path)
  }
}
