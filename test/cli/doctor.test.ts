import assert from 'node:assert/strict'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { test } from 'node:test'
import { placesOfHooks } from '../../lib/codex/hooks-file.ts'
import { createWorld } from '../support/world.ts'

async function examine(project, env) {
  const { status, stdout } = await project.run(['doctor', '--json'], { env })
  const { checks } = JSON.parse(stdout)
  for (const { state, fix } of checks) assert.equal(Boolean(fix), state !== 'ok')
  const failed = checks.filter(({ state }) => state === 'failed').map(({ check }) => check)
  assert.equal(status, Math.min(failed.length, 1))
  return { failed, said: checks.map(({ detail }) => detail).join('\n') }
}

test('status counts a file that is used twice once', async (t) => {
  const world = createWorld(t)
  for (const [project, sizes] of [
    [world.project('game'), [100, 100, 300]],
    [world.project('site'), [100]],
  ]) {
    for (const size of sizes) await project.ok(['show', project.write('a.txt', 'x'.repeat(size))])
  }
  const { bytes, projects, largest } = await world.status()
  assert.deepEqual([bytes, projects.map((one) => one.bytes), largest[0].bytes], [400, [400, 100], 300])
})

test('status says so when a mistake in the config file stops the recording', async (t) => {
  const project = createWorld(t).project()
  assert.doesNotMatch(await project.ok(['status']), /Config:/)
  project.write('../.config/dailies/config.json', '{"recordChangs": false}')
  assert.match(await project.ok(['status']), /Config: .*recordChangs.*No session is recorded/)
})

test('doctor warns of the hooks and ffmpeg, and fails for the sandbox and a chosen port', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await examine(project)
  assert.ok(!existsSync(world.data))
  await project.ok(['off'])
  const bare = await examine(project, { DAILIES_FFMPEG: 'none' })
  assert.deepEqual(bare.failed, [])
  assert.match(bare.said, /not installed[^]*switched off[^]*none does not run/)

  await project.ok(['on'])
  const configure = (sandbox) =>
    project.write(
      join(world.home, '.claude/settings.json'),
      JSON.stringify({ enabledPlugins: { 'dailies@dailies': true }, sandbox }),
    )
  configure({ enabled: true })
  const server = createServer().listen(0, '127.0.0.1')
  t.after(() => server.close())
  await once(server, 'listening')
  assert.deepEqual((await examine(project, { DAILIES_PORT: String(server.address().port) })).failed, [
    'sandbox',
    'port',
  ])
  configure({ enabled: true, filesystem: { allowWrite: ['~/.local/share/dailies'] } })
  assert.match((await examine(project)).said, /enabled and built[^]*may write the store/)
})

test('doctor says when Codex would skip the hooks, or cannot find them', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const [hooks, config, script] = ['hooks.json', 'config.toml', 'dailies/hook.sh'].map((name) =>
    join(world.home, '.codex', name),
  )
  await project.ok(['init', 'codex', '--yes'])
  const [last, ...others] = placesOfHooks(readFileSync(hooks, 'utf8')).toReversed()
  const trust = (place) =>
    appendFileSync(config, `[hooks.state."${hooks}:${place}"]\ntrusted_hash = "sha256:0"\n`)
  others.forEach(trust)
  assert.equal(last, 'session_end:0:1')
  assert.match((await examine(project)).said, /Codex skips 1 of the \d+ hooks/)
  trust(last)
  assert.match((await examine(project)).said, /set up and trusted/)
  rmSync(script)
  assert.deepEqual((await examine(project)).failed, ['codex'])
})

test('doctor finds a lost remote and a lost file', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const remote = join(world.home, 'remote.git')
  const path = project.write('a.txt', 'words')
  await project.ok(['show', path])
  project.git('init', '-q', '--bare', remote)
  await project.ok(['sync', '--remote', remote, '--yes'])
  await project.ok(['stop'])
  assert.match(await project.ok(['status']), /Remote: .*remote\.git \(1 project, synced just now\)/)
  assert.deepEqual((await examine(project)).failed, [])
  rmSync(remote, { recursive: true })
  const oid = project.git('hash-object', path).trim()
  rmSync(join(world.data, 'store.git/objects', oid.slice(0, 2), oid.slice(2)))
  assert.deepEqual((await examine(project)).failed, ['store', 'remote'])
})
