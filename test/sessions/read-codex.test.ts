import assert from 'node:assert/strict'
import { test } from 'node:test'
import { filesUnder, sessionInFile } from '../../lib/sessions/sources/files.ts'
import { Codex, MODELS, patch, patchText, script, shell, withCodex } from '../support/codex.ts'
import { say } from '../support/model.ts'
import { createWorld } from '../support/world.ts'
import { assertValid, editsIn } from './atif-rules.ts'
import {
  completed,
  CWD,
  header,
  invokes,
  item,
  outputs,
  read,
  rollout,
  SESSION,
  typed,
} from './transcripts.ts'

const CHANGES = [
  '*** Add File: new.txt',
  '+hello',
  '*** Update File: a.txt',
  '*** Move to: b.txt',
  '@@',
  ' one',
  '-two',
  '+2',
  '*** Delete File: c.txt',
]
const describe =
  (folder) =>
  ({ path, change, movedTo = '', hunks }) =>
    [change, path, movedTo, ...hunks.flatMap(({ lines }) => lines)].join('|').replaceAll(`${folder}/`, '')

test('a rollout gives each prompt, message and token once', async () => {
  const tokens = (total_tokens) =>
    rollout('event_msg', {
      type: 'token_count',
      info: {
        total_token_usage: { total_tokens },
        last_token_usage: { input_tokens: 9, cached_input_tokens: 4, output_tokens: 1 },
      },
    })
  const { of, tally } = await read([
    header(),
    header('the parent of this fork'),
    typed('Rules', 'developer'),
    typed('<environment_context>…</environment_context>'),
    typed('# AGENTS.md instructions for game'),
    rollout('turn_context', { model: 'gpt', cwd: CWD }),
    typed('Fix it'),
    rollout('event_msg', { type: 'user_message', message: 'Fix it' }),
    rollout('event_msg', { type: 'token_count', info: null }),
    item('reasoning', { summary: [{ type: 'summary_text', text: 'Hm' }], content: null }),
    typed('Fixed', 'assistant'),
    completed({ type: 'AgentMessage', content: [{ text: 'Fixed' }] }),
    tokens(10),
    tokens(10),
    rollout('compacted', { message: 'So far' }),
    rollout('from-the-future', {}),
  ])
  assert.deepEqual(of('setting', 'client', 'version', 'session'), [['codex', '0.177.4', SESSION]])
  assert.deepEqual(of('prompt', 'line', 'text'), [[7, 'Fix it']])
  assert.deepEqual(of('notice', 'cause'), ['client', 'client', 'client', 'compaction', 'summary'])
  const reply = { id: 'reply-1', model: 'gpt' }
  assert.deepEqual(
    [...of('reasoning', 'reply', 'text'), ...of('message', 'reply', 'text')],
    [
      [reply, 'Hm'],
      [reply, 'Fixed'],
    ],
  )
  assert.deepEqual(of('usage', 'reply', 'input', 'cached', 'output'), [[reply, 9, 4, 1]])
  assert.equal(tally.unknown, 1)
})

test('the first rollouts, whose items are bare, are read too', async () => {
  const { of, tally } = await read([
    { id: SESSION, instructions: null },
    { record_type: 'state' },
    typed('Fix it').payload,
  ])
  assert.deepEqual(
    [of('setting', 'client', 'session'), of('prompt', 'text'), tally.unknown],
    [[['codex', SESSION]], ['Fix it'], 0],
  )
})

test('each way of telling how a command ended is understood', async () => {
  const cases = [
    ['{"output":"no","metadata":{"exit_code":2}}', ['failed', 2, 'no']],
    ['Exit code: 0\nWall time: 1 seconds\nOutput:\nyes', ['ok', 0, 'yes']],
    [
      'Chunk ID: a\nWall time: 1 seconds\nProcess exited with code 3\nOutput:\nExit code: 0\nOutput:\nx',
      ['failed', 3, 'Exit code: 0\nOutput:\nx'],
    ],
    ['Wall time: 0 seconds\nOutput:\nExit code: 1\nWall time: 1 seconds\nOutput:\nno', ['failed', 1, 'no']],
    ['Script failed\nWall time 0.1 seconds\nOutput:\nno', ['failed', undefined, 'no']],
    ['exec command rejected by user', ['refused', undefined, 'exec command rejected by user']],
    ['aborted by user after 2s', ['cancelled', undefined, 'aborted by user after 2s']],
  ]
  for (const [output, expected] of cases) {
    const { of } = await read([
      invokes('a', 'shell', { command: ['bash', '-lc', 'make test'] }),
      outputs('a', output),
    ])
    assert.deepEqual(
      [of('call', 'command'), of('result', 'outcome', 'exitCode', 'output')],
      [['make test'], [expected]],
    )
  }
})

test('a command that goes on running reports to its call', async () => {
  const { of } = await read([
    invokes('a', 'exec_command', { cmd: 'make test' }),
    outputs('a', 'Chunk ID: a\nProcess running with session ID 7\nOutput:\n'),
    invokes('b', 'write_stdin', { session_id: 7 }),
    outputs('b', 'Chunk ID: b\nProcess exited with code 1\nOutput:\nFAIL'),
  ])
  assert.equal(of('result', 'outcome')[0], 'running')
  assert.deepEqual(
    of('task').map(({ call, outcome, output }) => [call.command, outcome, output]),
    [['make test', 'failed', 'FAIL']],
  )
})

test('without a record of what changed, edits come from the patch that succeeded', async () => {
  const text = patchText(...CHANGES)
  const { of } = await read([
    header(),
    item('custom_tool_call', { call_id: 'a', name: 'apply_patch', input: text }),
    outputs('a', 'apply_patch verification failed: no such lines'),
    invokes('b', 'exec_command', { cmd: `cat <<'EOF'\n${text}EOF` }),
    outputs('b', 'Exit code: 0\nOutput:\n'),
    invokes('c', 'exec_command', { cmd: `cd src && apply_patch <<'EOF'\n${text}EOF` }),
    outputs('c', 'Exit code: 0\nOutput:\nSuccess.'),
  ])
  assert.deepEqual(of('edit').map(describe(`${CWD}/src`)), [
    'create|new.txt||+hello',
    'update|a.txt|b.txt| one|-two|+2',
    'delete|c.txt|',
  ])
})

const FAILING = 'echo oops; exit 3'
const TURNS = {
  withTools: [shell(FAILING), patch(...CHANGES)],
  withScripts: [
    script(
      `await tools.exec_command(${JSON.stringify({ cmd: FAILING, yield_time_ms: 30_000 })}); await tools.apply_patch(${JSON.stringify(patchText(...CHANGES))})`,
    ),
  ],
}

for (const [way, turns] of Object.entries(TURNS)) {
  test(`the real client’s rollout has its command and its edits (${way})`, withCodex, async (t) => {
    const project = createWorld(t).project()
    project.write('a.txt', 'one\ntwo\n')
    project.write('c.txt', 'gone\n')
    const codex = await Codex.in(project, MODELS[way])
    codex.model.turns.push(...turns, say('Done'))
    const { session } = await codex.exec('Edit the files')
    const [path] = filesUnder(`${codex.home}/sessions`, 3)

    const { of, tally } = await read(await sessionInFile(path))
    assert.deepEqual(
      [tally.broken, tally.unknown, of('prompt', 'text'), of('message', 'text')],
      [0, 0, ['Edit the files'], ['Done']],
    )
    const run = of('result').filter(({ call }) => call.command === FAILING)
    assert.deepEqual(
      run.map(({ outcome, exitCode, output }) => [outcome, exitCode, output.endsWith('oops\n')]),
      [['failed', 3, true]],
    )
    assert.deepEqual(of('edit').map(describe(project.path)).toSorted(), [
      'create|new.txt||+hello',
      'delete|c.txt||-gone',
      'update|a.txt|b.txt| one|-two|+2',
    ])

    const trajectory = await project.json(['sessions', 'export', '--transcript', path])
    assertValid(trajectory)
    assert.deepEqual(
      [trajectory.agent.name, trajectory.session_id, editsIn(trajectory).length],
      ['codex', session, 3],
    )
    assert.equal(trajectory.final_metrics.total_completion_tokens, 10 * (turns.length + 1))
  })
}
