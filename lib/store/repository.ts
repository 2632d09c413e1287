import { existsSync, renameSync, rmSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { randomHex } from '../config/digest.ts'
import { tolerating, UserError } from '../config/errors.ts'
import { statePath, storePath } from '../config/paths.ts'
import { makeFolder, readOrCreate, replaceFile, uniqueName } from '../config/private-files.ts'
import { attributes, ATTRIBUTES_FILE } from './attributes.ts'

// Pinned here because the user's own settings apply when they run git on the store. Pruning sooner would
// take objects from under a writer, and searching media for deltas makes a repack twenty times slower.
const CONFIG = `[core]
	repositoryformatversion = 0
	bare = true
	sharedRepository = 0600
	logAllRefUpdates = false
	bigFileThreshold = 1m
	hooksPath = /dev/null
[gc]
	pruneExpire = 2.weeks.ago
`

export function storeExists(): boolean {
  return existsSync(storePath('HEAD'))
}

/** Built aside and renamed, so that racing first writers and a kill leave a whole repository or none. */
export function ensureStore(): void {
  if (storeExists()) return
  const draft = `${storePath()}.${uniqueName()}`
  try {
    for (const folder of ['objects', 'refs']) makeFolder(join(draft, folder))
    replaceFile(join(draft, 'config'), CONFIG, { durable: true })
    replaceFile(join(draft, ATTRIBUTES_FILE), attributes())
    replaceFile(join(draft, 'HEAD'), 'ref: refs/heads/main\n', { durable: true })
    tolerating(['ENOTEMPTY', 'EEXIST'], () => renameSync(draft, storePath()))
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  if (!storeExists()) {
    throw new UserError('not-a-store', `${storePath()} is not a git repository. Move it aside and try again.`)
  }
}

export function writerId(): string {
  return readOrCreate(statePath('writer'), () => randomHex(10))
}

/** For when another store is found to write under the same id. */
export function renewWriterId(shared: string): void {
  if (writerId() === shared) replaceFile(statePath('writer'), randomHex(10), { durable: true })
}

export function authorName(): string {
  const { DAILIES_AUTHOR, USER, LOGNAME } = process.env
  // A container's user often has no entry in the password file.
  return (
    DAILIES_AUTHOR ||
    USER ||
    LOGNAME ||
    (tolerating(['ERR_SYSTEM_ERROR'], () => userInfo().username) ?? 'unknown')
  )
}

/** An environment in which nothing of the user's changes what git does with the store. */
export function isolatedGitEnv(): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    GIT_DIR: storePath(),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_NO_REPLACE_OBJECTS: '1',
  }
}

const LOCATING =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|(?:ALTERNATE_)?OBJECT_DIRECTOR|GRAFT|SHALLOW|QUARANTINE)/

/** The user's settings stay, for their pager and credentials. Variables that name another repository go. */
export function usersGitEnv(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name)))
}

export const NEVER_PROMPT = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
}

export function gitMissing(): UserError {
  return new UserError('git-missing', 'Dailies needs git, and it is not on PATH. Install git and try again.')
}
