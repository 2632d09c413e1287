// A headless client's events as transcript records, so that a session's redaction and readers serve them too.
import type { Backend } from '../../agents/call.ts'
import { asFields, asInteger, asList, asText, type Fields } from '../../sessions/read/fields.ts'

/** Takes each event of one call in turn. */
export type Transcriber = (event: Fields) => Fields[]

export function promptRecord(prompt: string): Fields {
  return { type: 'user', message: { role: 'user', content: prompt } }
}

function fromClaude({ type, subtype, message, claude_code_version: version }: Fields): Fields[] {
  if (type === 'system' && subtype === 'init') return [{ type: 'user', version, message: { content: [] } }]
  return type === 'user' || type === 'assistant' ? [{ type, message }] : []
}

function toolCallOf(item: Fields): { name: string; input: Fields } | undefined {
  if (item.type === 'command_execution') return { name: 'shell', input: { command: item.command } }
  if (item.type === 'file_change') return { name: 'apply_patch', input: { changes: asList(item.changes) } }
  return undefined
}

function resultOf({ id, status, aggregated_output: output, exit_code: code }: Fields): Fields {
  const failed = status !== 'completed'
  const exit = failed && asInteger(code) ? `Exit code ${asInteger(code)}\n` : ''
  const result = {
    type: 'tool_result',
    tool_use_id: id,
    content: exit + (asText(output) ?? ''),
    is_error: failed,
  }
  return { type: 'user', message: { content: [result] } }
}

/** Codex does not say where a reply ends, so each tool's result begins a new one. */
function fromCodex(model: string | undefined): Transcriber {
  const begun = new Set<unknown>()
  let replies = 0
  const reply = (block: Fields): Fields => ({
    type: 'assistant',
    message: { id: `reply-${replies}`, model, content: [block] },
  })
  return (event) => {
    const [item, isOver] = [asFields(event.item), event.type === 'item.completed']
    if (isOver && item.type === 'agent_message') return [reply({ type: 'text', text: item.text })]
    if (isOver && item.type === 'reasoning') return [reply({ type: 'thinking', thinking: item.text })]
    const call = toolCallOf(item)
    if (!call) return []
    const start = begun.has(item.id) ? [] : [reply({ type: 'tool_use', id: item.id, ...call })]
    begun.add(item.id)
    if (!isOver) return start
    replies++
    return [...start, resultOf(item)]
  }
}

export function transcriberFor(backend: Backend, model: string | undefined): Transcriber {
  return backend === 'claude' ? fromClaude : fromCodex(model)
}
