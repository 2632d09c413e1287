import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import type { Claim } from '../../schemas/claims.ts'
import { RULES } from '../../lib/claims/kept/cache.ts'
import { nameFor } from '../../lib/config/digest.ts'
import { FAILING, PASSING, runsTests } from '../support/claims.ts'
import { calls, ClientSession, gives, says, user } from '../support/kept.ts'
import { filesUnder, tracesOf } from '../support/machines.ts'
import { createWorld, type Project } from '../support/world.ts'

/** This event's hook does not wait for late lines. */
const keep = (session: ClientSession): Promise<void> => session.keep('UserPromptSubmit')

async function judged({ project, id }: ClientSession): Promise<string[]> {
  await project.ok(['background', 'claims'])
  const path = filesUnder(join(project.world.data, 'cache')).find((one) => basename(one) === nameFor(id))
  const { claims = [], last = [] } = path ? JSON.parse(readFileSync(path, 'utf8')) : {}
  return [...claims, ...last].map(
    ({ line, verdict, closing, evidence: { run } }: Claim) =>
      `${line} ${verdict}${closing ? ', closing' : ''}${run ? `, by ${basename(run.transcript)}:${run.line}` : ''}`,
  )
}

async function judgedAfter(session: ClientSession, ...records: object[]): Promise<string[]> {
  await keep(session.add(...records))
  return judged(session)
}

function loseKeptLines({ world }: Project, holding: string): void {
  const [ref = ''] = world.storeGit('for-each-ref', '--format=%(refname)', 'refs/sessions').split('\n')
  const [found = ''] = world.storeGit('grep', '-l', holding, ref, '--', '*.jsonl').split('\n')
  const oid = world.storeGit('rev-parse', found).trim()
  rmSync(join(world.data, 'store.git/objects', oid.slice(0, 2), oid.slice(2)))
}

test('a session is judged a part at a time, wherever the parts end', async (t) => {
  const project = createWorld(t).project()
  const session = new ClientSession(project)
  const [call, result] = runsTests(FAILING)
  await keep(session.add(user('Fix the jump'), says('Looking at the first-part files.')))
  assert.deepEqual(await judgedAfter(session, call), [])
  loseKeptLines(project, 'first-part')

  assert.deepEqual(await judgedAfter(session, result, says('All tests pass.')), [
    '5 contradicted, closing, by main:3',
  ])
  // The turn goes on, so that message did not close it.
  assert.deepEqual(await judgedAfter(session, ...runsTests(PASSING), says('All tests pass now.')), [
    '5 contradicted, by main:3',
    '8 verified, closing, by main:6',
  ])

  writeFileSync(session.path, '')
  assert.deepEqual(await judgedAfter(session, user('Again'), says('The tests pass.')), [
    '2 unverifiable, closing',
  ])
})

test('a subagent’s runs count, even when they are kept after the message', async (t) => {
  const session = new ClientSession(createWorld(t).project())
  const subagent = join(session.folder, session.id, 'subagents/agent-a1')
  session.add(user('Fix the jump'), ...runsTests(FAILING), calls('task', 'Task', { prompt: 'Fix it' }))
  const [early, late] = [runsTests(FAILING), runsTests(PASSING)].map((steps) => session.linesOf(steps))
  session.append('{"toolUseId":"task"}', `${subagent}.meta.json`).append(early, `${subagent}.jsonl`)
  assert.deepEqual(await judgedAfter(session), [])

  assert.deepEqual(await judgedAfter(session, gives('task', 'Done'), says('All tests pass.')), [
    '6 contradicted, closing, by agent-a1.jsonl:1',
  ])
  session.append(late, `${subagent}.jsonl`)
  assert.deepEqual(await judgedAfter(session), ['6 verified, closing, by agent-a1.jsonl:3'])
})

test('removing a part, a session or a project takes their claims, and accuses nobody', async (t) => {
  const world = createWorld(t, { DAILIES_NO_OPEN: '1' })
  const project = world.project()
  const [quoting, removed] = [new ClientSession(project), new ClientSession(project)]
  const post = await project.show('Cape', { session: quoting.id })
  await project.ok(['stop'])
  await keep(quoting.add(user('Fix the heron'), ...runsTests(FAILING)))
  await keep(
    quoting.add(
      ...runsTests(PASSING),
      says('All tests pass for the ocelot.'),
      calls('show', 'Bash', { command: 'dailies show a.png' }),
      gives('show', `Posted ${post.id}`),
    ),
  )
  await keep(
    removed.add(user('Fix the marmot'), ...runsTests(PASSING), says('All tests pass for the marmot.')),
  )
  assert.equal((await judgedAfter(quoting, says('All tests pass.'))).at(-1), '9 verified, closing, by main:4')
  const earlierRules = join(world.data, 'cache/findings/claims-0.0.1-1/game')
  mkdirSync(earlierRules, { recursive: true })
  writeFileSync(join(earlierRules, nameFor(quoting.id)), 'ocelot')
  assert.ok(tracesOf(world, 'ocelot').some((path) => path.includes(RULES)))

  await project.ok(['remove', post.id, '--yes'])
  assert.deepEqual(tracesOf(world, 'ocelot'), [])
  // The failed run is the last that is left, but it was not the last.
  assert.deepEqual(await judged(quoting), ['9 unverifiable, closing'])
  assert.ok(!existsSync(earlierRules))

  assert.ok(tracesOf(world, 'marmot').some((path) => path.includes(RULES)))
  await project.ok(['remove', '--session', removed.id, '--yes'])
  assert.deepEqual(tracesOf(world, 'marmot'), [])
  assert.ok(tracesOf(world, 'heron').some((path) => path.includes(RULES)))
  await project.ok(['remove', '--project', 'game', '--yes'])
  assert.deepEqual(tracesOf(world, 'heron'), [])
})
