// A repository that was named by its URL, as a bare copy in the cache. Nothing in it is checked out or run.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../config/errors.ts'
import { displayUrl, withoutCredentials } from '../../config/git-urls.ts'
import { cachePath } from '../../config/paths.ts'
import { makeFolder, removeFile, replaceFile } from '../../config/private-files.ts'
import { WHILE_ALIVE, withProcessLock } from '../../config/process-lock.ts'
import { projectIdFor } from '../../project/project-id.ts'
import { callGit, causeIn, type Connection, type Outcome } from '../../store/call-git.ts'
import { NEVER_PROMPT, usersGitEnv } from '../../store/repository.ts'

/** Git's own transports, so neither `ext::` nor another helper, and nothing that git or ssh could take for an option. */
const GIT_URL =
  /^(?:(?:https?|ssh|git):\/\/[\w[%]|file:\/\/\/|(?:\w[\w.-]*@)?\w[\w.-]*:(?!:|\/\/|-).)\P{Cc}*$/iu
const WITHOUT_SCHEME = /^(?:[a-z\d][a-z\d-]*\.)+[a-z]{2,}\/[^/\s]+\/\S+$/i

/** As patterns, since git refuses a plain name that the remote lacks. */
const CHECKPOINTS = ['refs/heads/entire/checkpoints/*', 'refs/entire/checkpoints/*'].map(
  (refs) => `+${refs}:${refs}`,
)
const DEFAULT_BRANCH = '+HEAD:refs/heads/main'
const FETCH = [
  // Old repositories often hold harmless flaws, which a plain clone accepts.
  ...['fetch.fsckObjects=false', 'protocol.ext.allow=never'].flatMap((setting) => ['-c', setting]),
  'fetch',
  '--progress',
  '--prune',
  '--no-tags',
  '--no-recurse-submodules',
  '--no-write-fetch-head',
]
const CORE = '[core]\n\tbare = true\n\tsharedRepository = 0600\n'
const CONFIG = `${CORE}\trepositoryformatversion = 0\n`
const SHA_256_CONFIG = `${CORE}\trepositoryformatversion = 1\n[extensions]\n\tobjectFormat = sha256\n`

/** Undefined for what is no URL that may be fetched. "github.com/owner/name" is taken for HTTPS. */
export function gitUrlIn(typed: string): string | undefined {
  if (GIT_URL.test(typed)) return typed
  return WITHOUT_SCHEME.test(typed) ? `https://${typed}` : undefined
}

function prepare(folder: string): void {
  for (const part of ['objects', 'refs']) makeFolder(join(folder, part))
  if (!existsSync(join(folder, 'HEAD'))) {
    replaceFile(join(folder, 'config'), CONFIG)
    replaceFile(join(folder, 'HEAD'), 'ref: refs/heads/main\n')
  }
  // A fetch that was killed leaves its locks.
  for (const name of readdirSync(join(folder, 'refs'), { recursive: true, encoding: 'utf8' }))
    if (name.endsWith('.lock')) removeFile(join(folder, 'refs', name))
}

export interface Fetching extends Connection {
  /** Also fetch the default branch, which is `main` in the copy. */
  withCommits?: boolean
}

/** Gives the copy's folder. The URL is written nowhere, since it may hold a password. */
export function fetchRepository(url: string, { withCommits, ...connection }: Fetching): Promise<string> {
  const folder = cachePath('repositories', `${projectIdFor(withoutCredentials(url))}.git`)
  const env = { ...usersGitEnv(), GIT_DIR: folder, LC_ALL: 'C', ...(!connection.attended && NEVER_PROMPT) }
  const fetch = (refspecs: readonly string[]): Promise<Outcome> =>
    callGit([...FETCH, '--', url, ...refspecs], { ...connection, direction: 'receiving', env })
  return withProcessLock(`${folder}.lock`, WHILE_ALIVE, async () => {
    prepare(folder)
    const wanted = withCommits ? [...CHECKPOINTS, DEFAULT_BRANCH] : CHECKPOINTS
    let outcome = await fetch(wanted)
    if (outcome.complaint.includes('server sha256')) {
      replaceFile(join(folder, 'config'), SHA_256_CONFIG)
      outcome = await fetch(wanted)
    }
    if (outcome.complaint.includes("couldn't find remote ref HEAD")) outcome = await fetch(CHECKPOINTS)
    if (outcome.ok) return folder
    throw new UserError(
      'cannot-fetch',
      `Cannot fetch ${displayUrl(url)}: ${causeIn(outcome.complaint)}. See that "git ls-remote" can reach it, or name a clone's folder.`,
    )
  })
}
