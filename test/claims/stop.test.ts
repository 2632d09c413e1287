import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { CLAIM_STEMS } from '../../lib/claims/statements/stems.ts'
import { createWorld } from '../support/world.ts'

const summary = (failed) =>
  `ℹ tests 3\nℹ suites 0\nℹ pass ${3 - failed}\nℹ fail ${failed}\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 40`

/** A Claude Code transcript that grows, and the Stop hook on it. */
function createSession(t) {
  const project = createWorld(t).project()
  const transcript = join(project.world.home, 'session.jsonl')
  let count = 0
  const write = (path, type, block, more) => {
    const timestamp = new Date(Date.now() - 60_000 + ++count).toISOString()
    const record = {
      type,
      uuid: `u${count}`,
      timestamp,
      cwd: project.path,
      message: { id: `m${count}`, content: [block] },
      ...more,
    }
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `${JSON.stringify(record)}\n`, { flag: 'a' })
  }
  const use = (name, input, content, path = transcript) => {
    const id = `call${count}`
    write(path, 'assistant', { type: 'tool_use', id, name, input })
    write(path, 'user', { type: 'tool_result', tool_use_id: id, content })
  }
  return {
    project,
    transcript,
    record: () =>
      project.record('PostToolUse', 'agent', {
        transcript_path: transcript,
        tool_name: 'Bash',
        tool_input: { command: 'npm test' },
      }),
    use,
    run: (failed, path) => use('Bash', { command: 'npm test 2>&1 | tail -8' }, summary(failed), path),
    edit: () =>
      use(
        'Edit',
        { file_path: join(project.path, 'sum.js'), old_string: 'a - b', new_string: 'a + b' },
        'Updated',
      ),
    stop: async (message, fields = {}, env = {}) => {
      const event = {
        transcript_path: transcript,
        last_assistant_message: message,
        prompt_id: 'first',
        ...fields,
      }
      const { told, output, stderr } = await project.hook('Stop', 'agent', event, { env })
      assert.equal(stderr, '')
      return { told, shown: output.systemMessage ?? '' }
    },
  }
}

const SILENT = { told: '', shown: '' }

test('a contradicted claim goes back once, with its run, and after that to the person', async (t) => {
  const { run, stop } = createSession(t)
  run(1)
  assert.deepEqual(await stop('One of the three tests still fails; the other two pass.'), SILENT)
  assert.deepEqual(await stop('All tests pass.', {}, { DAILIES_CLAIMS: 'off' }), SILENT)
  assert.match(
    (await stop('All tests pass.')).told,
    /You wrote "All tests pass\.?", but `npm test.*` failed:\n[^]*> ℹ fail 1/,
  )

  const again = await stop('All tests pass.', { prompt_id: 'second' })
  assert.deepEqual([again.told, /is contradicted: `npm test/.test(again.shown)], ['', true])
  run(2)
  assert.equal(
    (await stop('All tests pass.', { stop_hook_active: true })).told,
    '',
    'a turn is sent back once',
  )
  assert.match((await stop('All tests pass.', { stop_hook_active: true, prompt_id: 'woken' })).told, /fail 2/)
  run(0)
  assert.deepEqual(await stop('All tests pass.'), SILENT)
})

test('a stale claim is a line for the person, and goes back only when checking is strict', async (t) => {
  const { project, run, edit, stop } = createSession(t)
  run(0)
  edit()
  const { told, shown } = await stop('All tests pass, and lint is clean.')
  assert.equal(told, '')
  assert.match(shown, /^Dailies: ".*" is stale: \S*sum.js changed after `npm test.*` passed\.$/)
  project.write('../.config/dailies/config.json', '{"checkClaims": "strict"}')
  assert.match(
    (await stop('All tests pass, and lint is clean.')).told,
    /sum.js changed after[^]*no run shows that/,
  )
})

test('the deciding run is found behind pictures and much reading, and in a subagent', async (t) => {
  const { project, run, use, stop } = createSession(t)
  run(1)
  for (let count = 0; count < 3; count++) use('Read', { file_path: 'a.png' }, 'x'.repeat(2 ** 20))
  for (let count = 0; count < 40; count++) use('Read', { file_path: 'a.md' }, 'x'.repeat(10_000))
  assert.match((await stop('All tests pass.')).told, /fail 1/)
  run(2)
  run(0, join(project.world.home, 'session/subagents/agent-1.jsonl'))
  assert.deepEqual(await stop('All tests pass.', { prompt_id: 'second' }), SILENT)
})

test('what the recording hook has judged holds no secret, and a removal erases it for good', async (t) => {
  const { project, transcript, record, run, use, stop } = createSession(t)
  const bookmark = join(project.world.data, 'state/sessions/agent/claims-bookmark.json')
  run(1)
  await record()
  // Blanks the run's own lines, so that only the bookmark can tell of it.
  writeFileSync(transcript, readFileSync(transcript, 'utf8').replace('npm test', 'npm help'))
  assert.match((await stop('All tests pass.')).told, /`npm test.*` failed/)

  const token = `ghp_${'aB3'.repeat(12)}`
  use('Bash', { command: `GITHUB_TOKEN=${token} npm test` }, summary(0))
  await record()
  assert.match(readFileSync(bookmark, 'utf8'), /GITHUB_TOKEN=\[REDACTED\] npm test/)
  assert.ok(!readFileSync(bookmark, 'utf8').includes(token))

  await project.ok(['remove', (await project.show('Cape')).id, '--yes'])
  assert.ok(!existsSync(bookmark))
  await record()
  assert.ok(!existsSync(bookmark))
})

test('a bookmark is not trusted for a rewritten transcript, and holds no run from a pause', async (t) => {
  const { project, transcript, record, run, stop } = createSession(t)
  const bookmark = join(project.world.data, 'state/sessions/agent/claims-bookmark.json')
  run(1)
  await record()
  rmSync(transcript)
  run(0)
  run(0)
  assert.deepEqual(await stop('All tests pass.'), SILENT)

  const config = '../.config/dailies/config.json'
  project.write(config, '{"keepTranscripts": false}')
  // The transcript's times are a minute behind.
  utimesSync(join(project.path, config), 1, 1)
  await record()
  project.write(config, '{}')
  await record()
  assert.ok(!existsSync(bookmark))
})

test('Node starts for each word that a claim may hold, and not for other messages', async (t) => {
  const { project } = createSession(t)
  const stub = project.world.stub('node', 'echo started >&2')
  const starts = async (message) =>
    (await project.hook('Stop', 'agent', { cwd: '/tests/passing', last_assistant_message: message }))
      .stderr !== ''
  for (const stem of CLAIM_STEMS)
    for (const spelling of new Set([
      stem,
      stem.toUpperCase(),
      stem.replace(/\b\w/g, (first) => first.toUpperCase()),
    ]))
      assert.ok(await starts(`So ${spelling}.`), spelling)
  assert.ok(!(await starts('I renamed the function and updated its callers.')))
  rmSync(stub)
})
