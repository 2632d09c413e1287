import assert from 'node:assert/strict'
import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { sessionsInCheckpoints } from '../../lib/sessions/sources/checkpoints.ts'
import { sessionInFile } from '../../lib/sessions/sources/files.ts'
import { createWorld } from '../support/world.ts'
import { calls, header, jsonl, read, returns, runs, SESSION, sidechain, typed, user } from './transcripts.ts'

test('a file is read with its subagents, from their folder or from beside it', async (t) => {
  const project = createWorld(t).project()
  const [call, inFolder] = [calls('t', 'Agent', {}), runs('in folder', 'ls', sidechain('a1'))]
  project.write(`${SESSION}/subagents/agent-a1.jsonl`, jsonl([inFolder]))
  project.write(`${SESSION}/subagents/agent-a1.meta.json`, '{"toolUseId":"t"}')
  project.write('agent-a2.jsonl', jsonl([runs('beside', 'ls', sidechain('a2'))]))
  project.write(
    'agent-a3.jsonl',
    jsonl([runs('of another session', 'ls', { ...sidechain('a3'), sessionId: 'other' })]),
  )
  const { of } = await read(await sessionInFile(project.write(`${SESSION}.jsonl`, jsonl([call]))))
  assert.deepEqual(of('call', 'id', 'subagent'), [
    ['t', undefined],
    ['in folder', 'a1'],
    ['beside', 'a2'],
  ])
  assert.deepEqual(of('delegation', 'to', 'callId'), [['a1', 't']])
})

test('gzip is known by its content, and a file cut short gives what it has', async (t) => {
  const project = createWorld(t).project()
  const packed = gzipSync(jsonl([user('First'), user('Second')]), { level: 0 })
  const prompts = async (bytes) =>
    (await read(await sessionInFile(project.write('t.jsonl', bytes)))).of('prompt', 'text')
  assert.deepEqual(await prompts(packed), ['First', 'Second'])
  assert.deepEqual(await prompts(packed.subarray(0, -30)), ['First'])
  await assert.rejects(prompts(Buffer.from('1f8b0000000000000000000000', 'hex')), /Cannot read .*t\.jsonl/)
})

function writeCopy(project, folder, { session = SESSION, day, pieces }) {
  const metadata = {
    checkpoint_id: `on-${day}`,
    session_id: session,
    created_at: `2026-01-0${day}T12:00:00+01:00`,
    agent: 'Gemini CLI',
    files_touched: ['a.go'],
  }
  project.write(join(folder, 'metadata.json'), JSON.stringify(metadata))
  project.write(join(folder, 'transcript.jsonl'), jsonl([user('The compact copy')]))
  project.write(join(folder, 'content_hash.txt'), 'sha256:wrong')
  for (const [index, records] of pieces.entries())
    project.write(
      join(folder, index === 0 ? 'full.jsonl' : `full.jsonl.00${index}`),
      jsonl(records).trimEnd(),
    )
}

const [one, call, result, two, apart] = [
  user('One'),
  runs('a', 'ls'),
  returns('a', 'a.go'),
  user('Two'),
  user('Apart'),
]

async function assertMerged(session) {
  const { of, tally } = await read(session)
  assert.deepEqual(of('prompt', 'text', 'line'), [
    ['One', 1],
    ['Two', 4],
    ['Apart', 1],
  ])
  assert.deepEqual([of('result')[0].call.command, tally.repeated, tally.broken], ['ls', 2, 0])
  assert.deepEqual(
    session.checkpoints.map(({ id }) => id),
    ['on-1', 'on-2', 'on-3'],
  )
}

test('a folder’s checkpoints are merged by session, oldest first, each record once', async (t) => {
  const project = createWorld(t).project()
  const codex = [header('codex'), typed('Early'), typed('Late')]
  writeCopy(project, 'entire/ff/01/0', { session: `2026-01-01-${SESSION}`, day: 1, pieces: [[one, call]] })
  writeCopy(project, 'entire/aa/02/2', {
    session: `2026-01-02-${SESSION}`,
    day: 2,
    pieces: [[one], [call, result], [two]],
  })
  writeCopy(project, 'entire/bb/03/11', { day: 3, pieces: [[apart]] })
  writeCopy(project, 'entire/bb/03/1', { session: 'without a transcript', day: 3, pieces: [] })
  writeCopy(project, 'entire/cc/04/0', { session: 'codex', day: 4, pieces: [codex.slice(0, 2)] })
  writeCopy(project, 'entire/cc/05/0', { session: 'codex', day: 5, pieces: [codex] })
  writeCopy(project, 'entire/dd/06/0', {
    session: 'document',
    day: 6,
    pieces: [[JSON.stringify({ messages: [{ type: 'user' }] }, null, 2)]],
  })

  const sessions = await sessionsInCheckpoints(join(project.path, 'entire'))
  assert.deepEqual(
    sessions.map(({ id }) => id),
    [SESSION, 'codex', 'document'],
  )
  await assertMerged(sessions[0])
  assert.deepEqual((await read(sessions[1])).of('prompt', 'text'), ['Early', 'Late'])
  assert.deepEqual((await read(sessions[2])).events, [])
  const split = await sessionInFile(join(project.path, 'entire/aa/02/2/full.jsonl'))
  assert.deepEqual((await read(split)).of('prompt', 'text'), ['One', 'Two'])
})

test('a repository’s checkpoints are read from the branch and from their own refs, and it is left untouched', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const commitAs = (...refs) => {
    project.git('add', '-A')
    const commit = project.git('commit-tree', '-m', 'Checkpoint', project.git('write-tree').trim()).trim()
    for (const ref of refs) project.git('update-ref', ref, commit)
  }
  writeCopy(project, 'ff/01/0', { day: 1, pieces: [[one, call]] })
  commitAs('refs/heads/entire/checkpoints/v1')
  writeCopy(project, 'aa/02/0', {
    day: 2,
    pieces: [
      [one, call],
      [result, two],
    ],
  })
  commitAs('refs/remotes/origin/entire/checkpoints/v1')
  project.git('rm', '-rfq', '.')
  writeCopy(project, '0', { day: 3, pieces: [[apart]] })
  commitAs('refs/entire/checkpoints/AV/01ARZ3NDEKTSV4RRFFQ69G5FAV')
  rmSync(join(project.path, '0'), { recursive: true })
  project.git('clone', '-q', '--mirror', '.', join(world.home, 'bare.git'))
  project.git('worktree', 'add', '-q', '--detach', join(world.home, 'linked'))

  const state = () =>
    readdirSync(project.path, { recursive: true }).map(
      (name) => `${name} ${statSync(join(project.path, name)).mtimeMs}`,
    )
  const before = state()
  for (const name of ['game', 'bare.git', 'linked']) {
    const sessions = await sessionsInCheckpoints(join(world.home, name))
    assert.equal(sessions.length, 1)
    await assertMerged(sessions[0])
  }
  assert.deepEqual(state(), before)
  assert.deepEqual(await sessionsInCheckpoints(world.project('plain').path), [])
})
