// What the watcher makes of stored files.
import assert from 'node:assert/strict'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import sharp from 'sharp'
import { encodePng } from '../../lib/demo/render.ts'
import { needs, onPath } from '../support/needs.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld, png, until } from '../support/world.ts'

async function served(t, files, args = Object.keys(files), env = {}) {
  const world = createWorld(t, env)
  const project = world.project()
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  const { post, url } = await project.json(['show', ...args], { session: 'a' })
  const tab = await connectTab(world, url)
  const get = (path, init) => fetch(`${tab.origin}/${path}`, init)
  return { world, project, tab, get, post: await tab.data(`post/${post.id}`) }
}

test('a large photograph gets an upright thumbnail, and the original until that is made', async (t) => {
  const redOnTheLeft = encodePng(1200, 1800, (x) => (x < 600 ? [255, 0, 0] : [0, 0, 255]))
  const photo = await sharp(redOnTheLeft).withMetadata({ orientation: 6 }).jpeg().toBuffer()
  const { get, post } = await served(t, { 'photo.jpg': photo, 'small.png': png() })
  const [large, small] = post.items
  assert.deepEqual([large.width, large.height, small.thumbnail], [1800, 1200, undefined])
  assert.equal((await get(large.thumbnail.url)).headers.get('content-type'), 'image/jpeg')
  const response = await until(() => get(large.thumbnail.url).then((reply) => !reply.redirected && reply))
  const { data, info } = await sharp(await response.arrayBuffer())
    .raw()
    .toBuffer({ resolveWithObject: true })
  assert.deepEqual([info.width, info.height], [1280, 853])
  assert.ok(data[info.width * 3 - 3] > 240 && data.at(-1) > 240, 'what was stored on the left is on top')
})

test('without ffmpeg, a format that needs it says so, and TIFF is still shown', async (t) => {
  const files = {
    'a.tiff': await sharp(png()).tiff().toBuffer(),
    'a.exr': Buffer.from([0x76, 0x2f, 0x31, 1, 0]),
  }
  const { get, post } = await served(t, files, undefined, { DAILIES_FFMPEG: '/nowhere/ffmpeg' })
  assert.equal((await sharp(await (await get(post.items[0].display)).arrayBuffer()).metadata()).width, 64)
  const refusal = await get(post.items[1].display)
  assert.deepEqual([refusal.status, /needs ffmpeg/.test(await refusal.text())], [422, true])
})

test('a playlist that poses as a clip is not followed', needs('ffmpeg', onPath('ffmpeg')), async (t) => {
  const { world, tab, post } = await served(t, { 'clip.mp4': "ffconcat version 1.0\nfile 'other.mp4'\n" })
  tab.socket.send(
    JSON.stringify({ type: 'convert', projectId: post.projectId, post: post.id, item: post.items[0].id }),
  )
  const { conversion } = await until(() =>
    tab.messages.find((message) => message.conversion?.state === 'failed'),
  )
  assert.match(conversion.reason, /whitelist/)
  assert.deepEqual(readdirSync(join(world.data, 'cache/converting')), [])
})

test('a file that the store cannot give is refused with the cause, and the connection is kept', async (t) => {
  const { world, project, get, post } = await served(t, { 'a.txt': 'one' })
  const blob = project.git('hash-object', 'a.txt').trim()
  rmSync(join(world.data, 'store.git/objects', blob.slice(0, 2), blob.slice(2)))
  const refusal = await get(post.items[0].url)
  assert.equal(refusal.status, 500)
  assert.match(await refusal.text(), /The store lacks object/)
})

test('a post downloads as a zip under the original names', needs('unzip', onPath('unzip')), async (t) => {
  const files = { 'a.txt': 'one', 'sub/a.txt': 'two', 'web/index.html': '<p>', 'web/js/app.js': 'three' }
  const { world, project, get, post } = await served(t, files, ['a.txt', 'sub/a.txt', 'web'])
  const zip = project.write('post.zip', Buffer.from(await (await get(post.archive)).arrayBuffer()))
  const unzip = async (...args) => (await world.start('unzip', args).done).stdout
  assert.equal(await unzip('-Z1', zip), 'a.txt\na (2).txt\nweb/index.html\nweb/js/app.js\n')
  assert.equal(await unzip('-p', zip), 'onetwo<p>three')
  assert.equal((await get(post.items[0].url.replace(post.items[0].id, 'all') + '?zip')).status, 401)
})

test('a page is adapted only to be run, and keeps its own encoding', async (t) => {
  const page = Buffer.from(
    '<!doctype html><meta charset="windows-1252"><script src="/assets/app.js"></script><a href="/x">caf\xe9</a>',
    'latin1',
  )
  const { get, post } = await served(t, { 'web/index.html': page, 'web/assets/app.js': '' }, ['web'])
  const bytes = async (init) => Buffer.from(await (await get(post.items[0].url, init)).arrayBuffer())
  assert.deepEqual(await bytes(), page)
  const run = (await bytes({ headers: { accept: 'text/html' } })).toString('latin1')
  assert.match(
    run,
    /^<!doctype html><meta charset="windows-1252">.*src="\.\/assets\/app\.js".*href="\/x">caf\xe9/,
  )
})

test('a file that fails is reported to its live session once, and to no later one', async (t) => {
  const { world, project, tab, post } = await served(t, { 'a.png': 'broken', 'b.png': 'broken' })
  const report = (item) =>
    tab.socket.send(
      JSON.stringify({
        type: 'failure',
        projectId: post.projectId,
        post: post.id,
        item: item.id,
        reason: 'Not a picture.',
      }),
    )
  for (const item of [post.items[0], post.items[0]]) report(item)
  assert.deepEqual((await project.ok(['watch'], { session: 'a' })).match(/Display failed.*/g), [
    'Display failed on a.png: Not a picture.',
  ])
  await project.hook('SessionEnd', 'a')
  report(post.items[1])
  await tab.send('messages are handled in order')
  assert.equal(world.subjects().filter((subject) => subject.startsWith('failure')).length, 1)
})
