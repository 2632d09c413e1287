// Claude Code's records, from those with subagents in the same file to those with a file for each.
import type { Reply, Tokens } from '../../model/events.ts'
import { asCount, asFields, asList, asText, isFields, textOfContent, type Fields } from '../fields.ts'
import { Recent } from '../recent.ts'
import type { Recorder } from '../recorder.ts'
import { readResult, readTaskNotification } from './results.ts'
import { promptOrNotice } from './user-text.ts'

/** Some of these repeat the conversation, and none adds to it. */
const BOOKKEEPING =
  /^(?:api-request|file-history-|(?:queue-operation|last-prompt|tools-used|call-started|atis-latch|summary|pr-link|custom-title|ai-title|agent-name|permission-mode|mode|tag)$)/

const NO_TOKENS: Tokens = { input: 0, cached: 0, output: 0 }
const OPEN_REPLIES = 1000

export class ClaudeReader {
  private readonly recorder: Recorder
  private readonly readElsewhere: ReadonlySet<string>
  private readonly counted = new Recent<Tokens>(OPEN_REPLIES)
  /** The subagent of each of the latest sidechain records, by its uuid. */
  private readonly sidechains = new Recent<string>(OPEN_REPLIES)

  constructor(recorder: Recorder, readElsewhere: ReadonlySet<string>) {
    this.recorder = recorder
    this.readElsewhere = readElsewhere
  }

  /** False for a record that it does not know. */
  read(record: Fields): boolean {
    switch (record.type) {
      case 'user':
      case 'assistant':
        return this.readTurn(record)
      case 'progress':
        this.readProgress(record)
        return true
      case 'attachment':
        this.readAttachment(asFields(record.attachment))
        return true
      case 'system':
        this.readSystem(record)
        return true
      case 'cost-state':
        if (Number.isFinite(record.totalCostUSD))
          this.recorder.add({ kind: 'cost', dollars: record.totalCostUSD as number })
        return true
      default:
        return BOOKKEEPING.test(asText(record.type) ?? '')
    }
  }

  private readTurn(record: Fields): boolean {
    if (!isFields(record.message)) return false
    if (record.isSidechain === true) this.recorder.origin.subagent ??= this.sidechainOf(record)
    this.recorder.updateSetting({
      client: 'claude-code',
      version: asText(record.version),
      session: asText(record.sessionId),
      cwd: asText(record.cwd),
      branch: asText(record.gitBranch),
    })
    this.readMessage(record)
    return true
  }

  /** Early versions give a subagent no id: it is a chain of records that starts with a call's prompt. */
  private sidechainOf({ agentId, uuid, parentUuid, message }: Fields): string {
    const known = asText(agentId) ?? this.sidechains.get(asText(parentUuid) ?? '')
    const subagent = known ?? asText(uuid) ?? 'sidechain'
    if (typeof uuid === 'string') this.sidechains.set(uuid, subagent)
    if (!parentUuid) {
      const brief = textOfContent(asFields(message).content)
      const call = this.recorder.openCalls().find(({ input }) => input.prompt === brief)
      if (call) this.recorder.addDelegation(subagent, call.id)
    }
    return subagent
  }

  private readProgress({ data, parentToolUseID }: Fields): void {
    const { type, agentId, message } = asFields(data)
    if (type !== 'agent_progress') return
    const callId = asText(parentToolUseID)
    const subagent = asText(agentId) ?? callId ?? 'sidechain'
    this.recorder.addDelegation(subagent, callId)
    if (this.readElsewhere.has(subagent)) return
    this.recorder.origin.subagent = subagent
    this.readMessage(asFields(message))
  }

  /** A prompt or a wake that arrives in the middle of a turn. */
  private readAttachment(attachment: Fields): void {
    if (attachment.type === 'queued_command') this.readUserContent(attachment.prompt, attachment)
  }

  private readSystem({ subtype, content, hookAdditionalContext }: Fields): void {
    const text = asText(content) ?? ''
    // The agent had ended its turn, and a Stop hook sent it back.
    const feedback = subtype === 'stop_hook_summary' ? asList(hookAdditionalContext).join('\n') : ''
    if (feedback) this.recorder.add({ kind: 'notice', cause: 'client', text: feedback })
    if (subtype === 'compact_boundary') this.recorder.add({ kind: 'notice', cause: 'compaction', text })
    if (subtype === 'local_command') this.recorder.add(promptOrNotice(text, { isMeta: true }))
  }

  private readMessage(record: Fields): void {
    const message = asFields(record.message)
    if (record.type === 'user') this.readUserContent(message.content, record)
    if (record.type !== 'assistant') return
    if (message.model === '<synthetic>')
      this.recorder.add({ kind: 'notice', cause: 'client', text: textOfContent(message.content) })
    else this.readReply(message, asText(message.id) ?? asText(record.uuid) ?? `${this.recorder.origin.line}`)
  }

  private readUserContent(content: unknown, record: Fields): void {
    const typed: string[] = []
    let details = record.toolUseResult
    for (const block of typeof content === 'string' ? [content] : asList(content)) {
      if (isFields(block) && block.type === 'tool_result') {
        readResult(this.recorder, block, details)
        // A record has the details of one result only.
        details = undefined
        continue
      }
      const words = promptOrNotice(textOfContent([block]), record)
      if (words.kind === 'prompt') typed.push(words.text)
      else if (this.recorder.add(words).cause === 'wake') readTaskNotification(this.recorder, words.text)
    }
    if (typed.some(Boolean)) this.recorder.add({ kind: 'prompt', text: typed.join('\n') })
  }

  private readReply({ content, model, usage }: Fields, id: string): void {
    const reply = { id, model: asText(model) }
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : asList(content)
    for (const block of blocks) this.readBlock(asFields(block), reply)
    this.countTokens(asFields(usage), reply)
  }

  private readBlock(block: Fields, reply: Reply): void {
    if (block.type === 'tool_use') {
      const [tool, input] = [asText(block.name) ?? '', asFields(block.input)]
      const command = tool === 'Bash' || tool === 'PowerShell' ? asText(input.command) : undefined
      this.recorder.addCall({ kind: 'call', reply, id: asText(block.id) ?? '', tool, input, command })
      return
    }
    const kind = block.type === 'thinking' ? 'reasoning' : 'message'
    const text = asText(kind === 'reasoning' ? block.thinking : block.text)
    if (text) this.recorder.add({ kind, reply, text })
  }

  /** Each record of a reply repeats its usage, and a later one may have counted further. */
  private countTokens(usage: Fields, reply: Reply): void {
    const before = this.counted.get(reply.id) ?? NO_TOKENS
    const cacheReads = asCount(usage.cache_read_input_tokens)
    const allInput = asCount(usage.input_tokens) + asCount(usage.cache_creation_input_tokens) + cacheReads
    const input = Math.max(0, allInput - before.input)
    const cached = Math.min(input, Math.max(0, cacheReads - before.cached))
    const output = Math.max(0, asCount(usage.output_tokens) - before.output)
    if (input + output === 0) return
    this.counted.set(reply.id, {
      input: before.input + input,
      cached: before.cached + cached,
      output: before.output + output,
    })
    this.recorder.add({ kind: 'usage', reply, input, cached, output })
  }
}
