// What a run reviews. A pull request supplies the branch and the base that the user left out.
import { UserError } from '../config/errors.ts'
import { printError } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { tryGit } from '../project/git.ts'
import { findCheckout } from '../project/checkout.ts'
import { findPullRequest, type PullRequest } from './github/pull-request.ts'
import type { ReviewOptions } from './options.ts'
import type { Scope } from './review.ts'
import { resolveScope } from './scope/scope.ts'

export interface Subject {
  options: ReviewOptions
  scope: Scope
  pullRequest?: PullRequest
}

function isAncestor(folder: string, commit: string, tip: string): boolean {
  return tryGit(folder, ['merge-base', '--is-ancestor', commit, tip]) !== undefined
}

function baseOf(folder: string, { baseRemote, baseBranch }: PullRequest): string | undefined {
  const names = [`refs/remotes/${baseRemote}/${baseBranch}`, `refs/heads/${baseBranch}`]
  return names.find((ref) => tryGit(folder, ['show-ref', '--verify', ref]))?.replace(/^refs\/\w+\//, '')
}

/** Fixes go on the pull request's own commits, and never on a local branch that only shares its name. */
function scopeOfPullRequest(
  options: ReviewOptions,
  base: string | undefined,
  pullRequest: PullRequest,
): Scope {
  const { number, headBranch, headSha, isFromFork } = pullRequest
  const isHere = findCheckout(options.target).branch === headBranch
  const isKnown = tryGit(options.target, ['cat-file', '-e', headSha]) !== undefined
  const scope =
    isKnown && (isHere || !isFromFork) ? resolveScope({ ...options, base, branch: headBranch }) : undefined
  if (scope && isAncestor(scope.root, headSha, scope.head)) return scope
  throw new UserError(
    'pull-request-not-here',
    `This clone lacks the latest commits of ${oneLine(headBranch)}. Run "gh pr checkout ${number}", and try again.`,
  )
}

export async function subjectOf(options: ReviewOptions, signal: AbortSignal): Promise<Subject> {
  const isWanted = options.base === undefined || options.mode === 'comment'
  const pullRequest = isWanted ? await findPullRequest(options, signal, printError) : undefined
  const base = options.base ?? (pullRequest && baseOf(options.target, pullRequest))
  const isFromBot = pullRequest && options.mode === 'pull-request'
  const scope = isFromBot
    ? scopeOfPullRequest(options, base, pullRequest)
    : resolveScope({ ...options, base })
  return { options, scope, pullRequest }
}
