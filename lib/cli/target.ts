import { LIMITS } from '../../schemas/limits.ts'
import { UserError } from '../config/errors.ts'
import { readTextInput } from '../config/input.ts'
import { inAgentShell } from '../config/settings.ts'
import { findTarget, type Target } from '../feed/find.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'

/** The post or file that the first argument names. */
export function targetOf(args: Arguments, what = 'The post'): Promise<Target> {
  return findTarget(args.required(0, what), placeOf(process.cwd()).projectId)
}

/** The arguments after the post, or standard input for "-". */
export function textOf(args: Arguments): string {
  args.required(0, 'The post')
  if (args.required(1, 'The text') !== '-') return args.positionals.slice(1).join(' ')
  return readTextInput(LIMITS.textLength * 4, 'The text')
}

export function refuseAgents(command: string): void {
  if (!inAgentShell()) return
  throw new UserError(
    'person-only',
    `"${command}" speaks for the person, and this is an agent's shell. ${['trust', 'label'].includes(command) ? 'A' : 'An agent uses "dailies reply"; a'} person runs it in their own terminal.`,
  )
}
