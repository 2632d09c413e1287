// Git is the judge of every pack that we write.
import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { roomFor } from '../../lib/store/deflate.ts'
import { OFFSET_DELTA, readEntryHead, writeEntryHead } from '../../lib/store/packs/pack-entry.ts'
import { encodePackIndex } from '../../lib/store/packs/pack-index.ts'
import { assertWhole, machine, titlesOn } from '../support/machines.ts'
import { until } from '../support/world.ts'
import { seeded } from '../support/seeded.ts'

const counts = (world) =>
  Object.fromEntries(
    world
      .storeGit('count-objects', '-v')
      .trim()
      .split('\n')
      .map((line) => line.split(': ')),
  )

test('an entry’s head reads back, at any size and distance', () => {
  const number = fc.oneof(
    fc.nat(20_000),
    fc.nat(),
    fc.maxSafeNat().map((large) => large % 2 ** 40),
  )
  const readsBack = (size, distance) => {
    const bytes = Buffer.alloc(roomFor(0))
    const length = writeEntryHead(bytes, 3, OFFSET_DELTA, size, distance) - 3
    assert.deepEqual(readEntryHead(bytes, 3), { type: OFFSET_DELTA, size, distance, length })
  }
  fc.assert(fc.property(number, number, readsBack), seeded(1, 2000))
})

test('git reads an index with offsets past 2 GiB, and with ids that start alike', async (t) => {
  const { world } = machine(t, 'laptop')
  const ids = ['ab'.repeat(19) + '02', '00'.repeat(20), 'ab'.repeat(19) + '01', 'ff'.repeat(20)]
  const offsets = [12, 2 ** 31, 5 * 2 ** 32 + 7, 2 ** 31 - 1]
  const input = encodePackIndex(
    { oids: Buffer.from(ids.join(''), 'hex'), offsets, checksums: [1, 2, 3, 4] },
    Buffer.alloc(20),
  )
  const { stdout } = await world.start('git', ['show-index'], { input }).done
  assert.deepEqual(
    stdout.trim().split('\n'),
    [1, 2, 0, 3].map((entry) => `${offsets[entry]} ${ids[entry]} (0000000${entry + 1})`),
  )
})

for (const offsets of [true, false]) {
  test(`removals leave exactly the reachable objects of a pack whose deltas name their base by ${offsets ? 'offset' : 'id'}`, async (t) => {
    const project = machine(t, 'laptop')
    const { world } = project
    const posts = []
    for (let version = 0; version < 9; version++) {
      project.write(
        'a.txt',
        Array.from({ length: 200 + version }, (_, line) => `line ${line} of ${line % 9 < version}\n`).join(
          '',
        ),
      )
      posts.push((await project.json(['show', 'a.txt', '-t', `v${version}`])).post.id)
    }
    for (const position of [8, 0, 4]) {
      world.storeGit('-c', `repack.useDeltaBaseOffset=${offsets}`, 'repack', '-adfq')
      await project.ok(['remove', posts[position], '--yes'])
      const folder = join(world.data, 'store.git/objects/pack')
      for (const name of readdirSync(folder))
        if (name.endsWith('.idx')) world.storeGit('verify-pack', join(folder, name))
      assertWhole(world)
      const [stored, reachable] = [
        world.storeGit('cat-file', '--batch-all-objects', '--batch-check=%(objectname)'),
        world.storeGit('rev-list', '--objects', '--no-object-names', '--all'),
      ].map((list) => list.split('\n').toSorted())
      assert.deepEqual(stored, reachable)
    }
    assert.deepEqual(await titlesOn(project), ['v1', 'v2', 'v3', 'v5', 'v6', 'v7'])
  })
}

test('the store packs itself beside writers, and merges small packs', async (t) => {
  const project = machine(t, 'laptop')
  const { world } = project
  const folderOf = (name) => {
    for (let file = 0; file < 1000; file++) project.write(`${name}/${file}.txt`, `${name} ${file}`)
    return name
  }
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => project.ok(['show', folderOf(name), '-t', name])))
  await project.show('Meanwhile')
  await until(() => Number(counts(world).packs) > 0, 'the watcher to start packing')

  for (let pack = 0; pack < 25; pack++) {
    await project.ok(['comment', (await project.json(['list']))[0].id, `Note ${pack}`])
    world.storeGit('repack', '-dq')
  }
  await project.ok(['background', 'upkeep'])
  await until(() => counts(world).packs === '1' && counts(world).count === '0')
  assertWhole(world)
  world.forget('cache')
  assert.deepEqual(await titlesOn(project), ['Meanwhile', 'a', 'b', 'c', 'd'])
})
