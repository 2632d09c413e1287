import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { calls, ClientSession, everythingIn, gives, partsIn, says, user } from '../support/kept.ts'
import { assertWhole } from '../support/machines.ts'
import { createWorld, Project, until } from '../support/world.ts'

const sweep = (project, ...flags) => project.json(['devlog', 'sweep', ...flags])
const textOf = (path) => readFileSync(path, 'utf8')
const sessionsIn = (world, projectId) =>
  [
    ...new Set(partsIn(world).flatMap(({ project, session }) => (project === projectId ? [session] : []))),
  ].toSorted()

test('each keep stores the new whole lines once, with those of subagents', async (t) => {
  const project = createWorld(t).project()
  const session = new ClientSession(project).add(user('Fix the cape'), says('On it'))
  await session.keep('UserPromptSubmit')
  const [whole, next] = [textOf(session.path), session.linesOf([says('Done ✓')])]
  session.append(next.slice(0, 30))
  await session.keep()
  assert.equal(session.kept(), whole)

  const subagent = join(session.folder, session.id, 'subagents/agent-1')
  session.append(next.slice(30)).append(session.linesOf([says('Helping')]), `${subagent}.jsonl`)
  session.append('{\n"toolUseId":"t1"}', `${subagent}.meta.json`)
  await Promise.all(['Stop', 'SubagentStop', 'SessionEnd'].map((event) => session.keep(event)))
  assert.deepEqual(
    ['main', 'subagents/agent-1.jsonl', 'subagents/agent-1.meta.json'].map((file) => session.kept(file)),
    [whole + next, textOf(`${subagent}.jsonl`), '{"toolUseId":"t1"}\n'],
  )
  assert.equal(partsIn(project.world).length, 4)
  assert.match(await project.ok(['status']), /Kept: +1 session \(1\.\d KB\), 0 edits/)
})

test('a file that was replaced or shortened is kept anew, and losing the state folder repeats nothing', async (t) => {
  const project = createWorld(t).project()
  const session = new ClientSession(project).add(user('First'), says('Second'))
  await session.keep()
  for (const change of [(text) => text.replace('First', 'Other'), (text) => `${text.split('\n')[0]}\n`]) {
    writeFileSync(session.path, change(textOf(session.path)))
    await session.keep()
    assert.equal(session.kept(), textOf(session.path))
  }
  project.world.forget('state', 'cache')
  await session.append(session.linesOf([says('Without a break')]).trim()).keep()
  assert.equal(session.kept(), `${textOf(session.path)}\n`)
  await session.append('\n').add(says('Later')).keep()
  assert.equal(session.kept(), textOf(session.path))
})

test('a kill in the middle leaves no gap and no repeat, and no blob is over 8 MiB', async (t) => {
  const project = createWorld(t).project()
  const session = new ClientSession(project)
  for (let turn = 0; turn < 10; turn++)
    session.add(user(`Turn ${turn}`), says(randomBytes(140_000).toString('hex')))
  const { child, done } = project.start(['devlog', 'sweep'])
  await until(() => existsSync(join(project.world.data, 'store.git/refs/sessions')))
  child.kill('SIGKILL')
  await done
  await Promise.all([sweep(project), session.keep()])
  assert.ok(session.kept() === textOf(session.path))

  await session.add(says(randomBytes(9 * 2 ** 20).toString('base64')), says('After it')).keep()
  assert.match(session.kept().slice(-1000), /… \[cut\]".*\n.*After it/)
  assert.ok(partsIn(project.world).every(({ size }) => size < 8 * 2 ** 20))
  assertWhole(project.world)
})

test('nothing of an edited .env is stored, though its result comes in a later part', async (t) => {
  const project = createWorld(t).project()
  const password = ['MARKER', 7731].join('-')
  await project.edit('s1', '.env', `COLOUR=MARKER\nDB_PASSWORD=${password}\nNODE_ENV=development\n`)
  const session = new ClientSession(project, 's1').add(user(`Try ${password} in development`))
  await session.add(calls('t1', 'Bash', { command: 'cat .env' })).keep()
  await session.add(gives('t1', 'COLOUR=MARKER')).keep()
  assert.doesNotMatch(everythingIn(project.world), /MARKER/)
  assert.match(session.kept(), /Try \[REDACTED\] in development[^]*"tool_use_id":"t1"/)
})

test('a sweep goes by the recorded folder, so projects never cross', async (t) => {
  const world = createWorld(t)
  const [app, ...others] = ['app', 'app-secret', 'app/secret', 'a/web', 'b/web'].map((name) =>
    world.project(name),
  )
  const branch = app.worktree('game-12-cape')
  app.write('src/a.txt', '')
  new ClientSession(app, 'app-1', join(app.path, 'src')).add(user('Hello'))
  new ClientSession(branch, 'app-2').add(user('Hello', { gitBranch: 'game-12-cape' }))
  new ClientSession(app, 'app-3', join(app.path, '.claude/worktrees/deleted')).add(user('Hello'))
  new ClientSession(app, 'gone', join(app.path, 'deleted-repository')).add(user('Hello'))
  others.forEach((project, index) => new ClientSession(project, `other-${index}`).add(user('Hello')))
  const rollout = (id, more) =>
    new Project(world, world.home).write(
      `.codex/sessions/2027/01/02/rollout-${id}.jsonl`,
      `${JSON.stringify({ type: 'session_meta', payload: { id, cwd: app.path, ...more } })}\n`,
    )
  rollout('app-4')
  rollout('child', { session_id: 'app-4' })

  await app.record('Stop', 'live')
  assert.equal(
    existsSync(join(world.data, 'store.git/refs/sessions')),
    false,
    'a hook looks at no old session',
  )
  assert.equal((await sweep(app)).sessions, 4)
  const idOf = async (project) => (await project.json(['status'])).project
  assert.deepEqual(sessionsIn(world, await idOf(app)), ['app-1', 'app-2', 'app-3', 'app-4'])
  const parts = partsIn(world)
  assert.equal(parts.length, 5)
  assert.equal(parts.find(({ session }) => session === 'app-2').issue, 'GAME-12')

  const { sessions, upToDate, unplaced } = await sweep(app, '--all')
  assert.deepEqual([sessions, upToDate, unplaced], [4, 4, 1])
  for (const [index, project] of others.entries())
    assert.deepEqual(sessionsIn(world, await idOf(project)), [`other-${index}`])
  assert.equal(await app.ok(['devlog', 'sweep', '--quiet']), '')
  assert.match((await app.run(['devlog', 'swep'])).stderr, /no command "devlog swep"/)
})

test('the config file and `off` stop keeping, and so does a mistake in the file', async (t) => {
  const project = createWorld(t).project()
  const session = new ClientSession(project).add(user('Hello'))
  const configure = (text) => project.write('../.config/dailies/config.json', text)
  const configCheck = async () =>
    JSON.parse((await project.run(['doctor', '--json'])).stdout).checks.find(
      ({ check }) => check === 'config',
    )
  await project.show('So that there is a store')
  for (const config of [{ keepTranscripts: false }, { projects: { game: { keepTranscripts: false } } }]) {
    configure(JSON.stringify(config))
    await session.keep()
    assert.equal((await sweep(project)).off, 1)
  }
  session.add(user('Unkept, in private'))
  new ClientSession(project).add(user('All unkept, in private'))
  assert.match((await configCheck()).detail, /transcripts are not kept/)

  configure('{"keepTranscript": false}')
  await project.hook('Stop', session.id, { transcript_path: session.path }, { which: -1 })
  assert.match((await project.run(['devlog', 'sweep'])).stderr, /keepTranscript is not a setting/)
  assert.equal((await configCheck()).state, 'failed')

  configure('{"keepTranscripts": false, "projects": {"game": {"keepTranscripts": true}}}')
  await project.ok(['on'])
  session.add(user('Kept again'))
  await project.ok(['off'])
  session.add(user('In private'))
  new ClientSession(project).add(user('All in private'))
  await session.keep()
  assert.match(await project.ok(['devlog', 'sweep']), /keeping is off here/)
  assert.deepEqual(partsIn(project.world), [])
  await project.ok(['on'])
  session.add(user('Back again'))
  assert.match(await project.ok(['devlog', 'sweep']), / of 1 session/)
  assert.deepEqual(session.kept().match(/Hello|private|Kept|Back/g), ['Hello', 'Kept', 'Back'])
  assert.doesNotMatch(everythingIn(project.world), /in private/i)
})
