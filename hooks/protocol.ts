import { printJson } from '../lib/config/output.ts'
import type { Place } from '../lib/project/place.ts'
import type { HookEvent } from '../schemas/hook-event.ts'

export interface Hook {
  event: HookEvent
  session: string
  cwd: string
  place: Place
}

/** Gives the exit status, or nothing for 0. */
export type Handler = (hook: Hook) => number | void | Promise<number | void>

interface Output {
  /** For the model. */
  additionalContext?: string
  watchPaths?: string[]
  updatedInput?: object
  permissionDecision?: 'allow'
  permissionDecisionReason?: string
}

/** `systemMessage` is for the user, and never reaches the model. */
export function answerHook(hookEventName: string, output: Output, systemMessage?: string): void {
  printJson({ hookSpecificOutput: { hookEventName, ...output }, systemMessage })
}
