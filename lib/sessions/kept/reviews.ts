// Reading back the files of a run of `dailies review`.
import type { Trajectory } from '../../../schemas/atif.ts'
import type { Label } from '../../../schemas/session-records.ts'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { parseWritten } from '../../config/private-files.ts'
import { readWholeFile } from '../../store/read-file.ts'
import { labelled } from '../atif/label.ts'
import type { StoredReview } from './sessions.ts'

const PREFIX = 'review-'
/** A fetched file could be of any size. */
const MAX_FILE_BYTES = 256 * 1024 * 1024

export const REVIEW_FILES = { rounds: 'rounds.json', diff: 'change.diff', trajectory: 'trajectory.json' }

export const isReviewSession = (session: string): boolean => session.startsWith(PREFIX)
export const sessionOfRun = (id: string): string => (isReviewSession(id) ? id : PREFIX + id)
export const runOfSession = (session: string): string => session.slice(PREFIX.length)

export function readReviewFile({ tree }: StoredReview, file: keyof typeof REVIEW_FILES): Promise<string> {
  return readWholeFile({ tree, entry: REVIEW_FILES[file] }, MAX_FILE_BYTES).then(String)
}

export function damagedReview({ review }: StoredReview): UserError {
  const session = oneLine(review.session)
  return new UserError(
    'damaged',
    `The files of ${session} cannot be read. "dailies remove --session" takes it out.`,
  )
}

export async function readReviewTrajectory(stored: StoredReview, label?: Label): Promise<Trajectory> {
  const trajectory = parseWritten<Trajectory | null>(await readReviewFile(stored, 'trajectory'))
  if (!Array.isArray(trajectory?.steps)) throw damagedReview(stored)
  return labelled(trajectory, label)
}

/** For a search. A fetched record may be anything, and must not hold one up. */
export async function wordsOfReview(stored: StoredReview): Promise<string> {
  const files = [readReviewFile(stored, 'rounds'), readReviewFile(stored, 'trajectory')]
  return (await Promise.all(files.map((text) => text.catch(() => '')))).join('\n')
}
