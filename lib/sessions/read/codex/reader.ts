// Codex's rollouts. The conversation is in the response items; most other events repeat it.
import type { Notice, Reply } from '../../model/events.ts'
import {
  asCount,
  asFields,
  asInteger,
  asList,
  asText,
  isFields,
  textOfContent,
  type Fields,
} from '../fields.ts'
import type { Recorder } from '../recorder.ts'
import { CodexTools } from './tools.ts'

const BOOKKEEPING = new Set<unknown>([
  'world_state',
  'token_usage_record',
  'additional_tools',
  'ghost_snapshot',
  'compaction',
])

const CAUSES: [RegExp, Notice['cause']][] = [
  [/^\s*<turn_aborted>/, 'interruption'],
  [/^\s*<user_shell_command>/, 'command'],
  [/^\s*<subagent_notification>/, 'wake'],
  [
    /^\s*(?:# AGENTS\.md instructions|<(?:\w+_(?:context|instructions)|hook_prompt|skill|\/?image)\b)/,
    'client',
  ],
]

export class CodexReader {
  private readonly recorder: Recorder
  private readonly tools: CodexTools
  private model?: string
  private reply: Reply = { id: 'reply-0' }
  private replies = 0
  /** Nothing has been said to the model since it last spoke. */
  private isReplying = false
  private tokensSoFar?: number
  private hasHeader = false

  constructor(recorder: Recorder) {
    this.recorder = recorder
    this.tools = new CodexTools(recorder)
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
        else this.tools.readEvent(payload, this.reply)
        return true
      case 'compacted':
        this.recorder.add({ kind: 'notice', cause: 'compaction', text: 'Conversation compacted' })
        if (typeof payload.message === 'string' && payload.message)
          this.recorder.add({ kind: 'notice', cause: 'summary', text: payload.message })
        return true
      default:
        return BOOKKEEPING.has(record.type)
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
      case 'tool_search_call':
      case 'web_search_call':
        this.tools.readCall(item, asText(item.name) ?? item.type.replace('_call', ''), this.currentReply())
        return true
      case 'function_call_output':
      case 'custom_tool_call_output':
      case 'tool_search_output':
        this.isReplying = false
        this.tools.readOutput(item)
        return true
      default:
        return BOOKKEEPING.has(item.type)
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

  private readInput({ role, content, internal_chat_message_metadata_passthrough: about }: Fields): void {
    this.isReplying = false
    this.recorder.updateSetting({ client: 'codex' })
    const typed: string[] = []
    const aboutBlocks = asList(asFields(about).content_item_metadata)
    for (const [index, block] of (typeof content === 'string' ? [content] : asList(content)).entries()) {
      const text = textOfContent([block])
      const author = asFields(asFields(aboutBlocks[index]).provenance).type ?? role
      const cause = CAUSES.find(([pattern]) => pattern.test(text))?.[1] ?? (author !== 'user' && 'client')
      if (cause) this.recorder.add({ kind: 'notice', cause, text })
      else typed.push(text)
    }
    if (typed.some(Boolean)) this.recorder.add({ kind: 'prompt', text: typed.join('\n') })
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
