// One process at a time fetches, imports, packs or purges. Posts and notes never wait for this lock.
import type { ChildProcess } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { tolerating, unlessMissing } from '../config/errors.ts'
import { statePath, storePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile, replaceFile } from '../config/private-files.ts'
import { isHeld, WHILE_ALIVE, withProcessLock } from '../config/process-lock.ts'
import { livenessOf, markProcess, poll, type ProcessMark } from '../config/processes.ts'
import { REF_ROOT } from './refs.ts'

const STOP_MS = 5000
const GIT_LOCK_STALE_MS = 2000

const lockPath = (): string => statePath('store-lock')
const childPath = (): string => statePath('store-lock-child')

/** For a git process that writes the store. If the lock's holder is killed, the next one ends this too. */
export function tieToLock(child: ChildProcess): void {
  if (child.pid === undefined) return
  replaceFile(childPath(), JSON.stringify({ ...markProcess(child.pid), store: storePath() }))
  // After a signal, the file stays to say that git may have left its locks.
  child.on('exit', (_status, signal) => signal ?? removeFile(childPath()))
}

async function clearAfterKilledGit(): Promise<void> {
  const orphan = readJson<ProcessMark & { store: string }>(childPath())
  if (!orphan) return
  // A copied folder names a process that works on the original.
  for (const signal of orphan.store === storePath() && orphan.started ? ['SIGTERM', 'SIGKILL'] : []) {
    if (livenessOf(orphan) === 'alive') tolerating(['ESRCH'], () => process.kill(orphan.pid, signal))
    await poll(() => livenessOf(orphan) !== 'alive', STOP_MS)
  }
  // Our own refs' locks are broken by whoever needs them.
  for (const name of readdirSync(storePath('refs'), { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.lock') && !`refs/${name}`.startsWith(`${REF_ROOT}/`))
      removeFile(storePath('refs', name))
  }
  for (const name of ['packed-refs.lock', 'packed-refs.new', 'config.lock']) {
    const takenAt = (): number => unlessMissing(() => statSync(storePath(name)).mtimeMs) ?? 0
    await poll(() => Math.abs(Date.now() - takenAt()) > GIT_LOCK_STALE_MS, STOP_MS)
    removeFile(storePath(name))
  }
  removeFile(childPath())
}

/** Git leaves these for two weeks. They may fill the disk, or hold what is later removed. */
function clearHalfWrittenPacks(): void {
  for (const name of listFolder(storePath('objects/pack')))
    if (/^(?:tmp_|\.tmp-)/.test(name)) removeFile(storePath('objects/pack', name))
}

export function storeIsLocked(): boolean {
  return isHeld(lockPath(), WHILE_ALIVE)
}

export function withStoreLock<T>(job: () => Promise<T>): Promise<T> {
  return withProcessLock(lockPath(), WHILE_ALIVE, async () => {
    await clearAfterKilledGit()
    clearHalfWrittenPacks()
    return job().finally(clearHalfWrittenPacks)
  })
}
