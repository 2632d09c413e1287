import type { ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { log } from './log.ts'
import { dataHome, installRoot } from './paths.ts'
import { childProcesses } from './processes.ts'

export type BackgroundTask =
  | 'watcher'
  | 'receipts'
  | 'open'
  | 'picture'
  | 'sync'
  | 'upkeep'
  | 'index'
  | 'issue'
  | 'claims'
  | 'question'
  | 'expire'
  | 'worktrees'

/** Left alone, V8 keeps 48 MB for a busy watcher's new objects, and lets as much old garbage pile up. */
const SMALL_HEAP = ['--max-semi-space-size=2', '--heap-growing-percent=30']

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

/** Runs the command if this process dies, however it does, before it calls what is returned. */
export function afterKill(command: readonly string[]): () => void {
  const script = 'read -r released || exec "$@"'
  const guard = childProcesses().spawn('/bin/sh', ['-c', script, 'dailies-guard', ...command], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: '/',
    env: detachedEnv(),
  })
  for (const emitter of [guard, guard.stdin]) emitter.on('error', (error) => log('guarding', error))
  guard.unref()
  return () => void guard.stdin.end('\n')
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
    ...(task === 'watcher' ? SMALL_HEAP : []),
    ...programArguments(task, ...args),
  ])
}
