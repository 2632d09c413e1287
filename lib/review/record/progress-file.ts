// How far each run is, for the page. It lies in the run's folder, and is never committed.
import { join } from 'node:path'
import type { ReviewProgress } from '../../../schemas/live.ts'
import { cachePath } from '../../config/paths.ts'
import { listFolder, readJson } from '../../config/private-files.ts'
import { isRunning, runFolder } from '../../stages/journal.ts'

const SHOWN_AFTER_ENDING_MS = 60 * 60_000

export const progressPath = (id: string): string => join(runFolder(id), 'progress.json')

export function stopped(progress: ReviewProgress, state: ReviewProgress['state']): ReviewProgress {
  const stages = progress.stages.map((stage) =>
    stage.state === 'running' ? { name: stage.name, state: 'stopped' as const } : stage,
  )
  return { ...progress, state, stages, workers: [] }
}

function progressOf(id: string): ReviewProgress | undefined {
  const written = readJson<ReviewProgress>(progressPath(id))
  if (written?.state !== 'running' || isRunning(id)) return written
  // It may have ended well between the two looks.
  const last = readJson<ReviewProgress>(progressPath(id))
  return last?.state === 'running' ? stopped(last, 'interrupted') : last
}

/** Newest first: all that are running, and each project's latest if it ended in the hour before `now`, or later. */
export function reviewsInProgress(now: number = Date.now()): ReviewProgress[] {
  const since = now - SHOWN_AFTER_ENDING_MS
  const all = listFolder(cachePath('runs')).flatMap((id) => progressOf(id) ?? [])
  const isLatest = ({ projectId, updated }: ReviewProgress): boolean =>
    !all.some(
      (other) => other.projectId === projectId && (other.state === 'running' || other.updated > updated),
    )
  return all
    .filter((progress) => progress.state === 'running' || (progress.updated > since && isLatest(progress)))
    .toSorted((a, b) => b.started - a.started)
}
