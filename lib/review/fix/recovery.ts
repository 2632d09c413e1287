// A way back for the person's uncommitted work. Git has what is committed, and the ledger what earlier fixes wrote.
import { oneLine } from '../../config/plain-text.ts'
import { keepFile } from '../../sessions/kept/review-fixes.ts'
import type { Review } from '../review.ts'
import { git } from './git-writing.ts'
import { isCommitted } from './limits.ts'
import type { FileChange } from './merge.ts'
import { redactorFor } from '../redaction.ts'

/** A secret is blanked where the file still has its line. One that the fix took out is nowhere else. */
function withoutSpareSecrets(before: string, blanked: string, after: string | null): string {
  const [staying, blankedLines] = [new Set(after?.split('\n')), blanked.split('\n')]
  return before
    .split('\n')
    .map((line, at) => (staying.has(line) ? (blankedLines[at] ?? line) : line))
    .join('\n')
}

/** The person's own text, from which earlier fixes made this one. */
function originOf({ path, before }: FileChange, earlier: readonly FileChange[]): string | null {
  return earlier.reduceRight(
    (text, one) => (one.path === path && one.after === text ? one.before : text),
    before,
  )
}

export async function keepUncommitted(
  review: Review,
  { number, changes }: { number: number; changes: readonly FileChange[] },
  earlier: readonly FileChange[],
): Promise<void> {
  const { folder, isTemporary } = review.workspace
  for (const change of isTemporary ? [] : changes) {
    const { path, before, after } = change
    const origin = originOf(change, earlier)
    if (before === null || origin === null || isCommitted(folder, path, origin)) continue
    const blanked = redactorFor(review.workspace)(before, path)
    const text = withoutSpareSecrets(before, blanked, after)
    // The first fix's copy has all of the person's work, but for a secret that only now leaves the file.
    if (origin !== before && text === blanked) continue
    if (review.options.archive) keepFile(review, `before-${number}/${path}`, text)
    else {
      // No ref holds it, so it is never pushed, and git deletes it in time.
      const blob = await git(review, ['hash-object', '-w', '--stdin'], { input: text })
      review.say(`For ${oneLine(path, 200)} as it was before this fix: git show ${blob.slice(0, 12)}`)
    }
  }
}
