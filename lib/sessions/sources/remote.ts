// From a folder or a URL to its sessions: those that are kept here, and those in Entire's checkpoints.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { UserError } from '../../config/errors.ts'
import { displayUrl } from '../../config/git-urls.ts'
import type { Period } from '../../config/times.ts'
import { findCheckout } from '../../project/checkout.ts'
import { placeOf } from '../../project/place.ts'
import { normaliseOrigin, projectIdFor, projectName } from '../../project/project-id.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import { storeExists } from '../../store/repository.ts'
import { openSessions } from '../filing.ts'
import { isReviewSession } from '../kept/reviews.ts'
import { newestSessions, readSession, type StoredSession } from '../kept/sessions.ts'
import type { SessionSource } from '../model/source.ts'
import { envValuesIn } from '../redact/env-values.ts'
import { gitDirOf, sessionsInCheckpoints, type Checkpoint, type CheckpointedSession } from './checkpoints.ts'
import { fetchRepository, gitUrlIn, type Fetching } from './fetched-repository.ts'
import { keptSource } from './kept.ts'

export interface FoundSession {
  id: string
  /** Its last kept line or checkpoint, in milliseconds. 0 if that is not known. */
  updated: number
  stored?: StoredSession
  /** Oldest first. */
  checkpoints: Checkpoint[]
  /** False if some of it was synced from an author whom the user has not trusted. Then no agent may read it. */
  isTrusted: boolean
  /** Not redacted: pass it, or what is taken from it, through redaction before showing it. */
  open(): Promise<SessionSource>
}

export interface Repository {
  name: string
  /** Where git finds the commits: a worktree, or a bare repository. A plain folder of checkpoints has none. */
  gitFolder?: string
  /** Under which the store has its posts and sessions. Absent without a store, and for a folder of checkpoints. */
  projectId?: string
  /** The values in its `.env` files, for `redacted`. */
  secrets: string[]
  /** Oldest first. A session that is both kept and in checkpoints is here once, and is read as it was kept. */
  sessions: FoundSession[]
}

type Located = Omit<Repository, 'sessions'> & { checkpointed: CheckpointedSession[] }

async function atUrl(url: string, fetching: Fetching): Promise<Located> {
  const gitFolder = await fetchRepository(url, fetching)
  const address = normaliseOrigin(url, '/')
  return {
    name: basename(address),
    gitFolder,
    projectId: storeExists() ? projectIdFor(address) : undefined,
    secrets: [],
    checkpointed: await sessionsInCheckpoints(gitFolder),
  }
}

async function inFolder(folder: string): Promise<Located> {
  const checkpointed = await sessionsInCheckpoints(folder)
  const isRepository = gitDirOf(folder) !== undefined
  if (!isRepository && checkpointed.length > 0) return { name: basename(folder), secrets: [], checkpointed }
  const isBare = isRepository && gitDirOf(folder) === folder && basename(folder) !== '.git'
  const checkout = isBare ? { root: folder, mainRoot: folder, gitDir: folder } : findCheckout(folder)
  const { root, gitDir } = checkout
  return {
    name: projectName(checkout),
    gitFolder: gitDir && root,
    projectId: storeExists() && !isBare ? placeOf(folder).projectId : undefined,
    secrets: envValuesIn(root),
    checkpointed: root === folder ? checkpointed : await sessionsInCheckpoints(root),
  }
}

function locate(typed: string, fetching: Fetching): Promise<Located> {
  if (existsSync(typed) && statSync(typed).isDirectory()) return inFolder(realpathSync.native(typed))
  const url = existsSync(typed) ? undefined : gitUrlIn(typed)
  if (url) return atUrl(url, fetching)
  throw new UserError(
    'not-a-repository',
    `"${displayUrl(typed)}" is neither a folder nor a git URL. Give a repository's folder, or its https or ssh URL.`,
  )
}

/** Newest first. */
export function keptSessionsIn(index: ProjectIndex, { since, until }: Period): FoundSession[] {
  const found: FoundSession[] = []
  for (const stored of newestSessions([index])) {
    const [id, updated] = [stored.root.session, Date.parse(stored.updated)]
    if (updated < since) break
    if (Date.parse(stored.root.time) > until || isReviewSession(id)) continue
    const isTrusted = readSession(index, id, { onlyTrusted: true })?.parts.length === stored.parts.length
    found.push({ id, updated, stored, checkpoints: [], isTrusted, open: () => keptSource(stored) })
  }
  return found
}

/** `typed` is what the user gave for REPO or URL. A session that reaches into the period comes whole. */
export async function sessionsAt(
  typed: string,
  period: Period,
  fetching: Fetching = {},
): Promise<Repository> {
  const { checkpointed, ...repository } = await locate(typed, fetching)
  const kept = repository.projectId ? keptSessionsIn(await openSessions(repository.projectId), period) : []
  const byId = new Map(kept.map((session) => [session.id, session]))
  for (const source of checkpointed) {
    const { id, checkpoints } = source
    const [first, updated] = [checkpoints[0]?.time ?? 0, checkpoints.at(-1)?.time ?? 0]
    const twin = byId.get(id)
    if (twin) twin.checkpoints = checkpoints
    else if (updated === 0 || (updated >= period.since && first <= period.until))
      byId.set(id, { id, updated, checkpoints, isTrusted: true, open: () => Promise.resolve(source) })
  }
  return { ...repository, sessions: [...byId.values()].toSorted((a, b) => a.updated - b.updated) }
}
