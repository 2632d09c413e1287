// Which agent sessions this machine knows, where they work, and whether they live.
import { nameFor } from '../config/digest.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readJson, readText, removeFile, replaceFile, touch } from '../config/private-files.ts'
import { livenessOf, markProcess, type ProcessMark } from '../config/processes.ts'
import { inSandbox, isInsideCodex } from '../config/settings.ts'

/** How long a silent session counts as alive when its client's process cannot be seen. */
const UNSEEN_LIFETIME_MS = 12 * 3_600_000

export interface Session {
  id: string
  client?: ProcessMark
  /** Where it was last seen. */
  root: string
  projectId: string
  lane: string
  /** The worktree in which it made its posts of each project and lane. */
  postedFrom?: Record<string, string>
  startedAt: number
  seenAt: number
  endedAt?: number
  /** The session that `/clear` started in its place. */
  heir?: string
}

type Whereabouts = Pick<Session, 'root' | 'projectId' | 'lane'>

export function laneKey(projectId: string, lane: string): string {
  return `${projectId} ${lane}`
}

function folderName(id: string): string {
  return /^[\w-]{1,100}$/.test(id) ? id : nameFor(id)
}

export function sessionPath(id: string, ...parts: string[]): string {
  return statePath('sessions', folderName(id), ...parts)
}

export function readSession(id: string): Session | undefined {
  return readJson(sessionPath(id, 'session.json'))
}

function writeSession(session: Session): void {
  replaceFile(sessionPath(session.id, 'session.json'), JSON.stringify(session))
}

function clientPid(): number | undefined {
  const pid = Number(process.env.CLAUDE_PID)
  return Number.isInteger(pid) && pid > 0 && !inSandbox() && !isInsideCodex() ? pid : undefined
}

function enter(
  id: string,
  { root, projectId, lane }: Whereabouts,
  known: Partial<Session> | undefined,
): Session {
  const pid = clientPid()
  const now = Date.now()
  const client = known?.client ?? (pid === undefined ? undefined : markProcess(pid))
  if (known?.root !== root) touch(statePath('worktrees', nameFor(root), folderName(id)))
  const session = { startedAt: now, ...known, id, client, root, projectId, lane, seenAt: now }
  writeSession(session)
  return session
}

/** A resumed session starts afresh too: it has a new client, and takes its posts back. */
export function startSession(id: string, place: Whereabouts): Session {
  return enter(id, place, { postedFrom: readSession(id)?.postedFrom })
}

/** Also introduces a session whose client runs no hooks. `postingTo` is the `laneKey` of a post that it is making. */
export function seeSession(id: string, place: Whereabouts, postingTo?: string): void {
  const known = readSession(id)
  enter(
    id,
    place,
    postingTo ? { ...known, postedFrom: { ...known?.postedFrom, [postingTo]: place.root } } : known,
  )
}

export function endSession(id: string): void {
  const session = readSession(id)
  if (session) writeSession({ ...session, endedAt: Date.now() })
}

export function isAlive(session: Session | undefined): boolean {
  if (!session || session.endedAt !== undefined) return false
  const liveness = session.client ? livenessOf(session.client) : 'unknown'
  return liveness === 'unknown' ? Date.now() - session.seenAt < UNSEEN_LIFETIME_MS : liveness === 'alive'
}

/** The session that gets feedback on the posts of this one: itself, or its last heir. */
export function holderOf(id: string): string {
  const line = new Set([id])
  let holder = id
  for (let heir; (heir = readSession(holder)?.heir) && !line.has(heir); holder = heir) line.add(heir)
  return holder
}

export function bequeath(id: string, heir: string): void {
  const session = readSession(id)
  if (session) writeSession({ endedAt: Date.now(), ...session, heir })
}

/** Folder names, which for a client's ids are the ids. */
export function knownSessions(): string[] {
  return listFolder(statePath('sessions'))
}

const allSessions = (): Session[] => knownSessions().flatMap((name) => readSession(name) ?? [])
const isLaneOf = (projectIds: readonly string[], key: string): boolean =>
  projectIds.some((id) => key.startsWith(laneKey(id, '')))

/** The worktrees of a project in which a session was last seen, or has posted. */
export function rootsOf(projectIds: readonly string[]): string[] {
  return allSessions().flatMap(({ projectId, root, postedFrom = {} }) => [
    ...(projectIds.includes(projectId) ? [root] : []),
    ...Object.entries(postedFrom).flatMap(([key, from]) => (isLaneOf(projectIds, key) ? [from] : [])),
  ])
}

/** Takes a project's branches and folders out of every session. One that still works there names them again. */
export function forgetProjects(projectIds: readonly string[]): void {
  for (const session of allSessions()) {
    const isHere = projectIds.includes(session.projectId)
    const places = Object.entries(session.postedFrom ?? {})
    const kept = places.filter(([key]) => !isLaneOf(projectIds, key))
    if (isHere || kept.length < places.length)
      writeSession({
        ...session,
        ...(isHere && { lane: '', root: '' }),
        postedFrom: Object.fromEntries(kept),
      })
  }
}

/** Folder names of the sessions that have been in a worktree. For a client's ids, these are the ids. */
export function visitorsOf(root: string): string[] {
  return listFolder(statePath('worktrees', nameFor(root)))
}

/** `/clear` ends one session and starts another in the same client, and no event names both. */
function clearedPath(root: string): string {
  return statePath('cleared', String(clientPid() ?? nameFor(root)))
}

export function noteCleared(id: string, root: string): void {
  replaceFile(clearedPath(root), id)
}

export function takeCleared(root: string): string | undefined {
  const id = readText(clearedPath(root))
  return id && removeFile(clearedPath(root)) ? id : undefined
}
