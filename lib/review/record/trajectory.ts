// A run as one ATIF trajectory: a step for each call to an agent, which leads to that call's own trajectory.
import { ATIF_VERSION, type Metrics, type Step, type Trajectory } from '../../../schemas/atif.ts'
import type { Evaluation, KeptRound, ReviewEnding } from '../../../schemas/review.ts'
import type { Client } from '../../../schemas/session-records.ts'
import type { Backend, Tokens } from '../../agents/call.ts'
import { counted } from '../../config/plain-text.ts'
import { VERSION } from '../../config/version.ts'
import { anonymous } from '../../sessions/atif/export.ts'
import { buildTrajectory, totalsOf } from '../../sessions/atif/trajectory.ts'
import { readSession } from '../../sessions/read/read-session.ts'
import type { Call, CallLog } from './calls.ts'

export const CLIENT_NAMES: Record<Backend, Client> = { claude: 'claude-code', codex: 'codex' }

/** A run as a process leaves it. All of its text is redacted. */
export interface Account {
  session: string
  title: string
  started: number
  ending: ReviewEnding
  problem?: string
  rounds: KeptRound[]
  evaluation: Evaluation
}

type Unnumbered = Omit<Step, 'step_id'>

const idOf = ({ number, name }: Call): string => `${number}-${name.replaceAll(/\W+/g, '-')}`
const failureOf = ({ failure, spending }: Call): string | undefined =>
  failure ?? (spending ? undefined : 'The run was killed.')

function metricsOf({ input, cached, output }: Tokens): Metrics {
  return { prompt_tokens: input, completion_tokens: output, cached_tokens: cached }
}

/** A client counts some tokens only at its end, so the last reply is given those. */
function addLateTokens({ steps, final_metrics: totals }: Trajectory, tokens: Tokens): void {
  const last = steps.findLast(({ source }) => source === 'agent')
  if (!last) return
  const metrics = (last.metrics ??= metricsOf({ input: 0, cached: 0, output: 0 }))
  const input = Math.max(0, tokens.input - totals.total_prompt_tokens)
  metrics.prompt_tokens += input
  metrics.cached_tokens += Math.min(input, Math.max(0, tokens.cached - totals.total_cached_tokens))
  metrics.completion_tokens += Math.max(0, tokens.output - totals.total_completion_tokens)
}

async function trajectoryOfCall(
  call: Call,
  lines: string[],
  session: string,
): Promise<Trajectory | undefined> {
  const transcript = {
    name: idOf(call),
    async *lines() {
      yield lines
    },
  }
  const built = await buildTrajectory(readSession({ transcripts: [transcript], subagents: [] }), session)
  if (!built) return undefined
  const { name, round, phase, agent, spending } = call
  if (spending) addLateTokens(built, spending.tokens)
  const failure = failureOf(call)
  return {
    ...built,
    trajectory_id: idOf(call),
    agent: {
      ...built.agent,
      name: CLIENT_NAMES[agent.backend],
      model_name: built.agent.model_name ?? agent.model,
    },
    final_metrics: { ...totalsOf(built.steps), total_cost_usd: spending?.dollars },
    extra: {
      name,
      round,
      phase,
      cost_is_estimate: spending?.isEstimate,
      partial: failure !== undefined,
      failure,
    },
  }
}

function stepOfCall(call: Call, embedded: readonly Trajectory[]): Unnumbered {
  const id = idOf(call)
  const own = embedded.filter(({ trajectory_id }) => trajectory_id === id)
  const result = {
    source_call_id: id,
    content: failureOf(call) ?? 'It answered.',
    subagent_trajectory_ref: own.length > 0 ? [{ trajectory_id: id }] : undefined,
  }
  return {
    timestamp: call.started,
    source: 'agent',
    message: '',
    tool_calls: [
      { tool_call_id: id, function_name: call.phase, arguments: { name: call.name, ...call.agent } },
    ],
    observation: { results: [result] },
    metrics: call.spending && metricsOf(call.spending.tokens),
  }
}

function stepsOfRound(
  round: KeptRound | undefined,
  calls: readonly Call[],
  embedded: readonly Trajectory[],
): Unnumbered[] {
  const { findings = [], accepted, fixes, tests } = round ?? {}
  const isFixing = ({ phase }: Call): boolean => phase === 'fix' || phase === 'test'
  const steps = calls.filter((call) => !isFixing(call)).map((call) => stepOfCall(call, embedded))
  const found = counted(findings.length, 'finding')
  if (findings.length > 0)
    steps.push({ source: 'system', message: `The review has ${found}.`, extra: { findings } })
  if (accepted)
    steps.push({ source: 'user', message: `Fix ${accepted.length} of ${found}.`, extra: { accepted } })
  steps.push(...calls.filter(isFixing).map((call) => stepOfCall(call, embedded)))
  if (fixes)
    steps.push({
      source: 'system',
      message: `Tests: ${tests?.status ?? 'not run'}.`,
      extra: { fixes, tests },
    })
  return steps
}

export async function trajectoryOf(account: Account, log: CallLog, cwd: string): Promise<Trajectory> {
  const { session, title, started, ending, problem, rounds, evaluation } = account
  const embedded: Trajectory[] = []
  for (const call of log.calls) {
    const trajectory = await trajectoryOfCall(call, log.conversationOf(call), session)
    if (trajectory) embedded.push(trajectory)
  }
  const length = Math.max(rounds.length, ...log.calls.map(({ round }) => round))
  const opening: Unnumbered = { timestamp: new Date(started).toISOString(), source: 'user', message: title }
  const later = Array.from({ length }, (_, at) =>
    stepsOfRound(
      rounds[at],
      log.calls.filter(({ round }) => round === at + 1),
      embedded,
    ),
  )
  const steps = [opening, ...later.flat()].map((step, at) => Object.assign({ step_id: at + 1 }, step))
  return anonymous({
    schema_version: ATIF_VERSION,
    session_id: session,
    agent: { name: 'dailies-review', version: VERSION },
    steps,
    final_metrics: { ...totalsOf(steps), total_cost_usd: evaluation.dollars },
    subagent_trajectories: embedded.length > 0 ? embedded : undefined,
    extra: {
      cwd,
      partial: ending !== 'finished',
      ending,
      problem,
      metrics_include_subagents: true,
      evaluation,
    },
  })
}
