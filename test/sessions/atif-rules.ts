// The rules of ATIF v1.7, written apart from the exporter, with four that the reference validator misses.
import assert from 'node:assert/strict'
import * as v from 'valibot'

const [text, count] = [
  v.pipe(
    v.string(),
    v.check((each) => each.isWellFormed()),
  ),
  v.pipe(v.number(), v.integer(), v.minValue(0)),
]
const object = v.custom((value) => typeof value === 'object' && value !== null && !Array.isArray(value))
const strict = (required, optional) =>
  v.strictObject({
    ...required,
    ...Object.fromEntries(Object.entries(optional).map(([key, schema]) => [key, v.optional(schema)])),
  })

// Content is text alone: an export has no image parts, whose files would have to exist.
const Result = strict(
  {},
  {
    source_call_id: text,
    content: text,
    subagent_trajectory_ref: v.array(strict({ trajectory_id: text }, {})),
    extra: object,
  },
)
const Step = strict(
  { step_id: count, source: v.picklist(['system', 'user', 'agent']), message: text },
  {
    timestamp: v.pipe(v.string(), v.isoTimestamp()),
    model_name: text,
    reasoning_content: text,
    tool_calls: v.array(
      strict(
        { tool_call_id: v.pipe(text, v.nonEmpty()), function_name: text, arguments: object },
        { extra: object },
      ),
    ),
    observation: strict({ results: v.array(Result) }, {}),
    metrics: strict({ prompt_tokens: count, completion_tokens: count, cached_tokens: count }, {}),
    is_copied_context: v.boolean(),
    llm_call_count: v.pipe(count, v.minValue(1)),
    extra: object,
  },
)
const Trajectory = strict(
  {
    schema_version: v.literal('ATIF-v1.7'),
    session_id: v.pipe(text, v.nonEmpty()),
    agent: strict({ name: text, version: text }, { model_name: text }),
    steps: v.pipe(v.array(Step), v.nonEmpty()),
    final_metrics: strict(
      {
        total_prompt_tokens: count,
        total_completion_tokens: count,
        total_cached_tokens: count,
        total_steps: count,
      },
      { total_cost_usd: v.number() },
    ),
  },
  { trajectory_id: text, subagent_trajectories: v.array(object), extra: object },
)

const assertUnique = (ids, what) => assert.equal(new Set(ids).size, ids.length, `${what} repeat`)
const callIdsOf = (step) => (step.tool_calls ?? []).map((call) => call.tool_call_id)
export const resultsOf = (step) => step.observation?.results ?? []

export function assertValid(trajectory) {
  const [issue] = v.safeParse(Trajectory, trajectory).issues ?? []
  assert.equal(issue && `${v.getDotPath(issue)}: ${issue.message}`, undefined)
  const { steps, final_metrics: totals, subagent_trajectories: embedded = [] } = trajectory
  const embeddedIds = embedded.map((each) => each.trajectory_id)
  assert.ok(embeddedIds.every(Boolean), 'an embedded trajectory has no id')
  assertUnique(embeddedIds, 'trajectory ids')
  assertUnique(steps.flatMap(callIdsOf), 'call ids')
  assert.equal(totals.total_steps, steps.length)
  for (const name of ['prompt_tokens', 'completion_tokens', 'cached_tokens'])
    assert.equal(
      totals[`total_${name}`],
      steps.reduce((sum, step) => sum + (step.metrics?.[name] ?? 0), 0),
    )
  for (const [index, step] of steps.entries()) {
    assert.equal(step.step_id, index + 1)
    for (const field of ['model_name', 'reasoning_content', 'tool_calls', 'metrics'])
      assert.ok(step.source === 'agent' || step[field] === undefined, `a ${step.source} step has ${field}`)
    assert.ok(
      !step.metrics || step.metrics.cached_tokens <= step.metrics.prompt_tokens,
      'more is cached than sent',
    )
    for (const { source_call_id: id, subagent_trajectory_ref: refs = [] } of resultsOf(step)) {
      assert.ok(id === undefined || callIdsOf(step).includes(id), `${id} is no call of its step`)
      for (const ref of refs) assert.ok(embeddedIds.includes(ref.trajectory_id), 'a ref points at nothing')
    }
  }
  embedded.forEach(assertValid)
}

export function editsIn({ steps, subagent_trajectories = [] }) {
  return [
    ...steps.flatMap(resultsOf).flatMap(({ extra }) => extra?.edits ?? []),
    ...subagent_trajectories.flatMap(editsIn),
  ]
}
