// Every later version must open, whole, the store that each release wrote.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { test } from 'node:test'
import { parse } from 'yaml'
import { VERSION } from '../../lib/config/version.ts'
import { decodeRecord } from '../../lib/store/decode-record.ts'
import { splitFrontMatter } from '../../lib/store/front-matter.ts'
import { AnyRecord, type Item } from '../../schemas/records.ts'
import { assertWhole } from '../support/machines.ts'
import { createWorld, type World } from '../support/world.ts'
import { factsOf, reading, restore, STORES } from './stores.ts'

const VERSIONS = readdirSync(STORES).flatMap((name) =>
  name.endsWith('.json') ? basename(name, '.json') : [],
)
const kindsRead = new Set<string>()

function recordFilesIn(world: World): string[] {
  const oids = world.storeGit('rev-list', '--all', '--objects').match(/^\w+(?= .*\/record\.md$)/gm) ?? []
  const options = { cwd: `${world.data}/store.git`, env: world.env, input: oids.join('\n') }
  const blobs = String(execFileSync('git', ['cat-file', '--batch'], options))
  return blobs
    .split(/^\w{40} blob \d+\n/m)
    .slice(1)
    .map((blob) => blob.slice(0, -1))
}

/** A later version may add fields to what it prints, and nothing else. */
function withFieldsOf(expected: unknown, actual: unknown): unknown {
  if (typeof expected !== 'object' || typeof actual !== 'object' || !expected || !actual) return actual
  const narrowed = (key: string | number): unknown =>
    withFieldsOf(Reflect.get(expected, key), Reflect.get(actual, key))
  if (Array.isArray(actual)) return actual.map((_, index) => narrowed(index))
  return Object.fromEntries(Object.keys(expected).map((key) => [key, narrowed(key)]))
}

for (const version of VERSIONS) {
  test(`the store that ${version} wrote reads as it did then, and takes new records`, async (t) => {
    const world = createWorld(t)
    const { state, readings } = factsOf(version)
    const project = restore(world, version, state)

    for (const file of recordFilesIn(world)) {
      const { data, body } = splitFrontMatter(file, parse)
      const record = { ...data, text: body.replace(/\n$/, '') }
      assert.deepEqual(await decodeRecord(Buffer.from(file)), { status: 'read', record })
      kindsRead.add(record.kind)
    }

    for (const [line, expected] of Object.entries(readings))
      assert.deepEqual(withFieldsOf(expected, await reading(project, line)), expected)

    const posts = readings['list --all --limit 100 --json'] as { id: string; items: Item[] }[]
    const post = posts.find(({ items }) => items.at(-1)?.name === 'chunked.bin')!
    const chunked = post.items.at(-1)!
    const copy = readFileSync((await project.ok(['get', chunked.id])).trim())
    assert.equal(createHash('sha256').update(copy).digest('hex'), chunked.sha256)

    await project.ok(['comment', post.id, 'Years later'])
    assert.match(await project.ok(['feedback', post.id]), /Years later[^]*Which red\?/)
    assertWhole(world)
  })
}

test('this version has a store among them, and so has every kind of record', () => {
  assert.ok(
    VERSIONS.includes(VERSION),
    `build, and run "npx tsx test/releases/write-store.ts" for ${VERSION}`,
  )
  const kinds = AnyRecord.options.map(({ entries }) => entries.kind.literal)
  assert.deepEqual([...kindsRead].toSorted(), kinds.toSorted(), 'add a step to test/releases/history.ts')
})
