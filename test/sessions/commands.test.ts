import assert from 'node:assert/strict'
import { readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { createWorld } from '../support/world.ts'
import { assertValid } from './atif-rules.ts'
import { calls, jsonl, says, SESSION, sidechain, user } from './transcripts.ts'

async function refused(project, args, expected, options) {
  const { status, stdout, stderr } = await project.run(args, options)
  assert.deepEqual([status, stdout], [1, ''], args.join(' '))
  assert.match(stderr, expected)
}

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000)

function keep(project, sessionId, prompt, days, more = []) {
  const timestamp = daysAgo(days)
  const records = [user(prompt), ...more, says('Done')].map((each) => ({
    ...each,
    sessionId,
    timestamp,
    cwd: project.path,
  }))
  return project.record('Stop', sessionId, {
    transcript_path: project.write(`../transcripts/${sessionId}.jsonl`, jsonl(records)),
  })
}

test('kept sessions are listed, searched, labelled and exported', async (t) => {
  const world = createWorld(t)
  const [game, shop] = [world.project('game'), world.project('shop')]
  const [twin, other] = [
    `${SESSION.slice(0, 8)}-0000-4cb2-9998-198742a14f8f`,
    'c0ffee00-4ff8-4cb2-9998-198742a14f8f',
  ]
  assert.match((await game.run(['sessions'])).stderr, /^No session has been kept in this project/)
  game.write(
    `../transcripts/${SESSION}/subagents/agent-a1.jsonl`,
    jsonl([says('Looked', { ...sidechain('a1'), timestamp: daysAgo(2) })]),
  )
  const meta = game.write(`../transcripts/${SESSION}/subagents/agent-a1.meta.json`, '{"toolUseId":"t"}')
  utimesSync(meta, daysAgo(2), daysAgo(2))
  await keep(game, twin, 'Speed up the export \u001b[2J', 10)
  await keep(game, SESSION, 'Fix the cape physics', 1, [calls('t', 'Agent', {})])
  await keep(shop, other, 'Sell the cape', 0)

  const ids = async (...args) => (await game.json(['sessions', ...args])).map(({ id }) => id)
  assert.deepEqual(await ids(), [SESSION, twin])
  assert.deepEqual(await ids('--all', 'cape'), [other, SESSION])
  assert.deepEqual(await ids('PHYSICS', 'cape'), [SESSION])
  assert.deepEqual(await ids('--', 'export'), [twin])
  assert.deepEqual(await ids('--since', '7d'), [SESSION])
  assert.deepEqual(await ids('--all', '--limit', '1'), [other])
  assert.deepEqual(await ids('--limit', '0'), [])
  assert.match((await game.run(['sessions', 'hat'])).stderr, /^No session matches/)

  await refused(game, ['label', '5f0c', '--accepted'], /both start with 5f0c/)
  await refused(game, ['label', 'c0f', '--accepted'], /too short/)
  await refused(game, ['label', SESSION], /one of --accepted/)
  await refused(game, ['label', SESSION, '--accepted', '--mixed'], /one of --accepted/)
  await refused(game, ['label', SESSION, '--accepted'], /speaks for the person/, { session: SESSION })
  assert.equal((await game.json(['label', 'c0ff', '--rejected'])).session, other)
  await game.ok(['label', '5f0c2abb-4', '--accepted'])
  assert.match(await game.ok(['label', '5f0c2abb-4', '--mixed', 'Kept half']), /as mixed\. It was accepted\./)
  assert.deepEqual((await game.ok(['sessions'])).split('\n'), [
    '5f0c2abb-4ff8  24 h ago    Fix the cape physics (main, claude-code, mixed)',
    String.raw`5f0c2abb-0000  10 d ago    Speed up the export \u001b[2J (main, claude-code)`,
    '',
  ])

  world.forget('cache')
  const trajectory = await shop.json(['sessions', 'export', '5f0c2abb-4'])
  assertValid(trajectory)
  assert.deepEqual(
    [trajectory.session_id, trajectory.extra.label, trajectory.extra.label_note],
    [SESSION, 'mixed', 'Kept half'],
  )
  assert.deepEqual(trajectory.steps[1].observation.results[0].subagent_trajectory_ref, [
    { trajectory_id: 'a1' },
  ])
})

test('a file or a checkpoint is exported to stdout or to a file', async (t) => {
  const project = createWorld(t).project()
  const text = jsonl([user('Fix it \u009b'), 'half a li', says('Fixed with heliotrope-42')])
  project.write('.env', 'DB_PASSWORD=heliotrope-42')
  project.write('t.jsonl.gz', gzipSync(text))
  const { stdout, stderr } = await project.run(['sessions', 'export', '--transcript', 't.jsonl.gz'])
  const trajectory = JSON.parse(stdout)
  assertValid(trajectory)
  assert.deepEqual(
    trajectory.steps.map(({ message }) => message),
    ['Fix it \u009b', 'Fixed with [REDACTED]'],
  )
  assert.ok(!stdout.includes('\u009b'))
  assert.equal(stderr, 'Passed over 1 broken line and 0 unknown records.\n')

  project.write('checkpoint/0/full.jsonl', text)
  project.write('checkpoint/0/metadata.json', '{"session_id":"first"}')
  assert.equal(
    await project.ok(['sessions', 'export', '--transcript', 'checkpoint', '--to', 'out.json']),
    'Wrote 2 steps to out.json.\n',
  )
  assert.equal(readFileSync(join(project.path, 'out.json'), 'utf8'), stdout)

  const exportTo = (to) => ['sessions', 'export', '--transcript', 'checkpoint', '--to', to]
  const work = project.write('keep.ts', 'my work')
  await refused(project, exportTo('keep.ts'), /keep.ts: it exists and is not an earlier export/)
  assert.equal(readFileSync(work, 'utf8'), 'my work')
  project.write('empty.json', '')
  await Promise.all(['out.json', 'empty.json', '/dev/null'].map((to) => project.ok(exportTo(to))))

  project.write('checkpoint/2/full.jsonl', jsonl([user('Another')]))
  project.write('checkpoint/2/metadata.json', '{"session_id":"second"}')
  await refused(
    project,
    ['sessions', 'export', '--transcript', 'checkpoint'],
    /2 sessions\. Name one[^]*second\n {2}first/,
  )
  assert.equal(
    (await project.json(['sessions', 'export', 'seco', '--transcript', 'checkpoint'])).steps[0].message,
    'Another',
  )
})

test('bad input is refused with its cause', async (t) => {
  const project = createWorld(t).project()
  project.write('t.jsonl', jsonl([user('Fix it')]))
  project.write('picture.png')
  const cases = [
    [['export'], /Give a session's id/],
    [['export', 'abcd'], /No kept session has the id "abcd"/],
    [['export', 'abcd', 'efgh'], /takes one session/],
    [['export', 'abcd', '--transcript', 't.jsonl'], /not both/],
    [['export', '--transcript', 'missing'], /Cannot read missing/],
    [['export', '--transcript', 'picture.png'], /holds no conversation/],
    [['export', '--transcript', '.'], /holds no Entire checkpoint/],
    [['export', '--transcript', 't.jsonl', '--to', './t.jsonl'], /names the transcript itself/],
    [['export', '--transcript', 't.jsonl', '--to', 'no/such.json'], /Cannot write no\/such.json/],
    [['export', 'abcd', '--since', '2h'], /--since goes with a list/],
    [['--transcript', 't.jsonl'], /goes with "sessions export"/],
    [['--since', 'soon'], /not a time/],
  ]
  await Promise.all(cases.map(([args, expected]) => refused(project, ['sessions', ...args], expected)))
})

test('a mistyped "export" that matches no session is pointed out', async (t) => {
  const project = createWorld(t).project()
  await keep(project, SESSION, 'Ask an expert', 1)
  const suggests = async (...words) =>
    (await project.run(['sessions', ...words])).stderr.includes('Did you mean "dailies sessions export"?')
  const typed = [['exprt', 'aaaa'], ['exprot'], ['expert'], ['cape'], ['--', 'export']]
  assert.deepEqual(await Promise.all(typed.map((words) => suggests(...words))), [
    true,
    true,
    false,
    false,
    false,
  ])
})
