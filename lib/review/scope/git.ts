// Git on the user's repository, with no hook, no prompt, and no setting that changes what is read.
import { codeOf, UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { childProcesses } from '../../config/processes.ts'
import { causeIn, NEVER_PROMPT } from '../../store/call-git.ts'
import { gitMissing, usersGitEnv } from '../../store/repository.ts'

export const MOST_OUTPUT_MIB = 64

const PINNED = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.ignoreStat=false',
  'core.quotePath=false',
  'core.safecrlf=false',
  'gc.auto=0',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting])

const OVERRIDING = /^GIT_(?:DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS)$/

interface Call {
  env?: NodeJS.ProcessEnv
  input?: string | Buffer
  timeoutMs?: number
}

export function gitBytes(folder: string, args: readonly string[], call: Call = {}): Buffer {
  const inherited = Object.entries(usersGitEnv()).filter(([name]) => !OVERRIDING.test(name))
  const { status, stdout, stderr, error } = childProcesses().spawnSync(
    'git',
    [...PINNED, '-C', folder, ...args],
    {
      cwd: '/',
      env: { ...Object.fromEntries(inherited), ...NEVER_PROMPT, GIT_OPTIONAL_LOCKS: '0', ...call.env },
      input: call.input,
      timeout: call.timeoutMs,
      maxBuffer: MOST_OUTPUT_MIB * 2 ** 20,
    },
  )
  if (status === 0 && !error) return stdout
  if (codeOf(error) === 'ENOENT') throw gitMissing()
  if (codeOf(error) === 'ENOBUFS') throw tooLarge(`more than ${MOST_OUTPUT_MIB} MiB of differences`)
  throw new UserError(
    'git-failed',
    `git failed in ${oneLine(folder, 300)}: ${causeIn(String(stderr ?? ''))}.`,
  )
}

export function git(folder: string, args: readonly string[], call?: Call): string {
  return gitBytes(folder, args, call).toString()
}

/** One line, or undefined when git refuses. */
export function gitAnswer(folder: string, args: readonly string[], call?: Call): string | undefined {
  try {
    return git(folder, args, call).replace(/\n$/, '')
  } catch (error) {
    if (codeOf(error) === 'git-failed') return undefined
    throw error
  }
}

/** For a command that was given `-z`. */
export function gitList(folder: string, args: readonly string[], call?: Call): string[] {
  return git(folder, args, call).split('\0').filter(Boolean)
}

/** A tracked file never is. */
export function ignoredAmong(folder: string, paths: readonly string[]): string[] {
  // The "./" keeps a name that begins with ":" a name.
  const input = paths.map((path) => `./${path}\0`).join('')
  const ignored = gitAnswer(folder, ['check-ignore', '-z', '--stdin'], { input }) ?? ''
  return ignored.split('\0').flatMap((path) => path.slice('./'.length) || [])
}

export function tooLarge(what: string): UserError {
  return new UserError(
    'change-too-large',
    `The change has ${what}, which is too much to review. Name a subfolder, a nearer --base, or what to leave out with --ignore-path.`,
  )
}
