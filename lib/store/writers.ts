// A writer's objects are unreachable until its ref moves. It says that it is at work, so that a sweep spares them.
import { existsSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { unlessMissing, UserError } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import {
  inFolder,
  listFolder,
  PRIVATE_FILE,
  readJson,
  removeFile,
  uniqueName,
} from '../config/private-files.ts'
import { isHeld, withProcessLock } from '../config/process-lock.ts'
import { livenessOf, markProcess, poll, sleep, type ProcessMark } from '../config/processes.ts'
import { forgetFailure, objectsLanded } from './object-files.ts'

/** For a writer whose process cannot be seen, counted from its last object. */
const UNSEEN_WRITER_MS = 60_000
const GIVE_UP_MS = 10 * 60_000
/** The longest that a sweep makes a new writer wait for an old one. */
const DRAIN_MS = 500
const GATE_STALE_MS = 30_000

const writersPath = (...names: string[]): string => statePath('writers', ...names)
const gatePath = (): string => statePath('writers-gate')

let announced: { path: string; at: number; jobs: number; admitted: Promise<void> } | undefined

/** The writer's file comes before its look at the gate, and the gate before the sweep's look at the files. */
async function enter(path: string): Promise<void> {
  for (;;) {
    inFolder(path, () => writeFileSync(path, JSON.stringify(markProcess()), { mode: PRIVATE_FILE }))
    if (!isHeld(gatePath(), GATE_STALE_MS)) return
    removeFile(path)
    await poll(() => !isHeld(gatePath(), GATE_STALE_MS), Infinity)
  }
}

/** Wraps everything from a record's first object to its commit. */
export async function whileWriting<T>(job: () => Promise<T>): Promise<T> {
  if (!announced) {
    const path = writersPath(uniqueName())
    announced = { path, at: Date.now(), jobs: 0, admitted: enter(path) }
  }
  const current = announced
  current.jobs++
  try {
    await current.admitted
    return await job()
  } finally {
    // A job that failed may have left some on their way.
    await Promise.allSettled([objectsLanded()])
    if (--current.jobs === 0) {
      announced = undefined
      forgetFailure()
      removeFile(current.path)
    }
  }
}

export function showWriterLives(): void {
  if (!announced || Date.now() - announced.at < 1000) return
  const { path } = announced
  announced.at = Date.now()
  unlessMissing(() => utimesSync(path, new Date(), new Date()))
}

function isAtWork(name: string): boolean {
  const path = writersPath(name)
  if (!existsSync(path)) return false
  const mark = readJson<ProcessMark>(path)
  // A file without a mark is being written this moment, by a writer that has stored nothing yet and will see the gate.
  if (!mark) return false
  const liveness = livenessOf(mark)
  const silentMs = Date.now() - (unlessMissing(() => statSync(path).mtimeMs) ?? 0)
  if (liveness === 'alive' || (liveness === 'unknown' && silentMs < UNSEEN_WRITER_MS)) return true
  removeFile(path)
  return false
}

/** Resolves once those who are writing now have committed or died. */
export async function presentWritersDone(): Promise<void> {
  const present = listFolder(writersPath())
  if (await poll(() => !present.some(isAtWork), GIVE_UP_MS)) return
  throw new UserError(
    'store-busy',
    'Another command has been storing a post for ten minutes. End it, and try again.',
  )
}

/** Runs a short action while nobody writes. */
export async function withoutWriters(action: () => void): Promise<void> {
  const attempt = async (): Promise<boolean> => {
    const drained = await poll(() => !listFolder(writersPath()).some(isAtWork), DRAIN_MS)
    if (drained) action()
    return drained ?? false
  }
  while (!(await withProcessLock(gatePath(), GATE_STALE_MS, attempt))) {
    await presentWritersDone()
    await sleep(DRAIN_MS / 5)
  }
}
