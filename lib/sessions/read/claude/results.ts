// How a tool call or a background task ended.
import type { Ending, Outcome } from '../../model/events.ts'
import { asFields, asInteger, asText, insideTag, numberIn, textOfContent, type Fields } from '../fields.ts'
import type { Recorder } from '../recorder.ts'
import { editsOf } from './edits.ts'

const REFUSED =
  /^(?:The user doesn't want to|Permission (?:to use|for this)|Claude requested permissions|PreToolUse:\S+ hook|This command requires approval)/
const CANCELLED = /^(?:<tool_use_error>(?:Sibling tool call errored|Cancelled)|\[Request interrupted)/
const IN_BACKGROUND = /^Command (?:running in|was manually) background[^\n:]{0,30} ID: (\w+)/
const CUT = /\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\./

const TASK_OUTCOMES = new Map<unknown, Outcome>([
  ['completed', 'ok'],
  ['failed', 'failed'],
  ['killed', 'cancelled'],
  ['stopped', 'cancelled'],
])

function outcomeOfError(text: string): Outcome {
  if (REFUSED.test(text)) return 'refused'
  return CANCELLED.test(text) ? 'cancelled' : 'failed'
}

function taskEnding(status: unknown, exitCode: number | undefined, output: string): Ending {
  return { outcome: exitCode ? 'failed' : (TASK_OUTCOMES.get(status) ?? 'running'), exitCode, output }
}

/** From the text that the model was given, since a subagent's results have nothing else. */
function readPolledTask(recorder: Recorder, text: string, input: Fields): void {
  const task = insideTag(text, 'task_id') ?? asText(input.task_id) ?? asText(input.bash_id)
  const exitCode = asInteger(Number(insideTag(text, 'exit_code')))
  const output = ['output', 'stdout', 'stderr'].flatMap((tag) => insideTag(text, tag)?.trim() ?? [])
  if (task) recorder.addTaskReport(task, taskEnding(insideTag(text, 'status'), exitCode, output.join('\n')))
}

export function readTaskNotification(recorder: Recorder, text: string): void {
  const task = insideTag(text, 'task-id')
  if (!task) return
  const exitCode = numberIn(insideTag(text, 'summary') ?? '', /exit code (\d+)\)?$/)
  recorder.addTaskReport(
    task,
    taskEnding(insideTag(text, 'status'), exitCode, insideTag(text, 'result') ?? ''),
  )
}

/** `recorded` is the record's `toolUseResult`: an object, a list, a string or nothing. */
export function readResult(recorder: Recorder, block: Fields, recorded: unknown): void {
  const callId = asText(block.tool_use_id) ?? ''
  const details = asFields(recorded)
  const text = textOfContent(block.content)
  const subagent = asText(details.agentId)
  if (subagent) recorder.addDelegation(subagent, callId)

  const task = details.isAsync
    ? subagent
    : (asText(details.backgroundTaskId) ?? IN_BACKGROUND.exec(text)?.[1])
  const failed = block.is_error === true || (details.notebook_path !== undefined && Boolean(details.error))
  const isPreview = text.startsWith('<persisted-output>')
  const isRun = recorder.openCall(callId)?.command !== undefined
  const ending = {
    outcome: details.interrupted ? 'cancelled' : failed ? outcomeOfError(text) : task ? 'running' : 'ok',
    output: (isPreview && asText(details.stdout)) || text,
    exitCode: failed ? numberIn(text, /^Exit code (\d+)/) : undefined,
    cut: isPreview || (isRun && CUT.test(text)),
    spilledTo: isPreview
      ? (asText(details.persistedOutputPath) ?? /saved to: (.+)/.exec(text)?.[1])
      : undefined,
  } as const
  const result = recorder.addResult(callId, ending, task)

  for (const edit of editsOf(result, details)) recorder.add(edit)
  if (!failed && (result.call?.tool === 'TaskOutput' || result.call?.tool === 'BashOutput'))
    readPolledTask(recorder, text, result.call.input)
}
