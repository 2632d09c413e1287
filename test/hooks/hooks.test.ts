import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { useDataHome } from '../../lib/config/paths.ts'
import { endSession, startSession } from '../../lib/handoff/sessions.ts'
import { needs, succeeds } from '../support/needs.ts'
import { publishSources } from '../support/sources.ts'
import { createWorld, Project, ROOT, until } from '../support/world.ts'
import { placeOf } from '../../lib/project/place.ts'

const EVENTS = Object.keys(JSON.parse(readFileSync(join(ROOT, 'hooks/hooks.json'), 'utf8')).hooks)
const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } })

test('SessionStart gives a short guide, the PATH and the watch, and welcomes the user once', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const envFile = join(world.folder, 'env')
  const { told, output } = await project.hook('SessionStart', 'a', {}, { env: { CLAUDE_ENV_FILE: envFile } })
  assert.ok(told.includes('dailies show') && told.length < 700)
  assert.match(output.systemMessage, new RegExp(`records what your agent shows.*transcripts.*${world.data}$`))
  assert.ok(existsSync(output.hookSpecificOutput.watchPaths[0]))
  assert.match(
    (await world.start('sh', ['-c', `. ${envFile} && dailies --version`]).done).stdout,
    /^\d+\.\d+\.\d+\n$/,
  )

  assert.deepEqual(
    (await project.hook('CwdChanged', 'a')).output.hookSpecificOutput.watchPaths,
    output.hookSpecificOutput.watchPaths,
  )
  assert.equal((await project.hook('SessionStart', 'b')).output.systemMessage, undefined)
})

test('a hook with nothing to do never starts Node', async (t) => {
  const world = createWorld(t)
  const project = world.project('open dailies')
  await project.hook('SessionStart', 'a')
  await project.show('Cape', { session: 'a' })
  await project.ok(['comment', (await project.show('Other', { session: 'b' })).id, 'not for a'])
  const trap = join(world.folder, 'trap')
  mkdirSync(trap)
  writeFileSync(join(trap, 'node'), '#!/bin/sh\nexit 9\n', { mode: 0o755 })
  const options = { env: { PATH: `${trap}:${world.env.PATH}` } }
  for (const name of ['PreToolUse', 'UserPromptSubmit', 'Stop', 'FileChanged']) {
    assert.equal((await project.hook(name, 'a', bash('npm test'), options)).status, 0, name)
  }
  const long = 'x'.repeat(200_000)
  assert.equal((await project.hook('PreToolUse', 'a', bash(`echo ${long}`), options)).status, 0)
  const input = JSON.stringify({ long, session_id: 'a' })
  assert.equal(
    (await project.hook('Stop', 'a', {}, { ...options, input })).status,
    9,
    'Node reads a late key',
  )
  assert.equal((await project.hook('Stop', 'b', {}, options)).status, 9)
})

test('the pre-check and the program agree on where the store is', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const places = [
    { XDG_DATA_HOME: join(world.folder, 'x y') },
    { XDG_DATA_HOME: 'relative' },
    { DAILIES_HOME: '~/own' },
    { DAILIES_HOME: join(world.folder, 'own*') },
  ]
  for (const env of places) {
    const session = 'an id/with ../oddities'
    for (const id of ['plain', session]) {
      await project.ok(['comment', (await project.show('Cape', { session: id, env })).id, 'Too dark'], {
        env,
      })
      assert.match((await project.hook('UserPromptSubmit', id, {}, { env })).told, /Too dark/)
    }
    await project.ok(['stop'], { env })
  }
})

test('a malformed event gets a message that names the cause, and the agent goes on', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const inputs = {
    '': /empty/,
    '{"session_id":"a", "cwd"': /not JSON/,
    '[1]': /session_id/,
    '{"session_id":7,"cwd":"tmp"}': /session_id/,
    null: /not a JSON object/,
  }
  for (const name of EVENTS) {
    for (const [input, cause] of Object.entries(inputs)) {
      const { status, stdout, stderr } = await project.hook(name, 'a', {}, { input })
      assert.deepEqual([status, stdout], [0, ''])
      assert.match(stderr, cause, `${name} ${input}`)
    }
  }
  assert.ok(!existsSync(join(world.data, 'store.git')))
})

test('off silences every hook in one project and its worktrees, and on brings back what waited', async (t) => {
  const world = createWorld(t)
  const [project, other] = [world.project(), world.project('other')]
  await project.ok(['comment', (await project.show('Cape', { session: 'a' })).id, 'Too dark'])
  await project.ok(['off'])
  const worktree = project.worktree('cape')
  for (const name of EVENTS) {
    const { status, stdout, stderr } = await worktree.hook(name, 'a', bash('xdg-open a.png'))
    assert.deepEqual([status, stdout, stderr], [0, '', ''], name)
  }
  assert.match((await other.hook('SessionStart', 'b')).told, /dailies show/)
  await project.ok(['on'])
  assert.match((await project.hook('UserPromptSubmit', 'a')).told, /Too dark/)
})

test('a prompt revives a watcher that died, on the same port, but not one that was stopped', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('Cape', { session: 'a' })
  const { url } = await world.status()
  await world.killWatcher()
  await project.hook('UserPromptSubmit', 'a')
  assert.equal((await until(() => world.status().then((status) => status.running && status))).url, url)
  await project.ok(['stop'])
  await project.hook('UserPromptSubmit', 'a')
  assert.ok(!existsSync(join(world.data, 'state/watcher.pid')))
})

test(
  'hooks make the same system calls beside many ignored files and 500 old sessions',
  needs('strace', succeeds('strace', '-o', '/dev/null', 'true')),
  async (t) => {
    const world = createWorld(t)
    const project = world.project()
    await project.show('Cape', { session: 'old' })
    await project.ok(['stop'])
    await project.ok(['list'])
    const trace = join(world.folder, 'trace')
    let round = 0
    const filesTouched = async () => {
      const counts = []
      const event = JSON.stringify({
        session_id: `s${round++}`,
        cwd: project.path,
        ...bash('xdg-open a.png'),
      })
      for (const hook of [
        'session-start',
        'pre-tool-use',
        'user-prompt-submit',
        'stop',
        'cwd-changed',
        'session-end',
      ]) {
        await world.start(
          'strace',
          ['-f', '-e', 'trace=%file', '-o', trace, 'sh', join(ROOT, 'hooks/run.sh'), hook],
          { input: event },
        ).done
        counts.push(readFileSync(trace, 'utf8').split(world.home).length)
      }
      return counts
    }
    await filesTouched()
    const inEmpty = await filesTouched()
    project.write('.gitignore', 'build/\n')
    for (let file = 0; file < 2000; file++) project.write(`build/${file % 50}/${file}`, '')
    useDataHome(world.data)
    for (let session = 0; session < 500; session++)
      endSession(startSession(`old-${session}`, placeOf(project.path)).id)
    assert.deepEqual(await filesTouched(), inEmpty)
  },
)

test('outside git, a session’s folder is one project, and off covers all of it but leaves PATH', async (t) => {
  const world = createWorld(t)
  const [art, out] = [
    new Project(world, join(world.home, 'art')),
    new Project(world, join(world.home, 'art/out')),
  ]
  out.write('a.png')
  await art.hook('SessionStart', 'a')
  await out.show('Cape')
  assert.equal((await art.json(['list'])).length, 1)
  await art.ok(['off'])
  assert.equal((await out.hook('PreToolUse', 'a', bash('xdg-open a.png'))).stdout, '')
  const envFile = join(world.folder, 'env')
  await art.hook('SessionStart', 'b', {}, { env: { CLAUDE_ENV_FILE: envFile } })
  assert.match(readFileSync(envFile, 'utf8'), /scripts\/bin/)
})

test('a clone made with core.autocrlf has scripts that sh can run', async (t) => {
  const world = createWorld(t)
  const clone = join(world.folder, 'clone')
  publishSources(world).git('clone', '-q', '-c', 'core.autocrlf=true', '.', clone)
  assert.equal((await world.project().hook('Stop', 'a', {}, { root: clone })).status, 0)
})
