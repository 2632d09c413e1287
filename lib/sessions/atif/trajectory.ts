// A session's events as a trajectory, with each subagent's inside that of the agent that started it.
import { ATIF_VERSION, type Metrics, type Step, type Trajectory } from '../../../schemas/atif.ts'
import type { SessionEvent, Setting } from '../model/events.ts'
import { StepList } from './steps.ts'

interface Agent {
  id?: string
  list: StepList
  depth: number
  children: Agent[]
  /** Its parent's call. */
  callId?: string
}

type Heading = Pick<Trajectory, 'session_id' | 'agent'>

const MAX_DEPTH = 20

class Family {
  readonly root: Agent = { list: new StepList(), depth: 0, children: [] }
  private readonly subagents = new Map<string, Agent>()

  /** The first mention of a subagent decides its parent. */
  member(id: string | undefined, callId?: string): Agent {
    if (!id) return this.root
    const known = this.subagents.get(id)
    if (known) return known
    const called = ({ list, depth }: Agent): boolean =>
      callId !== undefined && depth < MAX_DEPTH && list.hasCall(callId)
    const parent = [this.root, ...this.subagents.values()].find(called) ?? this.root
    const agent = { id, list: new StepList(), depth: parent.depth + 1, children: [], callId }
    parent.children.push(agent)
    this.subagents.set(id, agent)
    return agent
  }
}

function hasSteps({ list }: Agent): boolean {
  return list.steps.length > 0
}

export function totalsOf(steps: readonly Step[]): Trajectory['final_metrics'] {
  const total = (name: keyof Metrics): number =>
    steps.reduce((sum, step) => sum + (step.metrics?.[name] ?? 0), 0)
  return {
    total_prompt_tokens: total('prompt_tokens'),
    total_completion_tokens: total('completion_tokens'),
    total_cached_tokens: total('cached_tokens'),
    total_steps: steps.length,
  }
}

function trajectoryOf({ id, list, children }: Agent, heading: Heading): Trajectory {
  const recorded = children.filter(hasSteps)
  for (const child of recorded)
    if (child.id && child.callId !== undefined) list.linkSubagent(child.callId, child.id)
  const { steps } = list
  return {
    schema_version: ATIF_VERSION,
    session_id: heading.session_id,
    trajectory_id: id,
    agent: { ...heading.agent, model_name: steps.find((step) => step.model_name)?.model_name },
    steps,
    final_metrics: totalsOf(steps),
    subagent_trajectories:
      recorded.length > 0 ? recorded.map((child) => trajectoryOf(child, heading)) : undefined,
  }
}

/** A subagent's file, read by itself, has no main agent. */
function withTop(root: Agent): Agent | undefined {
  if (hasSteps(root)) return root
  const [first, ...others] = root.children.filter(hasSteps)
  return first && { ...first, children: [...first.children, ...others] }
}

/** Undefined when there is no conversation. `unnamed` is the id for a session that records none. */
export async function buildTrajectory(
  events: AsyncIterable<SessionEvent>,
  unnamed: string,
): Promise<Trajectory | undefined> {
  const family = new Family()
  let setting: Setting | undefined
  let dollars: number | undefined
  for await (const event of events) {
    if (event.kind === 'setting') setting = event
    else if (event.kind === 'cost') dollars = event.dollars
    else if (event.kind === 'delegation') family.member(event.to, event.callId)
    else family.member(event.subagent).list.add(event)
  }
  const top = withTop(family.root)
  if (!top) return undefined
  const agent = { name: setting?.client ?? 'unknown', version: setting?.version ?? 'unknown' }
  const trajectory = trajectoryOf(top, { session_id: setting?.session || unnamed, agent })
  trajectory.final_metrics.total_cost_usd = dollars
  trajectory.extra = { cwd: setting?.cwd }
  return trajectory
}
