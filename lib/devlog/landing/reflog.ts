// What was done in this clone. A colleague's commit arrives by fetch, so no reflog says that it was made here.
import { dirname, join, resolve } from 'node:path'
import { addTo } from '../../config/collections.ts'
import { listFolder, readText } from '../../config/private-files.ts'
import { findCheckout } from '../../project/checkout.ts'
import { logFields } from '../../project/commits.ts'

const MOST_STEPS = 3000
const MAKES_A_COMMIT = /^(?:commit(?! \(merge\))|cherry-pick|revert|am)\b[^:]*: (?!fast-forward)/
const REPLAYS = /^[^:]*\((?:pick|reword|edit|squash|fixup|continue)\):/
const IS_SHA = /^[0-9a-f]{40,64}$/

export interface MadeCommit {
  sha: string
  subject: string
  /** In seconds. */
  at: number
  author: string
  /** Who was at this clone. Another author means that their commit was only copied. */
  maker: string
  /** Absent on a detached HEAD. */
  branch?: string
  /** The worktree, while it is there. */
  root?: string
  /** A rebase made it from another, so it is no new work. */
  isReplay?: true
  /** The commit that `git commit --amend` made it from. */
  amends?: string
}

export interface LocalMerge {
  branch: string
  root?: string
  at: number
  maker: string
  from?: string
  to: string
}

export interface BranchStart {
  branch: string
  sha: string
  at: number
  /** Where it has stood since. */
  later: string[]
}

export interface Doings {
  /** Of branches that still exist. */
  starts: BranchStart[]
  made: MadeCommit[]
  /** Into the main branch. */
  merges: LocalMerge[]
}

interface Step extends MadeCommit {
  action: string
  isMerge: boolean
}

/** Each worktree's folder, by the name that its HEAD has from any other. */
function worktreesOf(commonDir: string, mainRoot: string): Map<string, string> {
  const linked = listFolder(join(commonDir, 'worktrees')).flatMap((name): [string, string][] => {
    const folder = join(commonDir, 'worktrees', name)
    const dotGit = readText(join(folder, 'gitdir'))?.trim()
    return dotGit ? [[`worktrees/${name}/HEAD`, dirname(resolve(folder, dotGit))]] : []
  })
  return new Map([['main-worktree/HEAD', mainRoot], ...linked])
}

/** Each log's steps, newest first. */
function readLogs(root: string, heads: readonly string[], since: number): Map<string, Step[]> {
  const logs = new Map<string, Step[]>()
  const walk = [
    '--walk-reflogs',
    '--date=unix',
    `--max-age=${since}`,
    `-${MOST_STEPS}`,
    '--branches',
    ...heads,
  ]
  for (const fields of logFields(root, ['%gD', '%gs', '%ge', '%H', '%P', '%ae', '%s'], walk)) {
    const [selector = '', action = '', maker = '', sha = '', parents = '', author = '', subject = ''] = fields
    const [, log = '', at] = /^(.*)@\{(\d+)\}$/.exec(selector) ?? []
    const people = { author: author.toLowerCase(), maker: maker.toLowerCase() }
    const next = logs.get(log)?.at(-1)
    if (next?.action.startsWith('commit (amend)')) next.amends = sha
    addTo(logs, log, { sha, subject, at: Number(at), ...people, action, isMerge: parents.includes(' ') })
  }
  return logs
}

/** A deleted branch takes its own log with it, but HEAD's says where it was at each step. */
function nameBranches(steps: readonly Step[], current: string | undefined): void {
  const renamed = new Map<string, string>()
  let branch = current
  for (const [position, step] of steps.entries()) {
    const { action, sha } = step
    const [, left] = /^checkout: moving from (\S+) to /.exec(action) ?? []
    const [, rebased] = /\((?:finish|abort)\): returning to refs\/heads\/(\S+)/.exec(action) ?? []
    const [, was, is] = /^Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)/.exec(action) ?? []
    if (was && is) renamed.set(was, renamed.get(is) ?? is)
    const name = left ?? rebased
    if (name && !IS_SHA.test(name)) branch = renamed.get(name) ?? name
    // A branch that is made at a detached HEAD takes over its commits.
    else if (name && steps[position + 1]?.sha !== sha) branch = undefined
    step.branch = branch
  }
}

export function readDoings(root: string, mainName: string, since: number): Doings {
  const { commonDir = '', mainRoot } = findCheckout(root)
  const worktrees = worktreesOf(commonDir, mainRoot)
  const logs = readLogs(root, [...worktrees.keys()], since)
  const made = new Map<string, MadeCommit>()
  const rootOfStep = new Map<string, string>()
  const note = ({ action, isMerge, ...commit }: Step, where: Partial<MadeCommit>): void => {
    const isReplay = REPLAYS.test(action) || undefined
    if (!isMerge && (isReplay || MAKES_A_COMMIT.test(action)))
      made.set(commit.sha, { ...commit, isReplay, ...made.get(commit.sha), ...where })
  }
  for (const [head, folder] of worktrees) {
    const steps = logs.get(head) ?? []
    logs.delete(head)
    if (steps.length > 0) nameBranches(steps, findCheckout(folder).branch)
    for (const step of steps.toReversed()) {
      note(step, { root: folder })
      rootOfStep.set(`${step.sha} ${step.action}`, folder)
    }
  }
  for (const [branch, steps] of logs) for (const step of steps.toReversed()) note(step, { branch })

  const onMain = logs.get(mainName) ?? []
  const merges = onMain.flatMap(({ action, sha, at, maker }, position): LocalMerge[] => {
    const [, branch] =
      /^merge (?:refs\/heads\/)?(?:origin\/|upstream\/|(?!refs\/|FETCH_HEAD|@))(\S+):/.exec(action) ?? []
    if (!branch || branch === mainName || IS_SHA.test(branch)) return []
    return [
      {
        branch,
        root: rootOfStep.get(`${sha} ${action}`),
        at,
        maker,
        from: onMain[position + 1]?.sha,
        to: sha,
      },
    ]
  })
  const starts = [...logs].flatMap(([branch, steps]): BranchStart[] => {
    const position = steps.findIndex(({ action }) => /^branch: (?:Created from|Reset to) /.test(action))
    const start = steps[position]
    const later = steps.slice(0, position).map(({ sha }) => sha)
    return start && branch !== mainName ? [{ branch, sha: start.sha, at: start.at, later }] : []
  })
  return { made: [...made.values()], merges, starts }
}
