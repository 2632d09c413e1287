// Finding archived runs, in any number of projects.
import * as v from 'valibot'
import { timeOf } from '../../../schemas/ids.ts'
import { KeptRound } from '../../../schemas/review.ts'
import { parseWritten } from '../../config/private-files.ts'
import { REVIEWS, type ReviewRow } from '../../sessions/kept/filing.ts'
import { damagedReview, readReviewFile } from '../../sessions/kept/reviews.ts'
import { readSession, type StoredReview, type StoredSession } from '../../sessions/kept/sessions.ts'
import { newestFirst, type ProjectIndex } from '../../store/index/project-index.ts'

export const UNLABELLED = 'none'

export interface StoredRun extends StoredSession, StoredReview {}

export interface RunFilter {
  since: number
  backend?: string
  outcome?: string
  dollars: [least: number, most: number]
  /** A run in which no finding was proposed has no rate, and fits no range. */
  grounding?: [least: number, most: number]
}

export function runOf(stored: StoredSession | undefined): StoredRun | undefined {
  const latest = stored?.reviews.at(-1)
  return stored && latest && { ...stored, ...latest }
}

const isIn = (value: number | null, [least, most]: [number, number]): boolean =>
  value !== null && value >= least && value <= most

function fits(row: ReviewRow, { backend, dollars, grounding }: RunFilter): boolean {
  return (
    (!backend || row.backends.includes(backend)) &&
    isIn(row.dollars, dollars) &&
    (!grounding || isIn(row.grounding, grounding))
  )
}

/** By when they last ended, read as they are taken. */
export function* newestRuns(indexes: readonly ProjectIndex[], filter: RunFilter): Generator<StoredRun> {
  const seen = new Set<string>()
  for (const { id, index, value: row } of newestFirst<ReviewRow>(indexes, REVIEWS)) {
    if (timeOf(id) < filter.since) return
    const key = `${index.project} ${row.session}`
    const run = !seen.has(key) && fits(row, filter) && runOf(readSession(index, row.session))
    seen.add(key)
    if (run && (!filter.outcome || filter.outcome === (run.label?.outcome ?? UNLABELLED))) yield run
  }
}

export async function roundsOf(run: StoredRun): Promise<KeptRound[]> {
  const rounds = v.safeParse(v.array(KeptRound), parseWritten(await readReviewFile(run, 'rounds')))
  if (!rounds.success) throw damagedReview(run)
  return rounds.output
}
