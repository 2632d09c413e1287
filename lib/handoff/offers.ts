// Text that SessionStart prints reaches the model only if a turn follows; the user may exit, clear or resume
// instead. So there, feedback is only offered, and it counts as delivered when the first turn runs.
import { readJson, removeFile, replaceFile } from '../config/private-files.ts'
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
