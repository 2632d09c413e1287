// A model calls Codex's tools itself, or writes a script that calls them. What a script ran is only in the events.
import type { Call, Ending, FileEdit, Reply } from '../../model/events.ts'
import { asFields, asInteger, asText, isFields, parseFields, textOfContent, type Fields } from '../fields.ts'
import { Recent } from '../recent.ts'
import type { Recorder } from '../recorder.ts'
import { recordedEdits, requestedEdits } from './edits.ts'
import { endingOf, exited } from './output.ts'

const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec'])
const SCRIPT_TOOL = 'exec'
const REMEMBERED_CALLS = 500

/** A list is a program with its arguments, which are mostly a shell with the line. */
function commandIn({ cmd, command = cmd }: Fields): string | undefined {
  if (!Array.isArray(command)) return asText(command)
  const words = command.filter((word) => typeof word === 'string')
  return words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? words[2] : words.join(' ')
}

function inputOf({ action, arguments: given, input }: Fields): Fields {
  if (isFields(action)) return action
  if (typeof given === 'string') return parseFields(given) ?? { input: given }
  return isFields(given) ? given : { input }
}

function endingOfItem({ status, success, aggregated_output, stdout, stderr, exit_code }: Fields): Ending {
  const output = asText(aggregated_output) ?? (asText(stdout) ?? '') + (asText(stderr) ?? '')
  const ending = exited(output, asInteger(exit_code))
  if (status === 'declined') return { outcome: 'refused', output }
  return status === 'failed' || success === false ? { ...ending, outcome: 'failed' } : ending
}

export class CodexTools {
  private readonly recorder: Recorder
  private readonly known = new Recent<true>(REMEMBERED_CALLS)
  /** Edits wait for the result of their call. */
  private readonly applied = new Recent<FileEdit[]>(REMEMBERED_CALLS)
  private script?: string

  constructor(recorder: Recorder) {
    this.recorder = recorder
  }

  readCall(item: Fields, tool: string, reply: Reply): void {
    const input = inputOf(item)
    const id = asText(item.call_id) ?? asText(item.id) ?? ''
    const command = SHELL_TOOLS.has(tool) ? commandIn(input) : undefined
    if (tool === SCRIPT_TOOL) this.script = id
    this.known.set(id, true)
    this.recorder.addCall({ kind: 'call', reply, id, tool, input, command })
  }

  readOutput(item: Fields): void {
    const callId = asText(item.call_id) ?? ''
    const { ending, task } = endingOf(item.output)
    const call = this.recorder.openCall(callId)
    const polled = call?.tool === 'write_stdin' ? asInteger(call.input.session_id) : undefined
    this.recorder.addResult(callId, ending, polled === undefined ? task : undefined)
    if (polled !== undefined) this.recorder.addTaskReport(String(polled), ending)
    const edits =
      this.applied.take(callId) ??
      (call && ending.outcome === 'ok' ? requestedEdits(call, this.recorder.cwd) : [])
    for (const edit of edits) this.recorder.add(edit)
  }

  readEvent(event: Fields, reply: Reply): void {
    const item = event.type === 'item_completed' ? asFields(event.item) : event
    const id = asText(item.call_id) ?? asText(item.id) ?? ''
    const call = { kind: 'call', reply, id, within: this.script } as const
    if (item.type === 'CommandExecution' || item.type === 'exec_command_end') {
      const [command, task] = [commandIn(item), asText(item.process_id) ?? '']
      if (this.recorder.starterOf(task)?.id === id) this.recorder.addTaskReport(task, endingOfItem(item))
      else
        this.addScripted(
          { ...call, tool: 'exec_command', input: { cmd: command }, command },
          endingOfItem(item),
        )
    } else if (item.type === 'FileChange' || item.type === 'patch_apply_end') {
      const ending = endingOfItem(item)
      const edits = ending.outcome === 'ok' ? recordedEdits(item.changes, id) : []
      const input = { paths: Object.keys(asFields(item.changes)) }
      if (this.recorder.openCall(id)) this.applied.set(id, edits)
      else this.addScripted({ ...call, tool: 'apply_patch', input }, ending, edits)
    } else if (item.type === 'McpToolCall') {
      const tool = `mcp__${asText(item.server) ?? ''}__${asText(item.tool) ?? ''}`
      const ending = { ...endingOfItem(item), output: textOfContent(asFields(item.result).content) }
      this.addScripted({ ...call, tool, input: asFields(item.arguments) }, ending)
    }
  }

  /** The event for one of the model's own calls only repeats it. */
  private addScripted(call: Call, ending: Ending, edits: readonly FileEdit[] = []): void {
    if (this.known.get(call.id)) return
    this.known.set(call.id, true)
    this.recorder.addCall(call)
    this.recorder.addResult(call.id, ending)
    for (const edit of edits) this.recorder.add(edit)
  }
}
