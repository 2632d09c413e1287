// Codex's rollouts. The conversation is in the response items; most other events repeat it.
import { posix } from 'node:path'
import type { Call, Notice, Reply } from '../../model/events.ts'
import {
  asCount,
  asFields,
  asInteger,
  asList,
  asText,
  isFields,
  parseFields,
  textOfContent,
  type Fields,
} from '../fields.ts'
import type { Recorder } from '../recorder.ts'
import { endingOf } from './output.ts'
import { editsInPatch } from './patch.ts'

const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec'])
const RUNS_PATCH = /^(?:cd (\S+) && )?apply_?patch\b/

const CAUSES: [RegExp, Notice['cause']][] = [
  [/^\s*<turn_aborted>/, 'interruption'],
  [/^\s*<user_shell_command>/, 'command'],
  [/^\s*<subagent_notification>/, 'wake'],
  [
    /^\s*(?:# AGENTS\.md instructions|<(?:\w+_(?:context|instructions)|hook_prompt|skill|\/?image)\b)/,
    'client',
  ],
]

/** A list is a program with its arguments, which are mostly a shell with the line. */
function commandIn({ cmd, command = cmd }: Fields): string | undefined {
  if (!Array.isArray(command)) return asText(command)
  const words = command.filter((word) => typeof word === 'string')
  return words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? words[2] : words.join(' ')
}

function inputOf(item: Fields): Fields {
  if (isFields(item.action)) return item.action
  const text = asText(item.arguments)
  return text === undefined ? { input: item.input } : (parseFields(text) ?? { input: text })
}

export class CodexReader {
  private readonly recorder: Recorder
  private model?: string
  private reply: Reply = { id: 'reply-0' }
  private replies = 0
  /** Nothing has been said to the model since it last spoke. */
  private isReplying = false
  private tokensSoFar?: number
  private hasHeader = false

  constructor(recorder: Recorder) {
    this.recorder = recorder
  }

  /** False for a record that it does not know. */
  read(record: Fields): boolean {
    // The first rollouts have bare items, after a header without a type.
    if (!isFields(record.payload)) {
      if (record.type !== undefined) return this.readItem(record)
      return 'instructions' in record ? this.readHeader(record) : record.record_type === 'state'
    }
    const { payload } = record
    switch (record.type) {
      case 'session_meta':
        return this.readHeader(payload)
      case 'response_item':
        return this.readItem(payload)
      case 'turn_context':
        this.model = asText(payload.model)
        this.recorder.updateSetting({ client: 'codex', cwd: asText(payload.cwd) })
        return true
      case 'event_msg':
        if (payload.type === 'token_count') this.countTokens(asFields(payload.info))
        return true
      case 'compacted':
        this.recorder.add({ kind: 'notice', cause: 'compaction', text: 'Conversation compacted' })
        if (asText(payload.message))
          this.recorder.add({ kind: 'notice', cause: 'summary', text: payload.message as string })
        return true
      default:
        return false
    }
  }

  /** A fork's own header is followed by a copy of its parent's. */
  private readHeader({ id, cwd, cli_version, git }: Fields): true {
    if (!this.hasHeader) {
      const [version, branch] = [asText(cli_version), asText(asFields(git).branch)]
      this.recorder.updateSetting({ client: 'codex', version, session: asText(id), cwd: asText(cwd), branch })
    }
    return (this.hasHeader = true)
  }

  private readItem(item: Fields): boolean {
    switch (item.type) {
      case 'message':
        if (item.role === 'assistant') this.addWords('message', textOfContent(item.content))
        else this.readInput(item)
        return true
      case 'reasoning':
        this.addWords('reasoning', textOfContent(item.content) || textOfContent(item.summary))
        return true
      case 'function_call':
      case 'custom_tool_call':
      case 'local_shell_call':
      case 'web_search_call':
        this.readCall(item, asText(item.name) ?? item.type.replace('_call', ''))
        return true
      case 'function_call_output':
      case 'custom_tool_call_output':
        this.readOutput(item)
        return true
      default:
        return item.type === 'ghost_snapshot' || item.type === 'compaction'
    }
  }

  /** A rollout has no id for a reply, so a run of the model's items is taken for one. */
  private currentReply(): Reply {
    if (!this.isReplying) this.reply = { id: `reply-${++this.replies}`, model: this.model }
    this.isReplying = true
    this.recorder.updateSetting({ client: 'codex' })
    return this.reply
  }

  private addWords(kind: 'message' | 'reasoning', text: string): void {
    const reply = this.currentReply()
    if (text) this.recorder.add({ kind, reply, text })
  }

  private readInput({ role, content }: Fields): void {
    this.isReplying = false
    this.recorder.updateSetting({ client: 'codex' })
    const typed: string[] = []
    for (const block of typeof content === 'string' ? [content] : asList(content)) {
      const text = textOfContent([block])
      const cause = CAUSES.find(([pattern]) => pattern.test(text))?.[1] ?? (role !== 'user' && 'client')
      if (cause) this.recorder.add({ kind: 'notice', cause, text })
      else typed.push(text)
    }
    if (typed.some(Boolean)) this.recorder.add({ kind: 'prompt', text: typed.join('\n') })
  }

  private readCall(item: Fields, tool: string): void {
    const input = inputOf(item)
    const id = asText(item.call_id) ?? asText(item.id) ?? ''
    const command = SHELL_TOOLS.has(tool) ? commandIn(input) : undefined
    this.recorder.addCall({ kind: 'call', reply: this.currentReply(), id, tool, input, command })
  }

  private readOutput(item: Fields): void {
    this.isReplying = false
    const callId = asText(item.call_id) ?? ''
    const { ending, task } = endingOf(item.output)
    const asked = this.recorder.openCall(callId)
    const polled = asked?.tool === 'write_stdin' ? asInteger(asked.input.session_id) : undefined
    this.recorder.addResult(callId, ending, polled === undefined ? task : undefined)
    if (polled !== undefined) this.recorder.addTaskReport(String(polled), ending)
    if (asked && ending.outcome === 'ok') this.readPatch(asked)
  }

  private readPatch({ id, tool, input, command = '' }: Call): void {
    const inShell = RUNS_PATCH.exec(command)
    const patch = tool === 'apply_patch' ? asText(input.input) : inShell && command
    if (!patch) return
    const folders = [this.recorder.cwd, asText(input.workdir), inShell?.[1]]
    const located = (path: string): string =>
      [...folders, path].reduce<string>(
        (base, next = '') => (posix.isAbsolute(next) ? next : posix.join(base, next)),
        '',
      )
    for (const edit of editsInPatch(patch, id))
      this.recorder.add({ ...edit, path: located(edit.path), movedTo: edit.movedTo && located(edit.movedTo) })
  }

  /** The same count is written again whenever the rate limits change. */
  private countTokens({ total_token_usage, last_token_usage }: Fields): void {
    const total = asInteger(asFields(total_token_usage).total_tokens)
    if (total === undefined || total === this.tokensSoFar) return
    this.tokensSoFar = total
    const last = asFields(last_token_usage)
    const [input, output] = [asCount(last.input_tokens), asCount(last.output_tokens)]
    const cached = Math.min(input, asCount(last.cached_input_tokens))
    if (input + output > 0) this.recorder.add({ kind: 'usage', reply: this.reply, input, cached, output })
  }
}
