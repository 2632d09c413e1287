// Text that SessionStart prints reaches the model only if a turn follows; the user may exit, clear or resume
// instead. So there, feedback is only offered, and it counts as delivered when the first turn runs.
import { tolerating } from '../config/errors.ts'
import { readJson, removeFile, replaceFile } from '../config/private-files.ts'
import { currentSession } from '../config/settings.ts'
import { readInbox } from './inbox.ts'
import { sessionPath } from './sessions.ts'

export function offeredTo(session: string): Set<string> {
  return new Set(readJson<string[]>(sessionPath(session, 'offered')))
}

export function noteOffer(session: string, feedback: readonly string[]): void {
  replaceFile(sessionPath(session, 'offered'), JSON.stringify(feedback))
}

export function forgetOffer(session: string): void {
  removeFile(sessionPath(session, 'offered'))
}

const readBy = (session: string): string[] => readJson<string[]>(sessionPath(session, 'read')) ?? []

/** For a command that prints feedback and delivers none. A sandbox may let it read and not write. */
export function noteRead(feedback: readonly { id: string }[]): void {
  const session = currentSession()
  if (!session) return
  const before = readBy(session)
  const known = new Set([...before, ...feedback.map(({ id }) => id)])
  const stillOwed = readInbox(session).flatMap(({ feedback: id }) => (known.has(id) ? id : []))
  if (stillOwed.join() === before.join()) return
  tolerating(['EROFS', 'EACCES', 'EPERM'], () =>
    replaceFile(sessionPath(session, 'read'), JSON.stringify(stillOwed)),
  )
}

/** Whether the session's model may know this feedback already, though it is not delivered. */
export function hasSeen(session: string, feedback: string): boolean {
  return offeredTo(session).has(feedback) || readBy(session).includes(feedback)
}
