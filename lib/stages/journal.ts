// Where runs are kept, and what each one's journal says. A run is a folder of the cache.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DAY_MS } from '../config/durations.ts'
import { cachePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile } from '../config/private-files.ts'
import { isHeld, WHILE_ALIVE } from '../config/process-lock.ts'
import { mainIdOf } from '../store/aliases.ts'

const KEPT_MS = 7 * DAY_MS
const MOST_KEPT = 10

export interface StageRecord {
  name: string
  /** From 1. A stage in a loop has a record for each time round. */
  round: number
  done: boolean
  attempts: number
  /** Both over all attempts. */
  milliseconds: number
  dollars: number
}

export interface Journal<Options = unknown> {
  id: string
  /** The command that it belongs to. */
  kind: string
  /** Whose records it may hold copies of. */
  projectId: string
  /** The release that began it. Another may not understand its results. */
  version: string
  started: number
  options: Options
  /** In the order that they began. */
  stages: StageRecord[]
  /** Nothing is left to resume. */
  ended?: true
}

export const runFolder = (id: string): string => cachePath('runs', id)
export const journalPath = (id: string): string => join(runFolder(id), 'run.json')
export const lockPath = (id: string): string => join(runFolder(id), 'lock')

export function isRunning(id: string): boolean {
  return isHeld(lockPath(id), WHILE_ALIVE)
}

export function isErased(id: string): boolean {
  return !existsSync(journalPath(id))
}

/** Newest first. Each must have its folder's id, since a sandboxed command may have written the journal. */
export function journalsOf<Options>(kind: string): Journal<Options>[] {
  return listFolder(cachePath('runs'))
    .flatMap((id) => {
      const journal = readJson<Journal<Options>>(journalPath(id))
      return journal?.id === id ? [journal] : []
    })
    .filter((journal) => journal.kind === kind)
    .toSorted((a, b) => b.started - a.started)
}

/** The journal goes first: that tells a process which is still at work to stop. */
export function eraseRun(id: string): void {
  removeFile(journalPath(id))
  rmSync(runFolder(id), { recursive: true, force: true, maxRetries: 3 })
}

/**
 * Those of one project, or of all. What a kill left of an erased run goes too. A review holds copies of no records
 * but its own, so it stays when there is a list of `copies` that does not name it.
 */
export function eraseRuns(projectId?: string, copies?: ReadonlySet<string>): void {
  for (const id of listFolder(cachePath('runs'))) {
    const { projectId: owner, kind } = readJson<Journal>(journalPath(id)) ?? {}
    if (kind === 'review' && copies && !copies.has(id)) continue
    if (!projectId || !owner || mainIdOf(owner) === mainIdOf(projectId)) eraseRun(id)
  }
}

/** Those that can still be resumed are the last to go. */
export function eraseOldRuns(kind: string, now: number = Date.now()): void {
  const dearestFirst = journalsOf(kind).toSorted((a, b) => Number(a.ended ?? 0) - Number(b.ended ?? 0))
  for (const [position, { id, started }] of dearestFirst.entries())
    if ((position >= MOST_KEPT || now - started > KEPT_MS) && !isRunning(id)) eraseRun(id)
}
