// A way back for the person's uncommitted work. Git has what is committed, and the ledger what earlier fixes wrote.
import { oneLine } from '../../config/plain-text.ts'
import { keepFile } from '../../sessions/kept/review-fixes.ts'
import type { Review } from '../review.ts'
import { git } from './git-writing.ts'
import { isCommitted } from './limits.ts'
import type { FileChange } from './merge.ts'
import { redactorFor } from '../redaction.ts'

/** A secret is blanked where the file still has its line. One that the fix took out is nowhere else. */
function withoutSpareSecrets({ workspace }: Review, { path, before, after }: FileChange): string {
  const staying = new Set(after?.split('\n'))
  const blanked = redactorFor(workspace)(before ?? '', path).split('\n')
  return (before ?? '')
    .split('\n')
    .map((line, at) => (staying.has(line) ? (blanked[at] ?? line) : line))
    .join('\n')
}

export async function keepUncommitted(
  review: Review,
  { number, changes }: { number: number; changes: readonly FileChange[] },
  earlier: readonly FileChange[],
): Promise<void> {
  const { folder, isTemporary } = review.workspace
  for (const change of isTemporary ? [] : changes) {
    const { path, before } = change
    const isOurs = earlier.some((one) => one.path === path && one.after === before)
    if (before === null || isOurs || isCommitted(folder, path, before)) continue
    const text = withoutSpareSecrets(review, change)
    if (review.options.archive) keepFile(review, `before-${number}/${path}`, text)
    else {
      // No ref holds it, so it is never pushed, and git deletes it in time.
      const blob = await git(review, ['hash-object', '-w', '--stdin'], { input: text })
      review.say(`For ${oneLine(path, 200)} as it was before this fix: git show ${blob.slice(0, 12)}`)
    }
  }
}
