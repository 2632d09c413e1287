// A commit that holds the fixes and nothing else, made beside the user's index.
import { join } from 'node:path'
import { oneLine } from '../../config/plain-text.ts'
import { logFields } from '../../project/commits.ts'
import { askGit, tryGit } from '../../project/git.ts'
import type { Review } from '../review.ts'
import { git, stage, treeWith, type Texts } from './git-writing.ts'
import { isInPlace, type Entry } from './ledger.ts'
import { mergeInto, type FileChange } from './merge.ts'
import { textAt } from './tree.ts'

const UNDER_WAY = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD']
const CONVENTIONAL = /^[a-z]+(?:\(.+\))?!?: /

/** Its message says why, in words that follow "Not committed:". */
export class Refusal extends Error {}

/** As a checkout would have it. The empty revision is the index. */
function textIn({ workspace }: Review, revision: string, path: string): string | null {
  return tryGit(workspace.folder, ['cat-file', '--filters', `${revision || ':0'}:${path}`]) ?? null
}

/** The texts that differ once these changes are made to that revision. */
function replay(review: Review, revision: string, changes: readonly FileChange[]): Texts {
  const texts: Texts = new Map()
  for (const change of changes) {
    const { path } = change
    const current = texts.has(path) ? (texts.get(path) ?? null) : textIn(review, revision, path)
    const merged = mergeInto(current, change, review.folder)
    if (merged === undefined)
      throw new Refusal(`the fixes cannot be separated from your uncommitted work in ${oneLine(path, 300)}`)
    texts.set(path, merged)
  }
  return new Map([...texts].filter(([path, text]) => text !== textIn(review, revision, path)))
}

function changesFrom(review: Review, revision: string, texts: Texts): FileChange[] {
  return [...texts].map(([path, after]) => ({ path, before: textIn(review, revision, path), after }))
}

function pathsBetween({ workspace }: Review, from: string, to: string): string[] {
  return askGit(workspace.folder, ['diff-tree', '-r', '-z', '--name-only', from, to])
    .split('\0')
    .filter(Boolean)
}

function trailerOf({ id }: Review, ledger: readonly Entry[]): string {
  return `Dailies-Review: ${id}-${ledger.at(-1)?.number}`
}

function messageOf(review: Review, ledger: readonly Entry[]): string {
  const subjects = logFields(review.workspace.folder, ['%s'], ['-5', 'HEAD']).flat()
  const isConventional = subjects.filter((subject) => CONVENTIONAL.test(subject)).length > subjects.length / 2
  // A stranger's "Closes #1" would act in a commit's message.
  const lines = ledger.map(({ title, commented, changes }) =>
    commented
      ? `- Address a comment: ${oneLine(changes.map(({ path }) => path).join(', '), 70)}`
      : `- ${oneLine(title, 90)}`,
  )
  const subject = isConventional ? 'fix: address review findings' : 'Address review findings'
  return `${subject}\n\n${[...new Set(lines)].join('\n')}\n\n${trailerOf(review, ledger)}\n`
}

/** One that an earlier process made, even if it was rebased since. */
export function earlierCommit(review: Review, ledger: readonly Entry[], tip: string): string | undefined {
  const { folder, head } = review.workspace
  return logFields(folder, ['%H'], ['-1', `--grep=^${trailerOf(review, ledger)}$`, tip, `^${head}`])[0]?.[0]
}

/** Without this, the user's index would stage the fixes' undoing. What they had staged stays staged. */
export async function bringIndexAlong(review: Review, commit: string): Promise<void> {
  const parent = `${commit}^`
  const texts = new Map(
    pathsBetween(review, parent, commit).map((path) => [path, textIn(review, commit, path)]),
  )
  await stage(review, replay(review, '', changesFrom(review, parent, texts)))
}

/** Undefined when HEAD has the fixes already. `scratch` is for its index. */
export async function commitFixes(
  review: Review,
  ledger: readonly Entry[],
  scratch: string,
): Promise<string | undefined> {
  const { folder } = review.workspace
  const revision = (name: string): string | undefined =>
    tryGit(folder, ['rev-parse', '-q', '--verify', name])?.trim()
  if (UNDER_WAY.some(revision)) throw new Refusal('a merge, cherry-pick or revert is under way')
  const parent = revision('HEAD') ?? ''
  const texts = replay(
    review,
    parent,
    ledger.flatMap(({ changes }) => changes),
  )
  if (texts.size === 0) return undefined
  const changes = changesFrom(review, parent, texts)
  // The tests ran on the files as they are, so the commit must not hold what they no longer do.
  const undone = changes.find((change) => !isInPlace(review, change))
  if (undone) throw new Refusal(`a fix in ${oneLine(undone.path, 300)} has been edited or undone since`)
  // Tried first, since afterwards it is too late to refuse.
  replay(review, '', changes)
  const index = join(scratch, 'index')
  const tree = await treeWith(review, texts, index)
  const shared = new Set([...texts.keys()].filter((path) => textAt(folder, path) !== texts.get(path)))

  if (revision('HEAD') !== parent) throw new Refusal('another commit was made at the same moment')
  await git(review, ['commit', '--quiet', '--file=-'], { index, input: messageOf(review, ledger) })
  const commit = revision('HEAD') ?? ''
  // A hook that formats and adds files takes whatever else is in them.
  const swept = pathsBetween(review, tree, commit).find((path) => shared.has(path) || !texts.has(path))
  if (swept === undefined) return commit
  await git(review, ['update-ref', '-m', 'review: take back the commit', 'HEAD', parent, commit])
  throw new Refusal(`a hook added more than the fixes, in ${oneLine(swept, 300)}`)
}
