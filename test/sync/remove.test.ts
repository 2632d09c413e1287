import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  assertWhole,
  connected,
  filesUnder,
  machine,
  postsOn,
  syncAll,
  titlesOn,
  tracesOf,
} from '../support/machines.ts'
import { isRunning } from '../support/processes.ts'
import { isFuzzing } from '../support/seeded.ts'
import { until } from '../support/world.ts'

const MiB = 2 ** 20
const sizeOf = (folder) => filesUnder(folder).reduce((sum, path) => sum + statSync(path).size, 0)

async function showText(project, name, content, ...flags) {
  project.write(name, content)
  return (await project.json(['show', name, ...flags], { session: 's1' })).post
}

for (const packed of [false, true]) {
  test(`a removed post leaves no trace in a ${packed ? 'packed' : 'loose'} store, and what it shared stays`, async (t) => {
    const project = machine(t, 'laptop')
    const { world } = project
    await project.hook('SessionStart', 's1')
    await project.show('Earlier')
    project.write('shared.txt', 'used twice')
    const post = await showText(
      project,
      'MARKER.txt',
      'MARKER in the file',
      'shared.txt',
      '-t',
      'MARKER title',
      '-n',
      'MARKER note',
    )
    const other = await showText(project, 'shared.txt', 'used twice', '-t', 'Later')
    await project.ok(['comment', post.id, 'MARKER comment'])
    await project.hook('UserPromptSubmit', 's1')
    await project.ok(['reply', post.id, 'MARKER reply'])
    await project.ok(['comment', post.id, 'MARKER undelivered'])
    await project.ok(['comment', other.id, 'Still owed'])
    await project.ok(['get', `${post.id}:1`])
    await until(() => world.subjects().includes('delivered: feedback on MARKER title'))
    if (packed)
      for (const args of [
        ['gc', '-q'],
        ['multi-pack-index', 'write'],
      ])
        world.storeGit(...args)

    const declined = await project.run(['remove', post.id.slice(-6)])
    assert.equal(declined.status, 1)
    assert.match(declined.stdout, /MARKER title \(2 files, 2 notes and answers\)/)
    assert.match((await project.run(['remove', post.items[0].id, '--yes'])).stderr, /Only a whole post/)
    assert.match((await project.run(['remove', post.id, 'p_00000000abcdef', '--yes'])).stderr, /No post/)
    assert.ok(tracesOf(world, 'MARKER').length > 2)

    await project.ok(['remove', post.id, '--yes'])
    assert.deepEqual(tracesOf(world, 'MARKER'), [])
    assertWhole(world)
    assert.deepEqual(await titlesOn(project), ['Earlier', 'Later'])
    assert.equal(readFileSync((await project.ok(['get', other.id])).trim(), 'utf8'), 'used twice')
    const { told } = await project.hook('UserPromptSubmit', 's1')
    assert.ok(told.includes('Still owed') && !told.includes('MARKER'))
    assert.equal((await project.hook('UserPromptSubmit', 's1')).stdout, '')

    await project.ok(['stop'])
    const mended = [await postsOn(project), (await world.status()).posts]
    world.forget('cache')
    assert.deepEqual(
      [await postsOn(project), (await world.status()).posts],
      mended,
      'the mended index is as a new one',
    )
  })
}

test('a removal reaches the remote and a machine that was offline, whose stale push cannot bring it back', async (t) => {
  const { remote, machines } = await connected(t, {}, {}, {})
  const [laptop, desktop, idle] = machines
  const post = await showText(desktop, 'a.txt', 'MARKER file', '-t', 'MARKER title')
  await syncAll(desktop, laptop, idle)
  await desktop.ok(['comment', post.id, 'MARKER offline note'])
  await desktop.show('Offline work')
  await laptop.ok(['remove', post.id, '--yes'])
  await syncAll(laptop)
  assert.equal(remote.holds('MARKER'), false)
  assert.throws(() => desktop.world.storeGit('push'), /rejected/)

  await syncAll(desktop, laptop, idle)
  assert.equal(remote.holds('MARKER'), false)
  assert.equal(remote.refs().length, 2, 'no ref was taken for a copied disk')
  for (const one of machines) {
    assert.deepEqual([await titlesOn(one), tracesOf(one.world, 'MARKER')], [['Offline work'], []])
    assertWhole(one.world)
  }
  await desktop.show('Afterwards')
  desktop.world.storeGit('push')
})

test('a project or a session can be removed whole, and a waiting agent is told', async (t) => {
  const project = machine(t, 'laptop')
  const other = project.world.project('other')
  await other.show('Another project', { session: 'second-session' })
  const asked = await project.ask('MARKER question', { session: 'first-session' })
  await project.show('Of another session', { session: 'second-session' })
  const waiting = project.start(['wait', asked.id], { session: 'first-session' })
  await until(() => existsSync(join(project.world.data, 'state/waiters')))
  await project.ok(['remove', '--session', 'first', '--yes'])
  assert.match((await waiting.done).stderr, /was removed, so no answer will come/)
  assert.deepEqual(
    [await titlesOn(project), tracesOf(project.world, 'MARKER')],
    [['Another project', 'Of another session'], []],
  )

  assert.match(await other.ok(['remove', '--project', 'game', '--yes']), /all of game, 1 post for good/)
  assert.deepEqual(
    [await titlesOn(project), tracesOf(project.world, 'another session')],
    [['Another project'], []],
  )
  assert.match(
    (await other.run(['remove', '--project', 'game', '--yes'])).stderr,
    /holds nothing of a project/,
  )
  await project.show('Afresh')
  assert.deepEqual(await titlesOn(project), ['Afresh', 'Another project'])
  assertWhole(project.world)
})

test('a 150 MB clip posted twice is stored once, in small blobs, and its space comes back', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  laptop.write('clip.mp4', randomBytes(150 * MiB))
  const posts = [await laptop.json(['show', 'clip.mp4']), await laptop.json(['show', 'clip.mp4'])].map(
    ({ post }) => post.id,
  )
  await syncAll(laptop, desktop)
  for (const folder of [laptop.world.data, remote.path, desktop.world.data])
    assert.equal(Math.round(sizeOf(folder) / MiB / 10), 15)
  const sizes = remote
    .git('cat-file', '--batch-all-objects', '--batch-check=%(objectsize)')
    .split('\n')
    .map(Number)
  assert.equal(Math.max(...sizes), 8 * MiB)

  await laptop.ok(['remove', posts[0], '--yes'])
  assert.ok(
    readFileSync((await laptop.ok(['get', posts[1]])).trim()).equals(
      readFileSync(join(laptop.path, 'clip.mp4')),
    ),
  )
  await laptop.ok(['remove', posts[1], '--yes'])
  await syncAll(laptop, desktop)
  remote.git('gc', '-q', '--prune=now')
  for (const folder of [laptop.world.data, remote.path, desktop.world.data])
    assert.ok(sizeOf(folder) < MiB, folder)
})

test('a removal that is killed between its file operations is finished by the next command', async (t) => {
  const project = machine(t, 'laptop')
  const { world } = project
  const killer = project.write(
    '../killer.cjs',
    `const fs = require('fs'); let left = Number(process.env.KILL_AFTER)
    for (const name of ['renameSync', 'unlinkSync']) {
      const real = fs[name]
      fs[name] = (...args) => (left-- === 0 ? process.kill(process.pid, 'SIGKILL') : real(...args))
    }`,
  )
  await project.show('Kept')
  const outcomes = new Set()
  for (let step = 0; !outcomes.has('not killed'); step += isFuzzing ? 1 : 4) {
    const post = await showText(project, 'a.txt', `MARKER ${step}`, '-t', `MARKER ${step}`)
    await project.ok(['get', post.id])
    if (step % 8 === 0) world.storeGit('repack', '-dq')
    const { signal } = await project.run(['remove', post.id, '--yes'], {
      env: { NODE_OPTIONS: `--require ${killer}`, KILL_AFTER: String(step) },
    })
    const begun = world.subjects().includes(`remove: ${post.id}`)
    outcomes.add(signal ? (begun ? 'killed midway' : 'killed before it began') : 'not killed')
    await project.ok(begun ? ['list'] : ['remove', post.id, '--yes'])
    await until(() => !world.processes().some((line) => line.includes('background upkeep')))
    assert.deepEqual([await titlesOn(project), tracesOf(world, 'MARKER')], [['Kept'], []], `at step ${step}`)
    assertWhole(world)
  }
  assert.equal(outcomes.size, 3)
})

test('the same bytes, stored but not yet committed when a purge runs, are kept', async (t) => {
  const project = machine(t, 'laptop')
  const post = await showText(project, 'a.txt', 'the same bytes')
  const [paused, go] = ['paused', 'go'].map((name) => join(project.world.folder, name))
  const pauser = project.write(
    '../pauser.cjs',
    `const fs = require('fs'); const real = fs.renameSync
    fs.renameSync = (from, to) => {
      real(from, to)
      if (!to.includes('/objects/')) return
      fs.writeFileSync(${JSON.stringify(paused)}, '')
      while (!fs.existsSync(${JSON.stringify(go)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
    }`,
  )
  const showing = project.start(['show', 'a.txt', '--json'], { env: { NODE_OPTIONS: `--require ${pauser}` } })
  await until(() => existsSync(paused))
  const removing = project.start(['remove', post.id, '--yes'])
  await until(() => project.world.subjects().includes('removed'))
  await project.show('Not held up meanwhile')
  assert.ok(isRunning(removing.child.pid))
  writeFileSync(go, '')
  const again = JSON.parse((await showing.done).stdout).post
  assert.equal((await removing.done).status, 0)
  assert.equal(readFileSync((await project.ok(['get', again.id])).trim(), 'utf8'), 'the same bytes')
  assertWhole(project.world)
})

test('prune frees old versions everywhere, and keeps words, picks, open questions and the newest', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  await laptop.hook('SessionStart', 's1')
  const ask = async (a, b) => {
    laptop.write('a.txt', a)
    laptop.write('b.txt', b)
    return (await laptop.json(['ask', `${a.length} or ${b.length}?`, 'a.txt', 'b.txt'], { session: 's1' }))
      .post
  }
  const first = await showText(laptop, 'a.txt', 'GONE superseded', '-t', 'First try')
  const decided = await ask('KEPT picked', 'GONE not picked')
  await ask('KEPT in an open question', 'KEPT beside it')
  await laptop.ok(['comment', first.id, 'Words stay'])
  await laptop.ok(['answer', decided.id, 'A'])
  await laptop.hook('UserPromptSubmit', 's1')
  await until(async () => (await laptop.world.status()).queued === 0)
  await showText(laptop, 'a.txt', 'KEPT newest')
  await laptop.ok(['get', first.id])
  await syncAll(laptop, desktop)

  assert.match(await laptop.ok(['prune', '--older-than', '30d']), /Nothing that old/)
  assert.match((await laptop.run(['prune'])).stderr, /--older-than/)
  const planned = await laptop.json(['prune', '--older-than', '0s', '--dry-run'])
  assert.deepEqual([planned.files.map(({ name }) => name), planned.bytes], [['a.txt', 'b.txt'], 30])
  assert.notDeepEqual(tracesOf(laptop.world, 'GONE'), [])
  await laptop.ok(['prune', '--older-than', '0s', '--yes'])
  await syncAll(laptop, desktop)
  assert.equal(remote.holds('GONE'), false)
  for (const one of machines) {
    const objects = one.world.storeGit('cat-file', '--batch-all-objects', '--batch')
    assert.deepEqual([objects.includes('GONE'), objects.match(/KEPT/g).length], [false, 4])
    const posts = (await postsOn(one)).toReversed()
    assert.deepEqual(
      posts.map(({ items }) => items.map(({ pruned = false }) => pruned)),
      [[true], [false, true], [false, false], [false]],
    )
    assert.deepEqual(
      [posts[0].comments[0].text, posts[1].answers.q1.keys, posts[3].items[0].version],
      ['Words stay', ['A'], 4],
    )
    assert.match((await one.run(['get', first.id])).stderr, /no longer kept/)
    assertWhole(one.world)
  }
  assert.deepEqual(
    filesUnder(join(laptop.world.data, 'cache')).filter((path) => path.endsWith('a.txt')),
    [],
  )
  assert.match(await laptop.ok(['prune', '--older-than', '0s']), /Nothing that old/)
})

test('a removal that came by a plain git fetch, or after a fetch that was cut off, leaves nothing either', async (t) => {
  const [laptop, desktop] = (await connected(t, {}, {})).machines
  const { world } = desktop
  const post = await showText(laptop, 'a.txt', 'MARKER file', '-t', 'MARKER title')
  await syncAll(laptop, desktop)
  await desktop.ok(['get', post.id])
  await laptop.ok(['remove', post.id, '--yes'])
  await syncAll(laptop)
  world.storeGit('fetch', world.storeGit('remote').trim())
  desktop.write(join(world.data, 'store.git/objects/pack/tmp_pack_cut'), 'MARKER')
  await syncAll(desktop)
  assert.deepEqual(tracesOf(world, 'MARKER'), [])
})

test('prune first hears of a pick made elsewhere, and remove names a remote that is no longer set', async (t) => {
  const [laptop, desktop] = (await connected(t, {}, {})).machines
  for (const name of ['a.txt', 'b.txt']) laptop.write(name, `first ${name}`)
  const { post } = await laptop.json(['ask', 'Which?', 'a.txt', 'b.txt'])
  await laptop.ok(['answer', post.id, 'A'])
  await laptop.ok(['wait', post.id])
  await until(async () => (await laptop.world.status()).queued === 0)
  await showText(laptop, 'b.txt', 'second')
  await syncAll(laptop, desktop)
  await desktop.ok(['answer', post.id, 'B'])
  await syncAll(desktop)
  assert.match(await laptop.ok(['prune', '--older-than', '0s', '--yes']), /Nothing that old/)

  await laptop.ok(['sync', '--forget'])
  assert.match(await laptop.ok(['remove', post.id, '--yes']), /A remote that is no longer set keeps/)
})
