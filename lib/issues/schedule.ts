// When an issue is fetched. `show` loads this, so it reads two small files and leaves the rest to another process.
import { statSync } from 'node:fs'
import { startInBackground } from '../config/background.ts'
import { nameFor } from '../config/digest.ts'
import { log } from '../config/log.ts'
import { configPath } from '../config/paths.ts'
import { replaceFile } from '../config/private-files.ts'
import { inSandbox } from '../config/settings.ts'
import { findCheckout } from '../project/checkout.ts'
import { trackerKey } from '../project/issue-key.ts'
import type { Place } from '../project/place.ts'
import { lastAttempt, statePathOf, workplaceOf, type Issue } from './state.ts'

const FETCH_EVERY_MS = 30 * 60_000

export function commandFromEnvironment(): string | undefined {
  return process.env.DAILIES_ISSUE_COMMAND?.trim() || undefined
}

function variablesDigest(): string {
  const { GH_REPO, GH_HOST } = process.env
  return nameFor([commandFromEnvironment(), configPath(), GH_REPO, GH_HOST].join('\n'))
}

/** Changes when the user may have named a command. Undefined while there is nowhere that could. */
export function settingsDigest(): string | undefined {
  const source = commandFromEnvironment() ?? statSync(configPath(), { throwIfNoEntry: false })?.mtimeMs
  return source === undefined ? undefined : nameFor(String(source))
}

export function isDue(issue: Issue): boolean {
  const settings = settingsDigest()
  if (!settings) return false
  const attempt = lastAttempt(issue)
  if (attempt?.idleUnder) return attempt.idleUnder !== settings
  return !attempt || Math.abs(Date.now() - attempt.startedAt) >= FETCH_EVERY_MS
}

export function noteWorkplace(issue: Issue, { root }: Place): void {
  const [known, variables] = [workplaceOf(issue), variablesDigest()]
  if (known?.folders[0] === root && known.variables === variables) return
  const folders = [root, findCheckout(root).mainRoot]
  replaceFile(statePathOf('workplaces', issue), JSON.stringify({ folders, variables }))
}

/**
 * Starts the fetch if it is due, and never throws. `here` is the place of a command or hook that named the issue.
 * Without it, as in the watcher, our variables may be another project's, so they must match those noted.
 */
export function refreshSoon(projectId: string, name: string | undefined, here?: Place): void {
  const key = name && trackerKey(name)
  if (!key) return
  const issue = { projectId, key }
  try {
    if (here?.projectId === projectId) noteWorkplace(issue, here)
    else if (workplaceOf(issue)?.variables !== variablesDigest()) return
    // A process dies with its sandbox. The hook that follows comes here again.
    if (isDue(issue) && !inSandbox()) startInBackground('issue', projectId, key)
  } catch (error) {
    log('fetching an issue', error)
  }
}
