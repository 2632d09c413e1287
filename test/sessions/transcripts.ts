// Small transcripts in the shapes that the clients write.
import { emptyTally } from '../../lib/sessions/model/events.ts'
import { readSession } from '../../lib/sessions/read/read-session.ts'

export const SESSION = '5f0c2abb-4ff8-4cb2-9998-198742a14f8f'
export const CWD = '/home/dev/game'

let made = 0
const START = Date.now() - 3_600_000
/** Each record is a millisecond later than the one made before it. */
const nextTime = () => new Date(START + ++made).toJSON()

export const record = (type, fields) => ({
  parentUuid: `uuid-${made}`,
  isSidechain: false,
  cwd: CWD,
  sessionId: SESSION,
  version: '2.1.42',
  gitBranch: 'main',
  type,
  timestamp: nextTime(),
  uuid: `uuid-${made}`,
  ...fields,
})

export const user = (content, fields) => record('user', { message: { role: 'user', content }, ...fields })

export const assistant = (content, { id = `msg_${made}`, model = 'opus', usage, ...fields } = {}) =>
  record('assistant', { message: { id, role: 'assistant', model, content, usage }, ...fields })

export const says = (text, fields) => assistant([{ type: 'text', text }], fields)
export const calls = (id, name, input, fields) => assistant([{ type: 'tool_use', id, name, input }], fields)
export const runs = (id, command, fields) => calls(id, 'Bash', { command }, fields)

export const returns = (id, content, toolUseResult, { is_error, ...fields } = {}) =>
  user([{ type: 'tool_result', tool_use_id: id, content, is_error }], { toolUseResult, ...fields })
export const fails = (id, content) => returns(id, content, `Error: ${content}`, { is_error: true })

export const nested = (parentToolUseID, agentId, message) =>
  record('progress', { parentToolUseID, data: { type: 'agent_progress', agentId, message } })
export const sidechain = (agentId) => ({ isSidechain: true, agentId })

export const rollout = (type, payload) => ({ timestamp: nextTime(), type, payload })
export const item = (type, fields) => rollout('response_item', { type, ...fields })
export const header = (id = SESSION) =>
  rollout('session_meta', { id, cwd: CWD, cli_version: '0.177.4', git: { branch: 'main' } })
export const typed = (text, role = 'user') =>
  item('message', { role, content: [{ type: 'input_text', text }] })
export const invokes = (call_id, name, input) =>
  item('function_call', { call_id, name, arguments: JSON.stringify(input) })
export const outputs = (call_id, output) => item('function_call_output', { call_id, output })
export const completed = (fields) => rollout('event_msg', { type: 'item_completed', item: fields })

const asLine = (entry) => (typeof entry === 'string' ? entry : JSON.stringify(entry))
export const jsonl = (records) => records.map((entry) => `${asLine(entry)}\n`).join('')

export const transcriptOf = (records, name = 'main') => ({
  name,
  async *lines() {
    yield records.map(asLine)
  },
})
export const sourceOf = (records, subagents = []) => ({ transcripts: [transcriptOf(records)], subagents })

/** Takes records or a source. `of(kind, ...fields)` gives those fields of each event of that kind. */
export async function read(given, options) {
  const [events, tally] = [[], emptyTally()]
  for await (const event of readSession(Array.isArray(given) ? sourceOf(given) : given, {
    tally,
    ...options,
  }))
    events.push(event)
  const of = (kind, ...fields) =>
    events
      .filter((event) => event.kind === kind)
      .map((event) =>
        fields.length > 1 ? fields.map((name) => event[name]) : fields[0] ? event[fields[0]] : event,
      )
  return { events, tally, of }
}

/** Something of every kind, from both clients. */
export function varied() {
  const usage = {
    input_tokens: 3,
    cache_read_input_tokens: 90,
    cache_creation_input_tokens: 7,
    output_tokens: 5,
  }
  const structuredPatch = [{ oldStart: 1, newStart: 1, lines: ['-a', '+b'] }]
  const tokens = { input_tokens: 9, cached_input_tokens: 2, output_tokens: 1, total_tokens: 10 }
  const patch = '*** Begin Patch\n*** Update File: a\n@@\n-a\n+b\n*** End Patch'
  return [
    user('Fix the cape'),
    assistant([{ type: 'thinking', thinking: 'Hm' }], { id: 'm1', usage }),
    calls('e', 'Edit', { file_path: `${CWD}/a`, old_string: 'a', new_string: 'b' }, { id: 'm1', usage }),
    returns('e', 'Updated', { filePath: `${CWD}/a`, structuredPatch }),
    calls('t', 'Task', { prompt: 'Look' }),
    nested('t', 'a1', runs('n', 'ls', { usage })),
    nested('t', 'a1', fails('n', 'Exit code 2')),
    returns('t', [{ type: 'text', text: 'Seen' }], { agentId: 'a1' }),
    user('Look again', { isSidechain: true, parentUuid: null }),
    runs('b', 'npm test'),
    returns('b', 'Started', {
      backgroundTaskId: 'b1',
      bashEditDiff: { files: [{ filePath: 'b', hunks: structuredPatch }] },
    }),
    user('<task-notification><task-id>b1</task-id><status>completed</status></task-notification>'),
    record('attachment', { attachment: { type: 'queued_command', prompt: 'And the hat' } }),
    record('system', { subtype: 'compact_boundary', content: 'Compacted' }),
    { type: 'cost-state', totalCostUSD: 0.5 },
    header(),
    typed('Go on'),
    invokes('p', 'shell', { command: ['apply_patch', patch], workdir: 'src' }),
    outputs('p', '{"output":"Success","metadata":{"exit_code":0}}'),
    completed({
      type: 'FileChange',
      id: 'f',
      changes: { a: { type: 'update', unified_diff: '@@ -1 +1 @@\n-a\n+b\n' } },
    }),
    completed({ type: 'CommandExecution', id: 'x', command: ['sh', '-c', 'ls'], exit_code: 0 }),
    rollout('event_msg', {
      type: 'token_count',
      info: { total_token_usage: tokens, last_token_usage: tokens },
    }),
  ]
}
