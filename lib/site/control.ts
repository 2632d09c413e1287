// Starting and stopping the watcher from another process.
import { startInBackground } from '../config/background.ts'
import { tolerating, UserError } from '../config/errors.ts'
import { logPath } from '../config/log.ts'
import { statePath } from '../config/paths.ts'
import { readText, removeFile } from '../config/private-files.ts'
import { livenessOf, poll } from '../config/processes.ts'
import { inSandbox } from '../config/settings.ts'
import { isOlderVersion } from '../config/version.ts'
import {
  runningWatcher,
  watcherShouldRun,
  withdrawWatcher,
  type WatcherNote,
} from '../config/watcher-note.ts'

const START_MS = 15_000
const STOP_MS = 5000

/** Where a watcher that could not start says why. */
export function failurePath(): string {
  return statePath('watcher-failure')
}

/** False when none was running. */
export async function stopWatcher(): Promise<boolean> {
  const watcher = runningWatcher()
  for (const signal of watcher ? ['SIGTERM', 'SIGKILL'] : []) {
    if (!watcher || livenessOf(watcher.process) === 'dead') break
    tolerating(['ESRCH'], () => process.kill(watcher.process.pid, signal))
    await poll(() => livenessOf(watcher.process) === 'dead', STOP_MS)
  }
  if (!runningWatcher()) withdrawWatcher()
  return watcher !== undefined
}

/** Waits until it listens, since only then is its port known to be ours. */
export async function ensureWatcher(...args: string[]): Promise<WatcherNote> {
  const running = runningWatcher()
  if (running && !isOlderVersion(running.version)) return running
  if (running) await stopWatcher()
  removeFile(failurePath())
  const child = startInBackground('watcher', ...args)
  await poll(() => runningWatcher() ?? child.exitCode !== null, START_MS)
  const started = runningWatcher()
  if (started) return started
  throw new UserError('no-watcher', readText(failurePath()) ?? `The viewer did not start. See ${logPath()}.`)
}

/** An earlier release's watcher neither syncs nor knows of purges. */
export async function replaceOlderWatcher(): Promise<void> {
  const running = runningWatcher()
  if (running && isOlderVersion(running.version)) await ensureWatcher()
}

/** Starts it again if it died, without waiting for it. */
export function reviveWatcher(): void {
  if (watcherShouldRun() && !inSandbox() && !runningWatcher()) startInBackground('watcher')
}
