import type { ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { log } from './log.ts'
import { dataHome, installRoot } from './paths.ts'
import { childProcesses } from './processes.ts'

export type BackgroundTask = 'watcher' | 'receipts' | 'open' | 'picture' | 'sync' | 'upkeep' | 'index'

/** Left alone, a busy watcher grows V8's space for new objects to 48 MB and keeps it. */
const SMALL_YOUNG_HEAP = '--max-semi-space-size=2'

/** Starts a process that outlives this one and holds none of its pipes, so no agent waits for it. */
export function startDetached(program: string, args: readonly string[]): ChildProcess {
  const child = childProcesses().spawn(program, args, {
    detached: true,
    stdio: 'ignore',
    cwd: '/',
    env: detachedEnv(),
  })
  child.on('error', (error) => log(`starting ${program}`, error))
  child.unref()
  return child
}

function detachedEnv(): NodeJS.ProcessEnv {
  return { ...process.env, DAILIES_HOME: dataHome() }
}

/** What to give Node so that it runs one of our tasks. */
export function programArguments(task: BackgroundTask, ...args: string[]): string[] {
  return [join(installRoot, 'dist/dailies.cjs'), 'background', task, ...args]
}

export function startInBackground(task: BackgroundTask, ...args: string[]): ChildProcess {
  return startDetached(process.execPath, [
    ...(task === 'watcher' ? [SMALL_YOUNG_HEAP] : []),
    ...programArguments(task, ...args),
  ])
}
