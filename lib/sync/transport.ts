// Listing, fetching and pushing the store's refs.
import { UserError } from '../config/errors.ts'
import { displayUrl } from '../config/git-urls.ts'
import { callGit, causeIn, type Connection, type Outcome } from '../store/call-git.ts'
import type { Tips } from '../store/refs.ts'
import { isWellNamed, OWN_ROOTS } from './ref-names.ts'
import type { Remote } from './remotes.ts'

export const REMOTE_FAILED = 'remote-failed'

const NEXT_STEPS: [RegExp, string][] = [
  [
    /could not read (?:Username|Password)|Authentication failed|Permission denied|Host key verification|error: 40[13]/i,
    'Give git an SSH key or a credential helper for it, and run "dailies sync" in a terminal.',
  ],
  [
    /hash algorithm|mismatched algorithms/,
    'The store uses SHA-1. Make the remote anew with that: "git init --bare --object-format=sha1".',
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
  const step =
    NEXT_STEPS.find(([pattern]) => pattern.test(complaint))?.[1] ??
    'Nothing here is lost. Put that right, and run "dailies sync".'
  return new UserError(REMOTE_FAILED, `Cannot ${doing} ${displayUrl(url)}: ${causeIn(complaint)}. ${step}`)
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
