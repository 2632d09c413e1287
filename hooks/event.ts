import * as v from 'valibot'
import { messageOf, UserError } from '../lib/config/errors.ts'
import { readInput } from '../lib/config/input.ts'
import { oneLine } from '../lib/config/plain-text.ts'
import { hooksAreOff, placeOf } from '../lib/project/place.ts'
import { HookEvent } from '../schemas/hook-event.ts'
import { LIMITS } from '../schemas/limits.ts'
import type { Hook } from './protocol.ts'

/** These have something to do even where hooks are off. */
const ALWAYS_RUN = ['session-start', 'record']

function readEvent(): HookEvent {
  const text = readInput(LIMITS.hookEventBytes, 'The hook event')
  let cause: string
  try {
    const result = v.safeParse(HookEvent, JSON.parse(text), { abortEarly: true })
    if (result.success) return result.output
    const field = v.getDotPath(result.issues[0])
    cause = field ? `its ${field} is missing or of the wrong type` : 'it is not a JSON object'
  } catch (error) {
    cause = text.trim() ? `it is not JSON (${oneLine(messageOf(error))})` : 'it is empty'
  }
  throw new UserError(
    'bad-event',
    `The hook event is malformed: ${cause}. Pass the client's event on standard input.`,
  )
}

/** From standard input. Undefined where this hook is off. */
export function readHook(name: string): Hook | undefined {
  const event = readEvent()
  const cwd = event.new_cwd ?? event.cwd ?? process.cwd()
  const place = placeOf(cwd)
  const isOff = !ALWAYS_RUN.includes(name) && hooksAreOff(place)
  return isOff ? undefined : { event, session: event.session_id, cwd, place }
}
