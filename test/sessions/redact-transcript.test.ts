import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { useDataHome } from '../../lib/config/paths.ts'
import { TranscriptRedactor } from '../../lib/sessions/redact/transcript.ts'
import { assistant, calls, gives, says, user } from '../support/kept.ts'
import { png } from '../support/world.ts'
import { seeded } from '../support/seeded.ts'

useDataHome('/nonexistent')

/** Each line with a redactor of its own, as if each fell in another part. */
function redact(...records) {
  let secretCalls = []
  return records.map((record) => {
    const redactor = new TranscriptRedactor({ secretCalls })
    const line = redactor.redactLine(JSON.stringify(record))
    secretCalls = [...redactor.secretCalls]
    return JSON.parse(line)
  })
}

const bash = (command, output = 'MARKER') => [calls('t1', 'Bash', { command }), gives('t1', output)]
const item = (payload) => ({ type: 'response_item', payload })
const event = (payload) => ({ type: 'event_msg', payload })
const hunks = [{ oldStart: 1, newStart: 1, lines: [' MARKER', '-MARKER', '+MARKER'] }]
const patch =
  '*** Begin Patch\n*** Update File: .env\n@@ MARKER\n-MARKER\n+MARKER\n*** Add File: b.txt\n+KEPT\n*** End Patch'
const file_path = '/app/.env'

const ROUTES = {
  'a Read': [
    calls('t1', 'Read', { file_path }),
    gives('t1', '1\tMARKER', { file: { filePath: file_path, content: 'MARKER' } }),
  ],
  'a Write': [{ type: 'call-started', toolUseId: 't1', input: { file_path, content: 'MARKER' } }],
  'a failed Edit': [
    calls('t1', 'MultiEdit', { file_path, edits: [{ old_string: 'MARKER', new_string: 'MARKER' }] }),
    gives('t1', 'Not found: MARKER', 'Error: not found: MARKER'),
  ],
  'a result whose call is lost': [
    gives('t1', 'ok', { filePath: file_path, originalFile: 'MARKER', structuredPatch: hunks }),
  ],
  'an attachment': [
    { attachment: { filename: file_path, snippet: 'MARKER' }, rendered: [{ content: 'MARKER' }] },
  ],
  'a copy of a request': [{ type: 'api-request-blob', message: { content: 'MARKER' } }],
  'a selection in the editor': [
    user('<ide_selection>The user selected the lines 1 to 1 from /app/.env:\nMARKER\n</ide_selection>'),
  ],
  'a nested subagent': bash('cat .env').map((message) => ({ type: 'progress', data: { message } })),
  'progress of a command': [
    ...bash('cat .env'),
    { type: 'progress', parentToolUseID: 't1', data: { output: 'MARKER' } },
  ],
  'a Grep of it': [calls('t1', 'Grep', { pattern: 'MARKER', glob: '.env*' }), gives('t1', 'MARKER')],
  'a search that meets it': bash(
    'grep -r A .',
    'a.ts:1:KEPT\n./.env:MARKER\napp/.env.local-2-MARKER\n.env-B=MARKER\n\n.env\n3:MARKER',
  ),
  'a diff': bash(
    'git diff',
    'diff --git a/.env b/.env\n--- a/.env\n+++ b/.env\n@@ -1 +1 @@ MARKER\n-MARKER\n+MARKER\ndiff --git a/b b/b\n+KEPT',
  ),
  'a diff of a command': [gives('t1', 'KEPT', { bashEditDiff: { files: [{ filePath: file_path, hunks }] } })],
  cat: bash('cd app && sudo cat "./.env.local" | head -3'),
  'a glob': bash('tail -f .env*'),
  'a script': bash(`python3 -c "print(open('.env').read())"`),
  'git show': bash('git show HEAD:.env'),
  'loading and printing': bash('set -a; . ./.env; env'),
  echo: bash('echo "A=MARKER" >>.env'),
  sed: bash("sed -i 's/a/MARKER/' .env"),
  'a here-document': bash("cat > .env <<'END'\nMARKER\nEND"),
  'a typed command': [
    user('<bash-input>cat .env</bash-input>', { uuid: 'u1' }),
    user('<bash-stdout>MARKER</bash-stdout>', { parentUuid: 'u1' }),
  ],
  'a command in Codex': [
    item({
      type: 'function_call',
      call_id: 'c1',
      arguments: JSON.stringify({ command: ['bash', '-lc', 'cat .env'] }),
    }),
    event({ type: 'exec_command_end', call_id: 'c1', stdout: 'MARKER' }),
    event({ item: { id: 'other', command: ['/bin/bash', '-lc', 'cat .env'], aggregated_output: 'MARKER' } }),
    item({
      type: 'function_call_output',
      call_id: 'c1',
      output: '{"output":"MARKER","metadata":{"exit_code":0}}',
    }),
  ],
  'a patch in Codex': [
    item({ type: 'custom_tool_call', call_id: 'c1', name: 'apply_patch', input: patch }),
    item({
      type: 'function_call',
      call_id: 'c2',
      arguments: JSON.stringify({ command: ['apply_patch', patch] }),
    }),
    event({
      item: { changes: { [file_path]: { unified_diff: '+MARKER' }, '/app/b.txt': { content: 'KEPT' } } },
    }),
    item({
      type: 'custom_tool_call_output',
      call_id: 'c1',
      output: 'Failed to find expected lines:\nMARKER',
    }),
  ],
  'a script in Codex': [
    item({
      call_id: 'c1',
      name: 'exec',
      input: `await tools.apply_patch(${JSON.stringify(patch.replace('KEPT', ''))})`,
    }),
    item({ call_id: 'c2', name: 'exec', input: 'text(await tools.exec_command({cmd:"cat .env"}))' }),
    item({ call_id: 'c2', output: [{ type: 'input_text', text: 'MARKER' }] }),
  ],
}

for (const [route, records] of Object.entries(ROUTES)) {
  test(`a secret file's content is not kept from ${route}`, () => {
    const [before, after] = [JSON.stringify(records), JSON.stringify(redact(...records))]
    assert.doesNotMatch(after, /MARKER/)
    for (const stays of [/KEPT/g, /"[tc]\d"/g]) assert.deepEqual(after.match(stays), before.match(stays))
  })
}

test('how a command ended, and the size of an edit, can still be read', () => {
  const [call, result] = redact(...bash('cat .env', 'Exit code 1\nMARKER'))
  assert.equal(call.message.content[0].input.command, 'cat .env')
  assert.equal(result.message.content[0].content, 'Exit code 1\n[REDACTED: secret file]')
  const [edit] = redact(gives('t1', 'ok', { filePath: file_path, structuredPatch: hunks }))
  assert.equal(edit.toolUseResult.structuredPatch[0].lines.map(([sign]) => sign).join(''), ' -+')
})

test('pictures, documents and signatures are dropped', () => {
  const data = png().toString('base64')
  const redacted = redact(
    gives('t1', [{ type: 'image', source: { type: 'base64', data } }], { file: { base64: data } }),
    user([{ type: 'document', source: { type: 'base64', data: 'OPAQUE' } }]),
    assistant({ type: 'thinking', thinking: 'KEPT', signature: 'OPAQUE' }),
    item({
      encrypted_content: 'OPAQUE',
      output: [{ image_url: `data:image/png;base64,${data}` }],
      result: data,
    }),
  )
  assert.doesNotMatch(JSON.stringify(redacted), /iVBOR|OPAQUE/)
  assert.equal(redacted[2].message.content[0].thinking, 'KEPT')
})

test('what holds no secret comes back the same', () => {
  const records = [
    ...bash('grep -rn process.env src', 'src/a.ts:3:const key = process.env.KEY'),
    calls('t2', 'Write', { file_path: '/app/.env.example', content: 'COLOUR=red\n' }),
    says('Put it in .env: it is ignored.\n.env: holds the settings'),
  ]
  assert.deepEqual(redact(...records), records)
})

test('any line gives one line, of JSON', () => {
  const keys = fc.constantFrom(
    'message',
    'content',
    'input',
    'id',
    'command',
    'path',
    'changes',
    'role',
    '__proto__',
  )
  const value = fc.anything({
    key: keys,
    values: [fc.string(), fc.constantFrom('.env', 'cat .env', 'user', null, 1)],
  })
  fc.assert(
    fc.property(fc.dictionary(keys, value), fc.nat(40), (record, cut) => {
      for (const line of [JSON.stringify(record), JSON.stringify(record).slice(0, cut + 1)])
        assert.equal(typeof JSON.parse(new TranscriptRedactor().redactLine(line)), 'object')
    }),
    seeded(6, 500),
  )
  const deep = `{"path":".env","a":${'['.repeat(50_000)}"MARKER"${']'.repeat(50_000)}}`
  assert.doesNotMatch(new TranscriptRedactor().redactLine(deep), /MARKER/)
})
