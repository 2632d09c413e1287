// Talking to a remote, through stock git with the user's own keys, credentials and proxies.
import { codeOf, tolerating } from '../config/errors.ts'
import { withoutCredentials } from '../config/git-urls.ts'
import { storePath } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import { gitMissing, NEVER_PROMPT, usersGitEnv } from './repository.ts'
import { tieToLock } from './store-lock.ts'

/** Without a sign of life. A listing is small, and a transfer reports its progress. */
const LISTING_SILENCE_MS = 30_000
const TRANSFER_SILENCE_MS = 5 * 60_000

/** Of the user's settings, only those for transport may count. */
const PINNED = Object.entries({
  'core.hooksPath': '/dev/null',
  'core.logAllRefUpdates': 'false',
  'core.fsync': 'committed',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'fetch.writeCommitGraph': 'false',
  'fetch.fsckObjects': 'true',
  'push.negotiate': 'false',
  'push.pushOption': '',
}).flatMap(([key, value]) => ['-c', `${key}=${value}`])

export interface Transfer {
  direction: 'sending' | 'receiving'
  /** From 0 to 1. */
  progress: number
  /** As git words it, such as "Writing objects: 40% (2/5), 61.2 MiB | 9.1 MiB/s". */
  line: string
}

export interface Connection {
  /** A person is at a terminal, so git may ask for a password. */
  attended?: boolean
  onProgress?: (transfer: Transfer) => void
}

export interface Outcome {
  ok: boolean
  output: string
  /** Git's messages, without its progress. */
  complaint: string
}

const PROGRESS = /^(?:remote: )?([A-Z][a-z]+ (?:objects|deltas|connectivity):.*)/

interface Call extends Connection {
  direction?: Transfer['direction']
  env?: NodeJS.ProcessEnv
}

export function callGit(
  args: readonly string[],
  { attended, onProgress, direction, env }: Call,
): Promise<Outcome> {
  // In a session of its own it has no terminal, on which ssh would ask whatever the variables say.
  const child = childProcesses().spawn('git', [...PINNED, ...args], {
    env: env ?? { ...usersGitEnv(), GIT_DIR: storePath(), LC_ALL: 'C', ...(!attended && NEVER_PROMPT) },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !attended,
    cwd: '/',
  })
  // With an environment of its own, it works on another repository than the store.
  if (direction && !env) tieToLock(child)
  let [output, complaint, rest] = ['', '', '']
  const giveUp = (): void => {
    complaint += 'It gave no answer.\n'
    tolerating(['ESRCH'], () => process.kill(-(child.pid ?? Number.NaN), 'SIGTERM'))
  }
  const silence = attended
    ? undefined
    : setTimeout(giveUp, direction ? TRANSFER_SILENCE_MS : LISTING_SILENCE_MS)
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text))
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    silence?.refresh()
    const lines = (rest + text).split(/[\r\n]/)
    rest = lines.pop() ?? ''
    for (const said of lines) {
      const line = PROGRESS.exec(said)?.[1]?.trim()
      const percent = /^(?:Writing|Receiving|Unpacking) objects: +(\d+)%/.exec(line ?? '')?.[1]
      if (line && direction)
        onProgress?.({
          direction,
          line,
          progress: percent ? Number(percent) / 100 : Number(line.startsWith('Resolving')),
        })
      else complaint = `${complaint}${said}\n`.slice(-4000)
    }
  })
  return new Promise<Outcome>((resolve, reject) => {
    child.on('error', (error) => reject(codeOf(error) === 'ENOENT' ? gitMissing() : error))
    // Not on `close`: a shared ssh connection or a credential cache may keep the pipes open for hours.
    child.on('exit', (status) => {
      const finish = (): void => resolve({ ok: status === 0, output, complaint: complaint + rest })
      child.on('close', finish)
      setTimeout(finish, 500).unref()
    })
  }).finally(() => clearTimeout(silence))
}

/** Git's complaint on one line, without credentials or advice. */
export function causeIn(complaint: string): string {
  const said = withoutCredentials(complaint)
    .split('\n')
    .filter(
      (line) =>
        !/^(?:hint:|To |From |Total |remote: Total |Delta compression|Please make sure|and the repository|error: failed to push)/.test(
          line,
        ),
    )
    .map((line) =>
      line
        .replace(/^(?:remote|fatal|error): /, '')
        .trim()
        .replace(/\.$/, ''),
    )
    .filter(Boolean)
  return oneLine(said.join('. '), 400) || 'git was stopped'
}
