import * as v from 'valibot'
import { messageOf, UserError } from '../lib/config/errors.ts'
import { explain } from '../lib/config/explain.ts'
import { readInput } from '../lib/config/input.ts'
import { log } from '../lib/config/log.ts'
import { printError, printJson } from '../lib/config/output.ts'
import { oneLine } from '../lib/config/plain-text.ts'
import { hooksAreOff, placeOf } from '../lib/project/place.ts'
import { HookEvent } from '../schemas/hook-event.ts'
import { LIMITS } from '../schemas/limits.ts'
import type { Handler } from './protocol.ts'

const HANDLERS: Record<string, () => Promise<{ handle: Handler }>> = {
  'session-start': () => import('./session-start.ts'),
  'late-start': () => import('./late-start.ts'),
  'pre-tool-use': () => import('./pre-tool-use.ts'),
  'user-prompt-submit': () => import('./user-prompt-submit.ts'),
  'before-wait': () => import('./before-wait.ts'),
  'post-tool-use': () => import('./post-tool-use.ts'),
  stop: () => import('./stop.ts'),
  'session-end': () => import('./session-end.ts'),
  'file-changed': () => import('./file-changed.ts'),
  record: () => import('./record.ts'),
  'cwd-changed': () => import('./cwd-changed.ts'),
}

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

/** Whatever goes wrong, the agent goes on: the only status besides 0 is the wake's. */
export async function runHook(name: string): Promise<number> {
  const load = Object.hasOwn(HANDLERS, name) && HANDLERS[name]
  if (!load)
    throw new UserError('usage', `There is no hook "${oneLine(name)}". "dailies hook --help" lists them.`)
  try {
    const event = readEvent()
    const cwd = event.new_cwd ?? event.cwd ?? process.cwd()
    const place = placeOf(cwd)
    // These two have something to do even then.
    if (!['session-start', 'record'].includes(name) && hooksAreOff(place)) return 0
    return (await (await load()).handle({ event, session: event.session_id, cwd, place })) ?? 0
  } catch (error) {
    log(`hook ${name}`, error)
    const words = explain(error)
    printError(`dailies: ${words ?? messageOf(error)}`)
    if (words && !(error instanceof UserError) && name === 'session-start')
      printJson({ systemMessage: `Dailies: ${words}` })
    return 0
  }
}
