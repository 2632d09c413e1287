import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder, readJson } from '../../config/private-files.ts'
import type { Review, Step } from '../review.ts'
import { closeSheet, type Order } from './sheet-keeper.ts'

/** A question that was posted. It lies in a stage's folder, or one below. */
export const ORDER_FILE = 'order.json'

const unfinishedIn = (runFolder: string): string => join(runFolder, 'unfinished')
const remove = (notes: string): void => rmSync(notes, { recursive: true, force: true, maxRetries: 3 })

/** A stage with a folder that outlasts a kill. It goes once the stage is saved, so `--start-at` begins afresh. */
export async function lastingStage<T>(
  review: Review,
  name: string,
  job: (step: Step, notes: string) => T | Promise<T>,
  describe: (result: T) => string,
): Promise<T> {
  const notes = join(unfinishedIn(review.folder), `${name}-${review.round}`)
  const result = await review.stage(name, (step) => job(step, notes), describe)
  remove(notes)
  return result
}

/** Those of these stages that were cut short will begin afresh, and their questions are closed with `words`. */
export async function abandonStages(
  runFolder: string,
  names: readonly string[],
  words: string,
): Promise<void> {
  for (const stage of listFolder(unfinishedIn(runFolder))) {
    if (!names.some((name) => stage.startsWith(`${name}-`))) continue
    const notes = join(unfinishedIn(runFolder), stage)
    for (const below of ['.', ...listFolder(notes).filter((name) => name.startsWith('question-'))]) {
      const order = readJson<Order>(join(notes, below, ORDER_FILE))
      if (order) await closeSheet(order, words)
    }
    remove(notes)
  }
}
