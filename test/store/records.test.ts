import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { parse } from 'yaml'
import { useDataHome } from '../../lib/config/paths.ts'
import { ALL_POSTS } from '../../lib/feed/filing.ts'
import { openFeed } from '../../lib/feed/queries.ts'
import { decodeRecord } from '../../lib/store/decode-record.ts'
import { splitFrontMatter } from '../../lib/store/front-matter.ts'
import { newestFirst } from '../../lib/store/index/project-index.ts'
import { commentOn, commitRaw, idAt } from '../support/records.ts'
import { createWorld } from '../support/world.ts'
import { seeded } from '../support/seeded.ts'

const texts = async (project) => (await project.json(['list']))[0].comments.map(({ text }) => text)

test('any text survives a record, read by us and read as YAML', async () => {
  const awkward = fc.constantFrom(
    '---\n',
    '---js\n',
    '\n---\n',
    '\nkind: ',
    '\r\n',
    '\u2028',
    '\u0085',
    '\ufeff',
    '\x7f',
    '1:30',
  )
  const text = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''))
  const property = fc.asyncProperty(text, text, async (lane, body) => {
    const markdown = commentOn({ id: idAt('p', 1), lane }, idAt('c', 2), { text: body })
    const { record } = await decodeRecord(Buffer.from(markdown))
    assert.deepEqual([record.lane, record.text], [lane, body])
    assert.equal(splitFrontMatter(markdown, parse).data.lane, lane)
  })
  await fc.assert(property, seeded(1, 400))
})

test('front matter in plain YAML is read, and front matter in JavaScript is not run', async () => {
  const markdown = commentOn({ id: idAt('p', 1), lane: 'main' }, idAt('c', 2), { text: 'hello' })
  assert.equal((await decodeRecord(Buffer.from(markdown.replace('"main"', 'main')))).record.lane, 'main')
  assert.equal(
    (await decodeRecord(Buffer.from('---js\n{ a: (globalThis.ran = true) }\n---\n'))).status,
    'unreadable',
  )
  assert.equal(globalThis.ran, undefined)
})

test('a post is one readable commit, with its files beside its record', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  project.write('out/notes.txt', 'needle\n')
  const { post } = await project.json([
    'show',
    'out/notes.txt',
    '-t',
    'Lighting A / B',
    '-n',
    'Look at the hem',
  ])
  assert.equal(post.items[0].source, 'out/notes.txt')
  assert.equal(
    await project.ok(['git', 'log', '--format=%s|%(trailers:separator=)']),
    `show: Lighting A / B|Record: ${post.id}\n`,
  )
  assert.match(
    await project.ok(['git', 'grep', 'needle', 'HEAD']),
    new RegExp(`^HEAD:\\d{4}(/\\d\\d){3}/${post.id}/notes.txt:needle`),
  )
  assert.match(await project.ok(['git', 'show']), /\+format: 1\n[^]*\+---\n\+Look at the hem/)
  assert.equal(project.git('status', '--porcelain', '--ignored'), '?? out/\n')
})

test('a large file is stored once, in chunks, and comes back whole after packing', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const MiB = 2 ** 20
  const files = {
    'clip.mp4': randomBytes(17 * MiB + 5),
    'exact.bin': randomBytes(8 * MiB),
    'empty.txt': Buffer.alloc(0),
  }
  for (const [name, bytes] of Object.entries(files)) project.write(name, bytes)
  await project.ok(['show', 'clip.mp4'])
  const { post } = await project.json(['show', ...Object.keys(files)])
  const sizes = world
    .storeGit('cat-file', '--batch-all-objects', '--batch-check=%(objectsize)')
    .trim()
    .split('\n')
    .map(Number)
  assert.deepEqual(
    sizes.filter((size) => size > MiB).toSorted((a, b) => a - b),
    [MiB + 5, 8 * MiB, 8 * MiB, 8 * MiB],
  )
  world.storeGit('gc', '--quiet')
  for (const [index, bytes] of Object.values(files).entries()) {
    assert.ok(readFileSync((await project.ok(['get', `${post.id}:${index + 1}`])).trim()).equals(bytes))
  }
})

test('hostile names and text are stored and printed as text', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const names = [
    '---js',
    'new\nline.txt',
    '<script>.txt',
    '\x1b[2Jx.txt',
    'record.md',
    '.gitmodules',
    'GIT~1',
    '..\\..\\x',
    'sub/record.md',
    'sub/.git',
  ]
  for (const name of names) project.write(name, name)
  const title =
    '---js\n{a: require("fs").writeFileSync("ran", "")}\n---\n../../x \x1b]0;owned\x07 \x9b2J\nRecord: p_forged'
  const { post } = await project.json([
    'show',
    ...names,
    '--title',
    title,
    '--note',
    title,
    '--lane',
    '../../lane',
  ])
  await project.ok(['comment', post.id, title])

  const [stored] = await project.json(['list', '--all'])
  assert.deepEqual([stored.title, stored.note, stored.comments[0].text], [title, title, title])
  assert.deepEqual(
    stored.items.map(({ source }) => source),
    names,
  )
  for (const [index, name] of names.entries()) {
    const { path } = await project.json(['get', `${post.id}:${index + 1}`])
    assert.ok(path.startsWith(join(world.data, 'cache/files/')))
    assert.equal(readFileSync(path, 'utf8'), name)
  }
  for (const command of [['list', '--all'], ['context'], ['feedback', '--all'], ['git', 'log']]) {
    assert.doesNotMatch(await project.ok(command), /(?![\n\t])\p{Cc}/u, command[0])
  }
  assert.doesNotMatch(await project.ok(['git', 'log', '--format=%(trailers)']), /forged/)
  assert.equal(world.storeGit('fsck', '--strict', '--no-dangling'), '')
  assert.ok(!existsSync(join(project.path, 'ran')))
})

test('editing the file that get gave changes neither the store nor the next copy', async (t) => {
  const project = createWorld(t).project()
  project.write('notes.txt', 'original')
  const { post } = await project.json(['show', 'notes.txt'])
  const first = (await project.ok(['get', post.items[0].id])).trim()
  writeFileSync(first, 'ORIGINAL')
  assert.equal(readFileSync((await project.ok(['get', post.items[0].id])).trim(), 'utf8'), 'original')
  assert.equal(readFileSync(first, 'utf8'), 'ORIGINAL', 'the edit is not destroyed either')
})

test('an unreadable record is reported and skipped, and one from a later release is left alone', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const post = await project.show('first')
  const id = (end) => idAt('c', Date.parse(post.at), end)
  const commit = (end, text) => commitRaw(world, post.projectId, id(end), text)
  commit('000001', '---\nkind: "comment"\nformat: 1\n---\n')
  commit('000002', commentOn(post, idAt('c', 2), { format: 2, text: 'newer format' }))
  commit('000003', commentOn(post, idAt('z', 3), { kind: 'hologram', text: 'unknown kind' }))
  commit('000004', commentOn(post, id('000004'), { text: 'fine', laterField: true }))
  commit('000005', commentOn(post, id('000004'), { text: 'under the id of another' }))
  assert.deepEqual(await texts(project), ['fine'])
  const { unreadable, log } = await world.status()
  assert.deepEqual(unreadable.map((name) => name.slice(-6)).toSorted(), ['000001', '000005'])
  assert.match(readFileSync(log, 'utf8'), /skipped the record c_\w+000001/)
})

test('a record on two refs counts once', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const post = await project.show('first')
  await project.ok(['comment', post.id, 'once'])
  world.storeGit(
    'update-ref',
    `refs/dailies/${post.projectId}/copy`,
    world.storeGit('rev-list', '--all', '-1').trim(),
  )
  assert.equal((await project.json(['list'])).length, 1)
  assert.deepEqual(await texts(project), ['once'])
  assert.equal((await world.status()).posts, 1)
})

test('the index survives being deleted, cut short, outrun by a rewrite, or lost in a power cut', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const post = await project.show('first')
  await project.ok(['stop'])
  await project.ok(['comment', post.id, 'one'])
  const cache = join(world.data, 'cache')
  const find = (pattern) =>
    join(
      cache,
      readdirSync(cache, { recursive: true }).find((path) => pattern.test(path)),
    )

  rmSync(cache, { recursive: true })
  assert.deepEqual(await texts(project), ['one'])

  const threads = find(/threads\/\d+\/\d+$/)
  appendFileSync(threads, `\n${post.id} {"record":{"id"`)
  const flushed = readFileSync(threads)
  await project.ok(['comment', post.id, 'two'])
  assert.deepEqual(await texts(project), ['one', 'two'])

  writeFileSync(threads, flushed)
  writeFileSync(
    find(/stamp$/),
    JSON.stringify({ ...JSON.parse(readFileSync(find(/stamp$/), 'utf8')), bootedAt: 0 }),
  )
  assert.deepEqual(await texts(project), ['one', 'two'])
  assert.ok(statSync(threads).isFile(), 'caught up, not rebuilt')

  const ref = world.storeGit('for-each-ref', '--format=%(refname)').trim()
  world.storeGit('update-ref', ref, `${ref}~2`)
  assert.deepEqual(await texts(project), [])
})

test('a reader that opened the index before a removal still finds everything else', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const [kept, removed] = [await project.show('Kept'), await project.show('Removed')]
  useDataHome(world.data)
  const [listing, reading] = [await openFeed(kept.projectId), await openFeed(kept.projectId)]
  await project.ok(['remove', removed.id, '--yes'])
  assert.deepEqual(
    Array.from(newestFirst([listing], ALL_POSTS), ({ id }) => id),
    [kept.id],
  )
  assert.equal(reading.threads([kept.id])[0][0]?.record.title, 'Kept')
})

test('the user’s git settings and variables change nothing', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('first')
  world.storeGit('gc', '--quiet')
  project.write(join(world.home, '.gitconfig'), '[broken')
  const env = {
    GIT_DIR: '/nowhere',
    GIT_OBJECT_DIRECTORY: '/nowhere',
    GIT_WORK_TREE: '/nowhere',
    GIT_NAMESPACE: 'x',
  }
  await project.show('second', { env })
  rmSync(join(world.home, '.gitconfig'))
  assert.equal(await project.ok(['git', 'log', '--format=%s'], { env }), 'show: second\nshow: first\n')
})
