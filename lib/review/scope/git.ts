// Git for a review: it takes as long as it needs, and a failure ends the review with its cause.
import { codeOf, UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { callProjectGit, type GitCall } from '../../project/git.ts'
import { causeIn } from '../../store/call-git.ts'

export const MOST_OUTPUT_MIB = 64

export function gitBytes(folder: string, args: readonly string[], call: GitCall = {}): Buffer {
  // A partial clone may have to fetch the files that it compares.
  const env = { GIT_NO_LAZY_FETCH: '0', ...call.env }
  const mostBytes = MOST_OUTPUT_MIB * 2 ** 20
  const { output, problem } = callProjectGit(folder, args, { timeoutMs: 0, mostBytes, ...call, env })
  if (output) return output
  if (problem === 'ENOBUFS') throw tooLarge(`more than ${MOST_OUTPUT_MIB} MiB of differences`)
  const cause = problem === 'ETIMEDOUT' ? 'it took too long' : causeIn(problem)
  throw new UserError('git-failed', `git failed in ${oneLine(folder, 300)}: ${cause}.`)
}

export function git(folder: string, args: readonly string[], call?: GitCall): string {
  return gitBytes(folder, args, call).toString()
}

/** One line, or undefined when git refuses. */
export function gitAnswer(folder: string, args: readonly string[], call?: GitCall): string | undefined {
  try {
    return git(folder, args, call).replace(/\n$/, '')
  } catch (error) {
    if (codeOf(error) === 'git-failed') return undefined
    throw error
  }
}

/** For a command that was given `-z`. */
export function gitList(folder: string, args: readonly string[], call?: GitCall): string[] {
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
