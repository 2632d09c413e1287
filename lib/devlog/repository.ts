// Reading the project's own repository. Nothing here writes to it or uses the network.
import { codeOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import { gitMissing, usersGitEnv } from '../store/repository.ts'

const GIT_TIMEOUT_MS = 20_000
const OUTPUT_BYTES = 256 * 2 ** 20
export const USUAL_NAMES = ['main', 'master', 'trunk']
const REMOTES = ['origin', 'upstream']

/** Undefined when git refuses, as it does a name that means nothing. */
export function tryGit(root: string, args: readonly string[]): string | undefined {
  const { status, stdout, error } = childProcesses().spawnSync('git', args, {
    cwd: root,
    env: { ...usersGitEnv(), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_FLUSH: '0' },
    encoding: 'utf8',
    timeout: GIT_TIMEOUT_MS,
    maxBuffer: OUTPUT_BYTES,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  if (codeOf(error) === 'ENOENT') throw gitMissing()
  return status === 0 && !error ? stdout : undefined
}

export function askGit(root: string, args: readonly string[]): string {
  const output = tryGit(root, args)
  if (output !== undefined) return output
  throw new UserError('git-failed', `git ${args[0]} failed in ${oneLine(root, 300)}. Try "git log" there.`)
}

/** The fields of each commit that `git log` lists, one for each placeholder. */
export function logFields(
  root: string,
  placeholders: readonly string[],
  args: readonly string[],
): string[][] {
  const format = `--format=${placeholders.join('%x00')}`
  const fixed = ['-z', '--no-show-signature', '--no-color', '--encoding=UTF-8', '--ignore-missing', format]
  const fields = askGit(root, ['log', ...fixed, ...args, '--']).split('\0')
  const width = placeholders.length
  return Array.from({ length: Math.floor(fields.length / width) }, (_, row) =>
    fields.slice(row * width, (row + 1) * width),
  )
}

/** The commits that can be reached from `tip` without leaving `graph`. */
export function ancestorsIn(graph: ReadonlyMap<string, Commit>, tip: string | undefined): Set<Commit> {
  const reached = new Set<Commit>()
  const reach = (sha = ''): void => {
    const commit = graph.get(sha)
    if (commit) reached.add(commit)
  }
  reach(tip)
  for (const { parents } of reached) for (const parent of parents) reach(parent)
  return reached
}

export interface MainBranches {
  name: string
  /** The commit of the local branch and of each remote's, by ref. Work that is in any of them has landed. */
  tips: Map<string, string>
}

export function refsNamed(name: string): string[] {
  return [`refs/heads/${name}`, ...REMOTES.map((remote) => `refs/remotes/${remote}/${name}`)]
}

/** The name is the user's setting, or origin's default, or a usual one, or that of the only branch. */
export function mainBranchesOf(root: string, configured?: string): MainBranches | undefined {
  const list = (patterns: readonly string[]): string[][] =>
    (tryGit(root, ['for-each-ref', '--format=%(refname) %(objectname) %(symref)', ...patterns]) ?? '')
      .split('\n')
      .flatMap((line) => (line ? [line.split(' ')] : []))
  const among = (refs: readonly string[][], name: string): MainBranches | undefined => {
    const own = refs.filter(([ref = '']) => refsNamed(name).includes(ref))
    return own.length > 0 ? { name, tips: new Map(own.map(([ref = '', tip = '']) => [ref, tip])) } : undefined
  }
  if (configured) return among(list(refsNamed(configured)), configured)

  const refs = list(['refs/remotes/origin/HEAD', ...USUAL_NAMES.flatMap(refsNamed)])
  const byOrigin = refs.find(([, , target]) => target)?.[2]?.replace('refs/remotes/origin/', '')
  if (byOrigin) return among(USUAL_NAMES.includes(byOrigin) ? refs : list(refsNamed(byOrigin)), byOrigin)
  const usual = USUAL_NAMES.map((name) => among(refs, name)).find(Boolean)
  if (usual) return usual
  const branches = list(['--count=2', 'refs/heads'])
  const only = branches.length === 1 ? branches[0]?.[0]?.replace('refs/heads/', '') : undefined
  return only === undefined ? undefined : among(branches, only)
}

export interface Commit {
  sha: string
  parents: string[]
  /** In lower case. */
  authorEmail: string
  authorName: string
  /** In seconds, as git keeps them. A rebase keeps the first and renews the second. */
  authoredAt: number
  committedAt: number
  subject: string
  body: string
}

/** Newest first. */
export function readCommits(root: string, args: readonly string[]): Commit[] {
  return logFields(root, ['%H', '%P', '%ae', '%an', '%at', '%ct', '%s', '%b'], args).map(
    ([sha = '', parents, email = '', authorName = '', authoredAt, committedAt, subject = '', body = '']) => ({
      sha,
      parents: parents ? parents.split(' ') : [],
      authorEmail: email.toLowerCase(),
      authorName,
      authoredAt: Number(authoredAt),
      committedAt: Number(committedAt),
      subject,
      body,
    }),
  )
}
