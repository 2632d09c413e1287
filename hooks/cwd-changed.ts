import { makeInbox } from '../lib/handoff/inbox.ts'
import { seeSession } from '../lib/handoff/sessions.ts'
import { answerHook, type Hook } from './protocol.ts'

/** A change of folder drops the client's watch unless the paths are given again. */
export function handle({ session, place }: Hook): void {
  answerHook('CwdChanged', { watchPaths: [makeInbox(session)] })
  seeSession(session, place)
}
