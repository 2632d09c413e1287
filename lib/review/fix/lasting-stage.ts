import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Review, Step } from '../review.ts'

/** A stage with a folder that outlasts a kill. It goes once the stage is saved, so `--start-at` begins afresh. */
export async function lastingStage<T>(
  review: Review,
  name: string,
  job: (step: Step, notes: string) => T | Promise<T>,
  describe: (result: T) => string,
): Promise<T> {
  const notes = join(review.folder, 'unfinished', `${name}-${review.round}`)
  const result = await review.stage(name, (step) => job(step, notes), describe)
  rmSync(notes, { recursive: true, force: true, maxRetries: 3 })
  return result
}
