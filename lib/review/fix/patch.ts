// The fixes of a temporary workspace, kept where they outlast both it and the run.
import { join } from 'node:path'
import { keepFile, keptPath } from '../../sessions/kept/review-fixes.ts'
import type { Review } from '../review.ts'
import { git, treeWith } from './git-writing.ts'
import { readLedger } from './ledger.ts'

const PATCH = 'fixes.patch'

export const patchPath = (run: Pick<Review, 'id'>): string => keptPath(run, PATCH)

/** Gives its path, if there is anything to keep. `scratch` is for an index. */
export async function keepPatch(review: Review, scratch: string): Promise<string | undefined> {
  if (!review.workspace.isTemporary) return undefined
  const changes = readLedger(review).flatMap((entry) => entry.changes)
  const index = join(scratch, 'patch-index')
  const from = await treeWith(
    review,
    new Map(changes.toReversed().map(({ path, before }) => [path, before])),
    index,
  )
  const to = await treeWith(review, new Map(changes.map(({ path, after }) => [path, after])), index)
  if (from === to) return undefined
  keepFile(review, PATCH, await git(review, ['diff-tree', '--patch', '--binary', from, to]))
  return patchPath(review)
}
