import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { get } from 'node:http'
import { test } from 'node:test'
import { WebSocket } from 'ws'
import { signInCode } from '../../lib/site/access.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld } from '../support/world.ts'

async function setUp(t) {
  const world = createWorld(t)
  const project = world.project()
  const post = await project.ask('Secret plans?', { session: 'a' })
  return { world, project, post, tab: await connectTab(world, post.url) }
}

async function statusOf(origin, path, headers) {
  const [response] = await once(get(origin, { path, headers, agent: false }), 'response')
  return response.resume().statusCode
}

test('a link holds a short-lived code and never the token, and nothing is read without the token', async (t) => {
  const { post, tab } = await setUp(t)
  assert.ok(!post.url.includes(tab.token))
  const signIn = (code) =>
    fetch(`${tab.origin}/api/sign-in`, { method: 'POST', body: JSON.stringify({ code }) })
  assert.equal((await signIn(signInCode(tab.token))).headers.get('set-cookie'), null)
  for (const code of [
    signInCode(tab.token, Date.now() - 16 * 60_000),
    signInCode('another store'),
    '',
    null,
  ]) {
    assert.equal((await signIn(code)).status, 401)
  }
  const [first, second] = (await tab.data(`post/${post.id}`)).items
  for (const path of [
    '/data/overview.js',
    '/data/feed/all/latest.js?token=wrong',
    `/${first.url.replace(first.id, second.id)}`,
  ]) {
    assert.equal(await statusOf(tab.origin, path), 401, path)
  }
  const [code] = await once(new WebSocket(`${tab.origin.replace('http', 'ws')}/live?token=wrong`), 'close')
  assert.equal(code, 4401)
})

test('another host name or origin is refused, a forwarded port is not, and no path leaves the site', async (t) => {
  const { tab } = await setUp(t)
  const data = `/data/overview.js?token=${tab.token}`
  assert.equal(
    await statusOf(tab.origin, data, { host: 'localhost:9999', origin: 'http://localhost:9999' }),
    200,
  )
  for (const headers of [
    { host: 'rebound.example' },
    { origin: 'http://localhost:3000' },
    { origin: 'null' },
  ]) {
    assert.equal(await statusOf(tab.origin, data, headers), 403)
  }
  const [error] = await once(
    new WebSocket(`${tab.origin.replace('http', 'ws')}/live?token=${tab.token}`, {
      origin: 'http://localhost:3000',
    }),
    'error',
  )
  assert.match(error.message, /403/)
  for (const path of ['/../dailies.cjs', '/%2e%2e/dailies.cjs', '/..%2fdailies.cjs', '//', '/%'])
    assert.equal(await statusOf(tab.origin, path), 404, path)
})

test('a posted file is sandboxed, is never a script, and serves ranges across chunks', async (t) => {
  const { project, tab } = await setUp(t)
  const clip = randomBytes(9 * 2 ** 20)
  const files = { 'clip.mp4': clip, 'page.html': '<p>', 'x.js': 'alert(1)', 'empty.txt': '' }
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  const { post } = await project.json(['show', ...Object.keys(files)])
  const [video, page, script, empty] = (await tab.data(`post/${post.id}`)).items.map(
    ({ url }) => `${tab.origin}/${url}`,
  )
  assert.match(
    (await fetch(page)).headers.get('content-security-policy'),
    /^sandbox allow-scripts allow-pointer-lock;/,
  )
  const { headers } = await fetch(script)
  assert.deepEqual(
    [headers.get('content-type'), headers.get('x-content-type-options')],
    ['text/plain; charset=utf-8', 'nosniff'],
  )

  const edge = 8 * 2 ** 20
  const ranges = {
    '0-0': [0, 1],
    '-3': [-3],
    [`${edge - 2}-${edge + 1}`]: [edge - 2, edge + 2],
    [`${edge}-`]: [edge],
  }
  for (const [range, bounds] of Object.entries(ranges)) {
    const response = await fetch(video, { headers: { range: `bytes=${range}` } })
    assert.ok(
      response.status === 206 && clip.subarray(...bounds).equals(Buffer.from(await response.arrayBuffer())),
      range,
    )
  }
  assert.equal((await fetch(video, { headers: { range: `bytes=${clip.length}-` } })).status, 416)
  assert.equal((await fetch(empty, { headers: { range: 'bytes=0-99' } })).status, 200)
})

test('a repeated send is stored once, and a bad one is refused by its cause', async (t) => {
  const { world, post, tab } = await setUp(t)
  const on = { projectId: post.projectId, post: post.id, key: 'key-of-the-send' }
  const answer = { ...on, type: 'answer', question: 'q1', choices: ['o2', 'o2'], text: '' }
  const bad = [
    ['not json', /bad form/],
    [{ ...answer, projectId: '../x' }, /bad projectId/],
    [{ ...answer, choices: ['o9'] }, /no such option/],
    [{ ...answer, post: 'p_00000000000000' }, /no longer in the store/],
    [{ ...on, type: 'comment', text: 'x'.repeat(50_001) }, /over the limit/],
  ]
  for (const [message, cause] of bad) assert.match((await tab.send(message)).message, cause)
  tab.socket.send(JSON.stringify(answer))
  await tab.send(answer)
  assert.deepEqual((await tab.send(answer)).post.questions[0].answer.choices, ['o2'])
  assert.deepEqual(world.subjects(), ['answer: B to Secret plans?', 'ask: Secret plans?'])
})
