import assert from 'node:assert/strict'
import { test } from 'node:test'
import { splitLines } from '../../lib/sessions/read/lines.ts'
import { Recent } from '../../lib/sessions/read/recent.ts'
import { noneSeen, TranscriptReader } from '../../lib/sessions/read/transcript-reader.ts'
import {
  assistant,
  calls,
  CWD,
  fails,
  nested,
  read,
  record,
  returns,
  runs,
  says,
  SESSION,
  sidechain,
  sourceOf,
  transcriptOf,
  user,
} from './transcripts.ts'

test('events cite their line, whatever lies between them', async () => {
  const cutShort = JSON.stringify(says('Lost')).slice(0, -9)
  const { of, tally } = await read([
    `\ufeff${JSON.stringify(user('Fix it'))}\r`,
    '',
    { type: 'api-request-blob', message: { role: 'user', content: 'Fix it' } },
    { type: 'queue-operation', content: 'Fix it' },
    { type: 'from-the-future', message: { content: 'Fix it' } },
    cutShort,
    JSON.stringify(says('One "}{" \\')) + JSON.stringify(says('Two')),
    JSON.stringify(says('Three')) + cutShort,
    '[1]',
    says('Four', { timestamp: '2020-01-01T00:00:00.000Z' }),
  ])
  assert.deepEqual(of('setting', 'client', 'version', 'session', 'cwd', 'branch'), [
    ['claude-code', '2.1.42', SESSION, CWD, 'main'],
  ])
  assert.deepEqual(of('prompt', 'line', 'text'), [[1, 'Fix it']])
  assert.deepEqual(of('message', 'line', 'text'), [
    [7, 'One "}{" \\'],
    [7, 'Two'],
    [8, 'Three'],
    [10, 'Four'],
  ])
  assert.deepEqual(tally, { lines: 10, broken: 3, unknown: 1, repeated: 0 })
})

test('lines end at \\n alone, wherever the chunks end, and one too long keeps its number', async () => {
  const bytes = Buffer.from(`あ\u2028い\r\n\n${'x'.repeat(40)}\nlast`)
  for (const size of [1, 2, 7, 100]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    )
    const lines = []
    for await (const batch of splitLines(chunks, 20)) lines.push(...batch)
    assert.deepEqual(lines, ['あ\u2028い\r', '', '[a line too long to read]', 'last'])
  }
})

test('only what the person typed is a prompt', async () => {
  const queued = (attachment) =>
    record('attachment', { attachment: { type: 'queued_command', ...attachment } })
  const { of } = await read([
    user('Typed', { origin: { kind: 'human' } }),
    user([
      { type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>' },
      { type: 'image', source: { data: 'AAAA' } },
      { type: 'text', text: 'Like so' },
    ]),
    user('A skill’s text', { isMeta: true }),
    user(
      '<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>167</command-args>',
    ),
    user('<bash-input>git status</bash-input>'),
    user('<local-command-stdout>Done</local-command-stdout>'),
    user([{ type: 'text', text: '[Request interrupted by user]' }]),
    user('Woken', { origin: { kind: 'task-notification' } }),
    queued({ prompt: 'Mid-turn' }),
    queued({ prompt: 'Woken mid-turn', commandMode: 'task-notification' }),
    record('system', { subtype: 'compact_boundary', content: 'Compacted', parentUuid: null }),
    user('All tests passed', { isCompactSummary: true }),
    says('No response requested.', { model: '<synthetic>' }),
  ])
  assert.deepEqual(of('prompt', 'text'), ['Typed', '[image]\nLike so', 'Mid-turn'])
  assert.deepEqual(of('notice', 'cause'), [
    'client',
    'client',
    'command',
    'command',
    'client',
    'interruption',
    'wake',
    'wake',
    'compaction',
    'summary',
    'client',
  ])
  assert.deepEqual(of('notice', 'text').slice(2, 4), ['/review 167', '!git status'])
  assert.deepEqual(of('message'), [])
})

test('the records of one reply count its tokens once, as far as the last has them', async () => {
  const usage = (output_tokens) => ({
    input_tokens: 3,
    cache_read_input_tokens: 90,
    cache_creation_input_tokens: 7,
    output_tokens,
  })
  const { of } = await read([
    assistant([{ type: 'thinking', thinking: 'Hm' }], { id: 'm', usage: usage(1) }),
    assistant('As a string', { id: 'm', usage: usage(1) }),
    runs('a', 'ls', { id: 'm', usage: usage(40) }),
  ])
  assert.deepEqual(of('usage', 'input', 'cached', 'output'), [
    [100, 90, 1],
    [0, 0, 39],
  ])
  assert.deepEqual([of('reasoning', 'text'), of('message', 'text')], [['Hm'], ['As a string']])
})

test('results find their calls in any order, and either may be missing', async () => {
  const { of } = await read([
    runs('a', 'first'),
    runs('b', 'second'),
    runs('c', 'never answered'),
    returns('b', [{ type: 'text', text: 'two' }, { type: 'image' }], [{ type: 'text' }]),
    returns('a', 'one', 'one'),
    returns('z', 'stray'),
  ])
  assert.deepEqual(
    of('result').map(({ call, output }) => [call?.line, call?.command, output]),
    [
      [2, 'second', 'two\n[image]'],
      [1, 'first', 'one'],
      [undefined, undefined, 'stray'],
    ],
  )
})

test('a result tells a failure from a refusal, and whole output from cut', async () => {
  const preview = '<persisted-output>\nOutput too large. Full output saved to: /spill.txt\n\nPreview: 1'
  const cases = [
    [fails('x', 'Exit code 3\n1 failing'), ['failed', 3, false]],
    [fails('x', 'Exit code 1\n1\n\n... [900 characters truncated] ...\n\n9'), ['failed', 1, true]],
    [fails('x', "The user doesn't want to proceed with this tool use."), ['refused', undefined, false]],
    [fails('x', 'Permission to use Bash with command ls has been denied.'), ['refused', undefined, false]],
    [
      fails('x', '<tool_use_error>Sibling tool call errored</tool_use_error>'),
      ['cancelled', undefined, false],
    ],
    [returns('x', 'ok', { interrupted: true }), ['cancelled', undefined, false]],
    [returns('x', '', { returnCodeInterpretation: 'No matches found' }), ['ok', undefined, false]],
    [returns('x', 'Exit code 9 was printed'), ['ok', undefined, false]],
    [returns('x', preview), ['ok', undefined, true]],
  ]
  for (const [result, expected] of cases)
    assert.deepEqual((await read([runs('x', 'make'), result])).of('result', 'outcome', 'exitCode', 'cut'), [
      expected,
    ])
  const spilled = await read([returns('x', preview, { stdout: '1\n2\n3' })])
  assert.deepEqual(spilled.of('result', 'output', 'spilledTo'), [['1\n2\n3', '/spill.txt']])
})

test('a background task reports to the call that started it', async () => {
  const polled = (status, more = '') => `<task_id>b1</task_id>\n<status>${status}</status>${more}`
  const { of } = await read([
    runs('a', 'npm test'),
    returns('a', 'Command running in background with ID: b1. Output is being written'),
    calls('p', 'TaskOutput', { task_id: 'b1' }),
    returns('p', polled('running')),
    calls('q', 'TaskOutput', { task_id: 'b1' }),
    returns('q', polled('completed', '<exit_code>1</exit_code><output>\n1 failing\n</output>')),
    user(
      '<task-notification><task-id>b1</task-id><status>failed</status><summary>Command failed with exit code 1</summary></task-notification>',
    ),
  ])
  assert.equal(of('result', 'outcome')[0], 'running')
  assert.deepEqual(
    of('task').map(({ call, outcome, exitCode, output }) => [call.command, outcome, exitCode, output]),
    [
      ['npm test', 'running', undefined, ''],
      ['npm test', 'failed', 1, '1 failing'],
      ['npm test', 'failed', 1, ''],
    ],
  )
})

test('edits come from what the client recorded, or else from the request, and never from a failure', async () => {
  const patch = [{ oldStart: 4, newStart: 4, lines: [' a', '-b', '+c', '\\ No newline at end of file'] }]
  const edit = { file_path: 'asked', old_string: 'b', new_string: 'c\nd' }
  const changesOf = async (name, input, result) =>
    (await read([calls('x', name, input), result]))
      .of('edit')
      .map(({ path, change, hunks }) => [path, change, ...hunks.flatMap(({ lines }) => lines)].join('|'))
  const cases = [
    [
      'Edit',
      edit,
      returns('x', '', { filePath: 'f', originalFile: null, structuredPatch: patch }),
      ['f|update| a|-b|+c'],
    ],
    [
      'Write',
      {},
      returns('x', '', { type: 'create', filePath: 'f', content: 'a\nb\n', structuredPatch: [] }),
      ['f|create|+a|+b'],
    ],
    [
      'Write',
      {},
      returns('other', '', { type: 'update', filePath: 'f', structuredPatch: patch }),
      ['f|update| a|-b|+c'],
    ],
    [
      'NotebookEdit',
      {},
      returns('x', '', { notebook_path: 'n', old_source: '1', new_source: '2', error: '' }),
      ['n|update|-1|+2'],
    ],
    ['NotebookEdit', {}, returns('x', '', { notebook_path: 'n', error: 'No such cell' }), []],
    [
      'Bash',
      {},
      returns('x', '', {
        bashEditDiff: { files: [{ filePath: 'f', hunks: patch }], changedFiles: ['f', 'g'] },
      }),
      ['f|update| a|-b|+c', 'g|update'],
    ],
    ['Edit', edit, returns('x', 'Updated'), ['asked|update|-b|+c|+d']],
    [
      'MultiEdit',
      { file_path: 'asked', edits: [edit, edit] },
      returns('x', 'Applied'),
      ['asked|update|-b|+c|+d|-b|+c|+d'],
    ],
    [
      'Write',
      { file_path: 'asked', content: 'a' },
      returns('x', 'File created successfully'),
      ['asked|create|+a'],
    ],
    ['Edit', edit, fails('x', '<tool_use_error>String to replace not found</tool_use_error>'), []],
    ['Edit', edit, says('Cut short before the result'), []],
    ['ExitPlanMode', {}, returns('x', '', { filePath: 'plan.md', plan: '' }), []],
  ]
  for (const [name, input, result, expected] of cases)
    assert.deepEqual(await changesOf(name, input, result), expected)
})

const story = ({ events }) =>
  events.flatMap(({ kind, subagent = 'main', id, callId, to }) =>
    ['call', 'result', 'delegation'].includes(kind)
      ? [subagent, kind, to, id ?? callId].filter(Boolean).join(' ')
      : [],
  )
const DELEGATED = ['main call t', 'main delegation a1 t', 'a1 call n', 'a1 result n', 'main result t']

function delegating() {
  const call = calls('t', 'Task', { prompt: 'Look' })
  const inside = [
    user('Look', { ...sidechain('a1'), parentUuid: null }),
    runs('n', 'ls', sidechain('a1')),
    returns('n', 'a', undefined, sidechain('a1')),
  ]
  const file = { ...transcriptOf(inside, 'agent-a1.jsonl'), subagent: 'a1' }
  return { call, inside, file, result: returns('t', 'Seen', { agentId: 'a1' }) }
}

test('a subagent reads the same from nested records, the same file or its own, and once from two of them', async () => {
  const { call, inside, file, result } = delegating()
  const progress = inside.map((each) => nested('t', 'a1', each))
  const sources = [
    sourceOf([call, ...progress, result]),
    sourceOf([call, ...inside, result]),
    sourceOf([call, result], [file]),
    sourceOf([call, result], [{ ...file, callId: 't' }]),
    sourceOf([call, ...progress, result], [file]),
  ]
  for (const source of sources) assert.deepEqual(story(await read(source)), DELEGATED)
  assert.deepEqual((await read(sources[0])).of('call', 'transcript', 'line')[1], ['main', 3])
  assert.deepEqual((await read(sources[2])).of('call', 'transcript', 'line')[1], ['agent-a1.jsonl', 2])
})

test('a sidechain without an id is followed from the prompt that started it', async () => {
  const { call, inside } = delegating()
  const { of } = await read([call, ...inside.map((each) => ({ ...each, agentId: undefined }))])
  assert.deepEqual(of('delegation', 'to', 'callId'), [[inside[0].uuid, 't']])
  assert.deepEqual(of('result', 'subagent'), [inside[0].uuid])
})

test('a background subagent’s events fall among the main agent’s, and one that nothing names comes last', async () => {
  const main = [
    calls('t', 'Agent', {}),
    returns('t', 'Launched', { isAsync: true, agentId: 'a1' }),
    runs('before', 'ls'),
  ]
  const background = { ...transcriptOf([runs('during', 'ls')]), subagent: 'a1' }
  const unnamed = { ...transcriptOf([runs('unnamed', 'ls')]), subagent: 'a2' }
  const { of } = await read(sourceOf([...main, runs('after', 'ls')], [unnamed, background]))
  assert.deepEqual(of('call', 'id'), ['t', 'before', 'during', 'after', 'unnamed'])
  assert.deepEqual(of('result', 'outcome'), ['running'])
})

test('a fork’s copied records are given once to a reader of both sessions', async () => {
  const [parent, seen] = [[user('Shared')], noneSeen()]
  const fork = [...parent, user('Own')].map((each) => ({ ...each, sessionId: 'fork' }))
  assert.deepEqual((await read(fork)).of('prompt', 'text'), ['Shared', 'Own'])
  await read(parent, { seen })
  assert.deepEqual((await read(fork, { seen })).of('prompt', 'line', 'text'), [[2, 'Own']])
})

test('reading can begin at any line', () => {
  const reader = new TranscriptReader()
  reader.moveTo('main', 900)
  const [, message] = reader.read(JSON.stringify(says('Done')))
  assert.deepEqual([message.line, message.text], [900, 'Done'])
})

test('a reader remembers the latest entries, and only so many', () => {
  const recent = new Recent(10)
  for (let number = 1; number <= 1005; number++) recent.set(String(number), number)
  assert.deepEqual([recent.get('996'), recent.get('985'), recent.values().length], [996, undefined, 15])
})
