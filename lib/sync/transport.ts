// Talking to a remote, through stock git with the user's own keys, credentials and proxies.
import { codeOf, tolerating, UserError } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import type { Tips } from '../store/refs.ts'
import { gitMissing, usersGitEnv } from '../store/repository.ts'
import { tieToLock } from '../store/store-lock.ts'
import { isWellNamed, OWN_ROOTS } from './ref-names.ts'
import { displayUrl, withoutCredentials, type Remote } from './remotes.ts'

export const REMOTE_FAILED = 'remote-failed'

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

export const NEVER_PROMPT = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
}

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

interface Outcome {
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
  if (direction) tieToLock(child)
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

const NEXT_STEPS: [RegExp, string][] = [
  [
    /could not read (?:Username|Password)|Authentication failed|Permission denied|Host key verification|error: 40[13]/i,
    'Give git an SSH key or a credential helper for it, and run "dailies sync" in a terminal.',
  ],
  [
    /not appear to be a git repository|not found/i,
    'Check the URL. A new remote is an empty private repository, or a folder made with "git init --bare".',
  ],
  [
    /Could not resolve|Connection (?:refused|timed out|reset)|Failed to connect|unreachable|no answer|hung up|disconnect/i,
    'Nothing is lost: it is all sent when the remote can be reached again.',
  ],
]

function failure({ url }: Remote, doing: string, { complaint }: Outcome): UserError {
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
  const cause = oneLine(said.join('. '), 400) || 'git was stopped'
  const step =
    NEXT_STEPS.find(([pattern]) => pattern.test(complaint))?.[1] ??
    'Nothing here is lost. Put that right, and run "dailies sync".'
  return new UserError(REMOTE_FAILED, `Cannot ${doing} ${displayUrl(url)}: ${cause}. ${step}`)
}

/** Our kinds of refs, as the remote has them now. */
export async function listRemote(remote: Remote, connection: Connection = {}): Promise<Tips> {
  const outcome = await callGit(
    ['ls-remote', '--', remote.url, ...OWN_ROOTS.map((root) => `${root}/*`)],
    connection,
  )
  if (!outcome.ok) throw failure(remote, 'reach', outcome)
  const rows = outcome.output.split('\n').map((line) => line.split('\t'))
  return Object.fromEntries(
    rows.flatMap(([tip = '', ref = '']) => (tip.length === 40 && isWellNamed(ref) ? [[ref, tip]] : [])),
  )
}

export async function fetchRefs(
  remote: Remote,
  moves: readonly [from: string, to: string][],
  connection: Connection,
): Promise<void> {
  const flags = ['--progress', '--no-tags', '--no-prune', '--no-recurse-submodules', '--refmap=']
  const refspecs = moves.map(([from, to]) => `+${from}:${to}`)
  const outcome = await callGit(['fetch', ...flags, remote.name, ...refspecs], {
    ...connection,
    direction: 'receiving',
  })
  if (!outcome.ok) throw failure(remote, 'fetch from', outcome)
}

export interface Update {
  ref: string
  tip: string
  /** For a rewritten ref: the tip that the remote must still have. */
  replaces?: string
}

const OVERTAKEN =
  /\[rejected\] \((?:stale info|fetch first|non-fast-forward)|\[remote rejected\] \((?:failed to|cannot lock|incorrect old)/

/** Gives the failure when another machine pushed in between, since the next round may well succeed. */
export async function pushRefs(
  remote: Remote,
  updates: readonly Update[],
  connection: Connection,
): Promise<UserError | undefined> {
  const leases = updates.flatMap(({ ref, replaces }) =>
    replaces ? [`--force-with-lease=${ref}:${replaces}`] : [],
  )
  // The remote's old tip is gone here, so git has to ask what is shared, or it would send the whole history again.
  const settings = leases.length > 0 ? ['-c', 'push.negotiate=true'] : []
  const flags = [
    '--progress',
    '--porcelain',
    '--no-follow-tags',
    '--no-signed',
    '--recurse-submodules=no',
    ...leases,
  ]
  const refspecs = updates.map(({ ref, tip }) => `${tip}:${ref}`)
  const outcome = await callGit([...settings, 'push', ...flags, remote.name, ...refspecs], {
    ...connection,
    direction: 'sending',
  })
  if (outcome.ok) return undefined
  const refusals = new Set(outcome.output.match(/\[(?:remote )?rejected\].*/g))
  const error = failure(remote, 'push to', {
    ...outcome,
    complaint: [outcome.complaint, ...refusals].join('\n'),
  })
  if (OVERTAKEN.test(outcome.output)) return error
  throw error
}
