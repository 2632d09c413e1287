// The part of the Agent Trajectory Interchange Format that an export uses. Its objects take no other keys.

export const ATIF_VERSION = 'ATIF-v1.7'

type Extra = Record<string, unknown>

export interface ToolCall {
  tool_call_id: string
  function_name: string
  arguments: Record<string, unknown>
  extra?: Extra
}

export interface ObservationResult {
  /** Names a call of the same step. */
  source_call_id?: string
  content?: string
  subagent_trajectory_ref?: { trajectory_id: string }[]
  extra?: Extra
}

export interface Metrics {
  prompt_tokens: number
  completion_tokens: number
  cached_tokens: number
}

export interface Step {
  step_id: number
  timestamp?: string
  source: 'system' | 'user' | 'agent'
  model_name?: string
  message: string
  reasoning_content?: string
  tool_calls?: ToolCall[]
  observation?: { results: ObservationResult[] }
  metrics?: Metrics
  is_copied_context?: boolean
  extra?: Extra
}

export interface Trajectory {
  schema_version: typeof ATIF_VERSION
  session_id: string
  trajectory_id?: string
  agent: { name: string; version: string; model_name?: string }
  steps: Step[]
  final_metrics: {
    total_prompt_tokens: number
    total_completion_tokens: number
    total_cached_tokens: number
    total_cost_usd?: number
    total_steps: number
  }
  subagent_trajectories?: Trajectory[]
  extra?: Extra
}
