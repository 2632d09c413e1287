import { UserError } from '../config/errors.ts'
import type { Spending } from './call.ts'

export type AgentFailure =
  | 'agent-missing'
  | 'agent-logged-out'
  | 'agent-invalid-output'
  | 'agent-timeout'
  | 'agent-aborted'
  | 'agent-over-budget'
  | 'agent-failed'

export class AgentError extends UserError {
  declare readonly code: AgentFailure
  /** What the call had cost when it failed. The budget has counted it. */
  readonly spending: Spending | undefined

  constructor(code: AgentFailure, message: string, spending?: Spending) {
    super(code, message)
    this.spending = spending
  }
}

export function aborted(spending?: Spending): AgentError {
  return new AgentError('agent-aborted', 'The agent was interrupted.', spending)
}
