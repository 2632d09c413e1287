// Finding the commit that a name means, here or on a remote.
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { git, gitAnswer } from './git.ts'

const LISTING_MS = 20_000
const FETCH_MS = 5 * 60_000

export interface Tip {
  branch: string
  commit: string
}

export function commitOf(root: string, revision: string): string | undefined {
  if (/^[-^]|\0/.test(revision)) return undefined
  return gitAnswer(root, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`])
}

export function currentBranch(root: string): string | undefined {
  return gitAnswer(root, ['symbolic-ref', '--quiet', 'HEAD'])?.replace(/^refs\/heads\//, '')
}

export function isBranchName(root: string, name: string): boolean {
  if (/^-|^(?:HEAD|@)$|\0/.test(name)) return false
  return gitAnswer(root, ['check-ref-format', `refs/heads/${name}`]) !== undefined
}

/** It asks the remote, since what was last fetched may be old. No ref moves. */
function fetchTip(root: string, remote: string, branch: string): string | undefined {
  const ref = `refs/heads/${branch}`
  const listing = gitAnswer(root, ['ls-remote', '--', remote, ref], { timeoutMs: LISTING_MS }) ?? ''
  const commit = listing
    .split('\n')
    .find((line) => line.endsWith(`\t${ref}`))
    ?.split('\t')[0]
  if (!commit || commitOf(root, commit)) return commit
  const quietly = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-prune']
  git(root, ['fetch', ...quietly, '--refmap=', '--', remote, ref], { timeoutMs: FETCH_MS })
  return commitOf(root, commit)
}

/** `name` is a branch's, with or without its remote's before it. */
export function remoteTip(root: string, name: string): Tip | undefined {
  const remotes = git(root, ['remote']).split('\n').filter(Boolean)
  const named = remotes.find((remote) => name.startsWith(`${remote}/`))
  const branch = named ? name.slice(named.length + 1) : name
  if (!isBranchName(root, branch)) return undefined
  const originFirst = remotes.toSorted((a, b) => Number(b === 'origin') - Number(a === 'origin'))
  for (const remote of named ? [named] : originFirst) {
    const commit = fetchTip(root, remote, branch) ?? commitOf(root, `refs/remotes/${remote}/${branch}`)
    if (commit) return { branch, commit }
  }
  return undefined
}

export function unknownRef(flag: string, name: string, kinds: string): UserError {
  return new UserError(
    'unknown-ref',
    `${flag} "${oneLine(name)}" is no ${kinds} here, or on a remote that could be reached. "git branch --all" lists the branches.`,
  )
}
