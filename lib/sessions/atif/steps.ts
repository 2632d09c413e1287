// One agent's events as ATIF steps: a step for each reply, holding the results of its calls.
import type { ObservationResult, Step, ToolCall } from '../../../schemas/atif.ts'
import type { Call, Ending, FileEdit, Located, Origin, Reply, Result, SessionEvent } from '../model/events.ts'
import { countLines } from '../read/hunks.ts'

interface PlacedCall {
  step: Step
  id: string
  result?: ObservationResult
}

function timestampOf(time: string | undefined): string | undefined {
  const iso: string | null = /^\d{4}-\d\d-\d\dT/.test(time ?? '') ? new Date(time ?? '').toJSON() : null
  return iso && /^[1-9]\d{3}-/.test(iso) ? iso : undefined
}

function paragraphs(earlier: string | undefined, text: string): string {
  return earlier ? `${earlier}\n\n${text}` : text
}

function describeEnding({ outcome, exitCode, cut }: Ending): Record<string, unknown> {
  return { outcome, exit_code: exitCode, truncated: cut || undefined }
}

function describeEdit({ path, change, movedTo, hunks }: FileEdit): Record<string, unknown> {
  return { path, change, moved_to: movedTo, added: countLines(hunks, '+'), removed: countLines(hunks, '-') }
}

export class StepList {
  readonly steps: Step[] = []
  private readonly replies = new Map<string, Step>()
  /** By the client's id. A repeated id means the latest call with it. */
  private readonly calls = new Map<string, PlacedCall>()
  private readonly usedIds = new Set<string>()
  private lastResult?: ObservationResult

  add(event: SessionEvent): void {
    switch (event.kind) {
      case 'prompt':
        this.addStep('user', event.text, event)
        break
      case 'notice': {
        const step = this.addStep(event.cause === 'command' ? 'user' : 'system', event.text, event)
        step.extra = { ...step.extra, cause: event.cause }
        if (event.cause === 'summary') step.is_copied_context = true
        break
      }
      case 'message':
      case 'reasoning': {
        const [step, field] = [
          this.stepOf(event),
          event.kind === 'message' ? 'message' : 'reasoning_content',
        ] as const
        step[field] = paragraphs(step[field], event.text)
        break
      }
      case 'usage': {
        const metrics = (this.stepOf(event).metrics ??= {
          prompt_tokens: 0,
          completion_tokens: 0,
          cached_tokens: 0,
        })
        metrics.prompt_tokens += event.input
        metrics.completion_tokens += event.output
        metrics.cached_tokens += event.cached
        break
      }
      case 'call':
        this.addCall(event)
        break
      case 'result':
        this.addResult(event)
        break
      case 'edit': {
        const extra = this.lastResult?.extra
        if (extra) ((extra.edits ??= []) as unknown[]).push(describeEdit(event))
        break
      }
      case 'task': {
        const extra = event.call && this.calls.get(event.call.id)?.result?.extra
        if (extra) extra.task = describeEnding(event)
        break
      }
      default:
    }
  }

  hasCall(callId: string): boolean {
    return this.calls.has(callId)
  }

  linkSubagent(callId: string, trajectoryId: string): void {
    const call = this.calls.get(callId)
    if (call) (this.resultOf(call).subagent_trajectory_ref ??= []).push({ trajectory_id: trajectoryId })
  }

  private addStep(source: Step['source'], message: string, { time, line }: Origin): Step {
    const step = {
      step_id: this.steps.length + 1,
      timestamp: timestampOf(time),
      source,
      message,
      extra: { line },
    }
    this.steps.push(step)
    return step
  }

  private stepOf(event: Located<{ reply: Reply }>): Step {
    const step = this.replies.get(event.reply.id) ?? this.addStep('agent', '', event)
    step.model_name ??= event.reply.model
    this.replies.set(event.reply.id, step)
    return step
  }

  private addCall(call: Located<Call>): void {
    const step = this.stepOf(call)
    let id = call.id
    while (!id || this.usedIds.has(id)) id = `${id || 'call'}-${this.usedIds.size}`
    this.usedIds.add(id)
    this.calls.set(call.id, { step, id })
    const toolCall: ToolCall = { tool_call_id: id, function_name: call.tool, arguments: call.input }
    if (call.within) toolCall.extra = { within: call.within }
    ;(step.tool_calls ??= []).push(toolCall)
  }

  private resultOf(call: PlacedCall): ObservationResult {
    if (!call.result)
      (call.step.observation ??= { results: [] }).results.push((call.result = { source_call_id: call.id }))
    return call.result
  }

  private addResult(event: Located<Result>): void {
    const call = this.calls.get(event.callId)
    const answers = call && call.result?.content === undefined
    const result: ObservationResult = answers ? this.resultOf(call) : {}
    if (!answers) this.addStep('system', '', event).observation = { results: [result] }
    result.content = event.output
    result.extra = { line: event.line, ...describeEnding(event) }
    this.lastResult = result
  }
}
