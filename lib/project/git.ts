// Git on a project's own repository, with no hook, no prompt, and no setting that changes what is read.
import { codeOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import { gitMissing, NEVER_PROMPT, usersGitEnv } from '../store/repository.ts'

const PINNED = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=',
  'core.splitIndex=false',
  'core.ignoreStat=false',
  'core.quotePath=false',
  'core.safecrlf=false',
  'gc.auto=0',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting])

const OVERRIDING = /^GIT_(?:DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS)$/

export interface GitCall {
  env?: NodeJS.ProcessEnv
  input?: string | Buffer
  /** 0 is no limit. */
  timeoutMs?: number
  mostBytes?: number
}

export interface GitResult {
  /** Missing when git failed. */
  output?: Buffer
  /** Git's messages, or the system's code when it did not get to finish. */
  problem: string
}

export function callProjectGit(
  folder: string,
  args: readonly string[],
  { env, input, timeoutMs = 20_000, mostBytes = 256 * 2 ** 20 }: GitCall = {},
): GitResult {
  const inherited = Object.entries(usersGitEnv()).filter(([name]) => !OVERRIDING.test(name))
  const quiet = { ...NEVER_PROMPT, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_FLUSH: '0' }
  const { status, stdout, stderr, error } = childProcesses().spawnSync(
    'git',
    [...PINNED, '-C', folder, ...args],
    {
      env: { ...Object.fromEntries(inherited), ...quiet, ...env },
      input,
      timeout: timeoutMs,
      maxBuffer: mostBytes,
    },
  )
  if (codeOf(error) === 'ENOENT') throw gitMissing()
  return { output: status === 0 && !error ? stdout : undefined, problem: codeOf(error) ?? String(stderr) }
}

/** Undefined when git refuses, as it does a name that means nothing. */
export function tryGit(root: string, args: readonly string[]): string | undefined {
  return callProjectGit(root, args).output?.toString()
}

export function askGit(root: string, args: readonly string[]): string {
  const output = tryGit(root, args)
  if (output !== undefined) return output
  throw new UserError('git-failed', `git ${args[0]} failed in ${oneLine(root, 300)}. Try "git log" there.`)
}
