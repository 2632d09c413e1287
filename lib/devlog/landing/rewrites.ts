// What became of commits and branches after they were made.
import { issueKeyOf } from '../../project/issue-key.ts'
import { ancestorsIn, type Commit } from '../../project/commits.ts'
import { tryGit } from '../../project/git.ts'
import type { Ledger, NotedCommit } from './ledger.ts'
import type { BranchStart } from './reflog.ts'

/** An amended commit lands with its replacement, however little of its message and lines is left. */
export function followAmends(noted: ReadonlyMap<string, NotedCommit>): void {
  for (const { amends = '', landedAs } of noted.values()) {
    if (!landedAs) continue
    for (let old = noted.get(amends); old && !old.landedAs; old = noted.get(old.amends ?? ''))
      old.landedAs = landedAs
  }
}

/** After `git branch x; git reset --hard HEAD~` on the main branch, the commit is the work of x. */
export function followMoves(
  noted: ReadonlyMap<string, NotedCommit>,
  main: string | undefined,
  starts: readonly BranchStart[],
  pending: ReadonlyMap<string, Commit>,
): void {
  for (const start of starts.toSorted((a, b) => a.at - b.at)) {
    for (const { sha } of ancestorsIn(pending, start.sha)) {
      const commit = noted.get(sha)
      if (commit && commit.branch === main && !commit.landedAs) commit.branch = commit.movedTo = start.branch
    }
  }
}

/** A name such as "fix" may come back for other work. An issue's branch is that issue's work each time. */
export function retireBranches(
  root: string,
  { commits, main }: Ledger,
  starts: readonly BranchStart[],
): void {
  const open = commits.filter(
    ({ branch, landedAs, formerBranch }) =>
      branch && branch !== main && landedAs && !formerBranch && !issueKeyOf(branch),
  )
  if (open.length === 0) return
  const refs = [...new Set(open.map(({ branch }) => `refs/heads/${branch}`))]
  const existing = tryGit(root, ['for-each-ref', '--format=%(refname)', ...refs])?.split('\n') ?? refs
  const mark = 1 + Math.max(0, ...commits.map(({ formerBranch = 0 }) => formerBranch))
  for (const commit of open) {
    const { branch, sha, suggestedAt = Infinity } = commit
    const start = starts.find((one) => one.branch === branch)
    // It had landed, and Stop had said so, before this branch began.
    const isEarlier = start && !start.later.includes(sha) && suggestedAt < (start.at + 1) * 1000
    if (isEarlier || !existing.includes(`refs/heads/${branch}`)) commit.formerBranch = mark
  }
}
