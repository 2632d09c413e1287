// Where the fixes end up: in the working tree, a commit, the remote or a patch.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { oneLine } from '../../config/plain-text.ts'
import { removeFile, touch } from '../../config/private-files.ts'
import { askGit, tryGit } from '../../project/git.ts'
import { eraseKeptFiles } from '../../sessions/kept/review-fixes.ts'
import type { Review, Step } from '../review.ts'
import { bringIndexAlong, commitFixes, earlierCommit, Refusal } from './commit.ts'
import { git } from './git-writing.ts'
import { lastingStage } from './lasting-stage.ts'
import { catchUp, readLedger, type Entry } from './ledger.ts'
import { keepPatch } from './patch.ts'

export interface Delivered {
  commit?: string
  pushed?: boolean
  /** A path. Only for fixes in a temporary workspace that reached no branch. */
  patch?: string
  /** Why a commit that was asked for was not made. */
  refused?: string
}

async function commitInCheckout(
  review: Review,
  ledger: readonly Entry[],
  scratch: string,
  notes: string,
): Promise<string | undefined> {
  const { folder, branch } = review.workspace
  if ((askGit(folder, ['branch', '--show-current']).trim() || undefined) !== branch)
    throw new Refusal('the checkout is no longer on the branch that was reviewed')
  const owed = join(notes, 'index-owed')
  let commit = earlierCommit(review, ledger, 'HEAD')
  if (!commit) {
    touch(owed)
    commit = await commitFixes(review, ledger, scratch)
  }
  if (commit && existsSync(owed)) await bringIndexAlong(review, commit)
  removeFile(owed)
  return commit
}

function isCheckedOut(folder: string, branch: string): boolean {
  return askGit(folder, ['worktree', 'list', '--porcelain'])
    .split('\n')
    .includes(`branch refs/heads/${branch}`)
}

/** Before anything is spent. It is no refusal, since the checkout may be on another branch by then. */
export function warnOfCheckout({ workspace, options, say }: Review): void {
  const { folder, branch, isTemporary } = workspace
  if (options.commit && isTemporary && branch && isCheckedOut(folder, branch))
    say(
      `While ${oneLine(branch)} is checked out, a temporary worktree cannot commit to it, and its fixes will be left as a patch.`,
    )
}

async function commitToBranch(
  review: Review,
  ledger: readonly Entry[],
  scratch: string,
): Promise<string | undefined> {
  const { folder, branch, head } = review.workspace
  if (!branch) throw new Refusal('no branch was reviewed')
  const ref = `refs/heads/${branch}`
  const earlier = earlierCommit(review, ledger, ref)
  if (earlier) return earlier
  if (isCheckedOut(folder, branch))
    throw new Refusal(`${branch} is checked out, and that checkout would fall out of step`)
  if (tryGit(folder, ['rev-list', '-1', ref, `^${head}`, '--']))
    throw new Refusal(`${branch} has moved since the review began`)
  const commit = await commitFixes(review, ledger, scratch)
  // Fetching moves a branch only forwards, and only if no checkout is on it or is rebasing it.
  if (commit)
    await git(review, ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '.', `${commit}:${ref}`])
  return commit
}

/** A remote's name, or an address. */
export function pushRemoteOf(folder: string, branch: string): string {
  const settings = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`]
  const named = settings.map((name) => tryGit(folder, ['config', name])?.trim())
  return named.find((name) => name && name !== '.') ?? 'origin'
}

async function push(review: Review, branch: string, commit: string): Promise<void> {
  const remote = pushRemoteOf(review.workspace.folder, branch)
  // To its own name: a branch that was started from main may still track main.
  await git(review, ['push', '--quiet', '--', remote, `refs/heads/${branch}:refs/heads/${branch}`], {
    advice: `The fixes are committed as ${commit.slice(0, 8)} on ${oneLine(branch)}. If the remote is ahead, pull, then resume.`,
  })
}

async function deliver(review: Review, step: Step, notes: string): Promise<Delivered> {
  const { workspace, options } = review
  const ledger = readLedger(review).filter(({ changes }) => changes.length > 0)
  if (ledger.length === 0) return {}
  // First, so that it is there whatever fails below.
  const patch = await keepPatch(review, step.folder)
  if (!options.commit && !options.push) return { patch }
  let commit: string | undefined
  try {
    if (options.push && !workspace.branch) throw new Refusal('there is no branch to push')
    commit = await (workspace.isTemporary
      ? commitToBranch(review, ledger, step.folder)
      : commitInCheckout(review, ledger, step.folder, notes))
    if (!commit) throw new Refusal('the fixes change nothing that HEAD has')
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return { patch, refused: error.message }
  }
  if (patch) eraseKeptFiles(review.id)
  if (!options.push || !workspace.branch) return { commit }
  await push(review, workspace.branch, commit)
  return { commit, pushed: true }
}

function describe({ commit, pushed, patch }: Delivered): string {
  if (commit) return `${pushed ? 'pushed' : 'committed'} ${commit.slice(0, 8)}`
  return patch ? 'a patch' : 'nothing committed'
}

/** The fixes are those that this run applied, in any round, with those for the tests. */
export async function deliverFixes(review: Review): Promise<Delivered> {
  await catchUp(review)
  const delivered = await lastingStage(
    review,
    'deliver',
    (step, notes) => deliver(review, step, notes),
    describe,
  )
  if (delivered.refused)
    review.say(
      `Not committed: ${delivered.refused}. The fixes are in ${delivered.patch ?? 'your working tree'}.`,
    )
  return delivered
}
