import type { ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { log } from './log.ts'
import { dataHome, installRoot } from './paths.ts'
import { childProcesses } from './processes.ts'

export type BackgroundTask = 'watcher' | 'receipts' | 'open'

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

export function startInBackground(task: BackgroundTask, ...args: string[]): ChildProcess {
  return startDetached(process.execPath, [join(installRoot, 'dist/dailies.cjs'), 'background', task, ...args])
}
