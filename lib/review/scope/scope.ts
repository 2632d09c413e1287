// Which commits a review lies between, and whether it needs a worktree of its own.
import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { settingsFor } from '../../config/user-config.ts'
import { mainBranchesOf, refsNamed } from '../../project/main-branches.ts'
import { findCheckout } from '../../project/checkout.ts'
import { placeOf } from '../../project/place.ts'
import type { ReviewOptions } from '../options.ts'
import type { Scope } from '../review.ts'
import { git, gitAnswer } from './git.ts'
import { pathspecsOf, pathsToCopy } from './paths.ts'
import { commitOf, currentBranch, isBranchName, remoteTip, unknownRef, type Tip } from './refs.ts'
import { entryAt, realPathOf } from './tree.ts'

export type ScopeOptions = Pick<
  ReviewOptions,
  'target' | 'branch' | 'base' | 'worktree' | 'ignorePaths' | 'copy'
>

const UNFINISHED = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
}

export function refuseUnfinishedWork(root: string): void {
  const { gitDir = root } = findCheckout(root)
  const command = Object.entries(UNFINISHED).find(([mark]) => existsSync(join(gitDir, mark)))?.[1]
  if (!command) return
  throw new UserError(
    'git-busy',
    `A git ${command} is in progress in ${oneLine(root, 300)}. Finish it, or run "git ${command} --abort".`,
  )
}

function locate(target: string): Pick<Scope, 'root' | 'subfolder'> {
  const [folder, shown] = [realPathOf(target), oneLine(target, 300)]
  if (!folder || !entryAt(folder)?.isDirectory())
    throw new UserError('no-folder', `${shown} is not a folder. Name a repository, or a folder in one.`)
  if (!findCheckout(folder).gitDir)
    throw new UserError(
      'no-repository',
      `${shown} is not in a git checkout. Name one, or run "git init" there.`,
    )
  const root = git(folder, ['rev-parse', '--show-toplevel']).replace(/\n$/, '')
  return { root, subfolder: relative(root, folder) || undefined }
}

function tipOf(root: string, name: string): Tip {
  const commit = isBranchName(root, name) && commitOf(root, `refs/heads/${name}`)
  const tip = commit ? { branch: name, commit } : remoteTip(root, name)
  if (!tip) throw unknownRef('--branch', name, 'branch')
  return tip
}

function ownHead(root: string): string {
  const head = commitOf(root, 'HEAD')
  if (head) return head
  throw new UserError('no-commits', `${oneLine(root, 300)} has no commit to compare with. Make a first one.`)
}

function mainBranchName(root: string): string {
  const main = mainBranchesOf(root, settingsFor(placeOf(root)).mainBranch)
  if (main) return main.name
  throw new UserError('no-base', 'It is not clear which branch is the main one. Name it with --base.')
}

/** A branch counts both here and on its remotes, since either may be behind. */
function tipsOfBase(root: string, name: string, branch: string | undefined, head: string): string[] {
  const known = (refs: readonly string[]): string[] => refs.flatMap((ref) => commitOf(root, ref) ?? [])
  if (name === branch) {
    const pushed = known([`${name}@{upstream}`, ...refsNamed(name).slice(1)])
    return pushed.length > 0 ? pushed : [head]
  }
  const tips = isBranchName(root, name) ? known(refsNamed(name)) : []
  if (tips.length > 0) return tips
  const commit = commitOf(root, name) ?? remoteTip(root, name)?.commit
  if (!commit) throw unknownRef('--base', name, 'branch, tag or commit')
  return [commit]
}

function mergeBase(root: string, head: string, name: string, tips: readonly string[]): string {
  const base = gitAnswer(root, ['merge-base', head, ...tips])
  if (base) return base
  const cause =
    gitAnswer(root, ['rev-parse', '--is-shallow-repository']) === 'true'
      ? 'in this shallow clone. Run "git fetch --unshallow"'
      : 'at all. Name another with --base'
  throw new UserError('no-merge-base', `The change shares no commit with ${oneLine(name)} ${cause}.`)
}

export function resolveScope(options: ScopeOptions): Scope {
  const where = locate(options.target)
  const { root } = where
  // A bad path is refused before anything is fetched or begun.
  pathspecsOf(where, options)
  pathsToCopy(where, options)

  const checkedOut = currentBranch(root)
  const { branch: named = checkedOut } = options
  const other = named === undefined || named === checkedOut ? undefined : tipOf(root, named)
  if (!other) refuseUnfinishedWork(root)
  const [branch, head] = other ? [other.branch, other.commit] : [checkedOut, ownHead(root)]
  const baseName = options.base ?? mainBranchName(root)
  const base = mergeBase(root, head, baseName, tipsOfBase(root, baseName, branch, head))
  return { ...where, branch, baseName, base, head, isTemporary: options.worktree || other !== undefined }
}
