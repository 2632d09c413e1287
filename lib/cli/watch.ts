import { print, printJson } from '../config/output.ts'
import { currentSession } from '../config/settings.ts'
import { matchSession } from '../feed/find.ts'
import { knownSessions, seeSession } from '../handoff/sessions.ts'
import { liveWaiters } from '../handoff/waiters.ts'
import { waitForFeedback } from '../handoff/waiting.ts'
import { composeMessage } from '../handoff/wording.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { feedbackJson } from './json-views.ts'
import { timeoutOf } from './timeout.ts'

/** The client keeps 30,000 characters of a command's output. */
const ROOM = 29_000
const CLIENT_ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/

/** Only a client's own ids are completed: a name that a script chose may belong to a session that is yet to start. */
function sessionMeant(typed: string | undefined): string | undefined {
  if (typed === undefined) return currentSession()
  return (
    matchSession(
      typed,
      knownSessions().filter((id) => id === typed || CLIENT_ID.test(id)),
    ) ?? typed
  )
}

export async function run(args: Arguments): Promise<void> {
  const session = sessionMeant(args.get('session'))
  if (!session) throw args.misuse('watch needs a session. Give --session, or set DAILIES_SESSION')
  const timeoutMs = timeoutOf(args)
  const json = args.has('json')
  const printNothing = (why: object, words: string): void =>
    json ? printJson({ session, feedback: [], ...why }) : print(words)

  if (liveWaiters(session).some(({ post }) => post === undefined)) {
    return printNothing(
      { alreadyWatching: true },
      'Another `dailies watch` is already running for this session.',
    )
  }
  if (session === currentSession()) seeSession(session, placeOf(process.cwd()))
  const arrived = await waitForFeedback(session, timeoutMs, (owed) => {
    if (json) {
      printJson({
        session,
        feedback: owed.flatMap(({ thread, feedback }) => feedback.map((one) => feedbackJson(thread, one))),
      })
      return owed
    }
    const { text, parcels } = composeMessage(owed, ROOM)
    print(text)
    return parcels
  })
  if (!arrived) printNothing({ timedOut: true }, 'Timed out with no feedback.')
}
