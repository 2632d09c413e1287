import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { matchSession } from '../feed/find.ts'
import { knownSessions } from '../handoff/sessions.ts'
import { placeOf } from '../project/place.ts'
import { openAllSessions, openSessions } from '../sessions/filing.ts'
import { sessionOfRun } from '../sessions/kept/reviews.ts'
import { newestSessions, sessionsMatching, type StoredSession } from '../sessions/kept/sessions.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { projectNamed } from './chosen-projects.ts'

export function openSessionsHere(): Promise<ProjectIndex> {
  return openSessions(placeOf(process.cwd()).projectId)
}

function isNamed(index: ProjectIndex, name: string): boolean {
  const [newest] = newestSessions([index])
  return name === index.project || name === newest?.root.project
}

/** A project may have sessions and no post, or posts and no session. */
export async function openSessionsOf(name: string): Promise<ProjectIndex[]> {
  const named = (await openAllSessions()).filter((index) => isNamed(index, name))
  return named.length > 0 ? named : [await openSessions(await projectNamed(name, placeOf(process.cwd())))]
}

export function findIn(indexes: readonly ProjectIndex[], typed: string): StoredSession | undefined {
  const candidates = sessionsMatching(indexes, typed)
  const id = matchSession(
    typed,
    candidates.map(({ root }) => root.session),
  )
  return candidates.find(({ root }) => root.session === id)
}

/** A review goes by its run's id too. */
function findAnywhere(indexes: readonly ProjectIndex[], typed: string): StoredSession | undefined {
  return findIn(indexes, typed) ?? (typed ? findIn(indexes, sessionOfRun(typed)) : undefined)
}

/** By its id or the start of it, in this project first. */
export async function findKeptSession(typed: string): Promise<StoredSession> {
  const found = findIn([await openSessionsHere()], typed) ?? findAnywhere(await openAllSessions(), typed)
  if (found) return found
  throw new UserError(
    'not-found',
    `No kept session has the id "${oneLine(typed)}". "dailies sessions --all" lists them.`,
  )
}

/** One that is only kept, or only known to the hooks. It has nothing to list, and is no mistake. */
export async function findSessionWithoutPosts(typed: string): Promise<string> {
  const found = matchSession(typed, knownSessions()) ?? findIn(await openAllSessions(), typed)?.root.session
  if (found) return found
  throw new UserError(
    'not-found',
    `No session "${oneLine(typed)}" is known here. "dailies sessions" lists them, and --all looks in every project.`,
  )
}
