import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import fc from 'fast-check'
import { LIMITS } from '../../schemas/limits.ts'
import { idAt } from '../support/records.ts'
import { seeded } from '../support/seeded.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld, png } from '../support/world.ts'
import { damaged, textOf } from './arbitraries.ts'

test('no message and no request ends the watcher, or is taken for a fault of its own', async (t) => {
  const world = createWorld(t)
  const post = await world.project().ask('Which?')
  const tab = await connectTab(world, post.url)
  const logPath = join(world.data, 'state/dailies.log')
  const assertNoFault = (): void => assert.equal(existsSync(logPath) ? readFileSync(logPath, 'utf8') : '', '')
  const on = { projectId: post.projectId, post: post.id, item: post.items[0].id }
  const note = { ...on, text: 'Too dark', still: png(2, 2).toString('base64') }
  const stored = await tab.send({ ...note, type: 'comment', key: 'the-first-note' })
  const inQueue = { scope: 'all', upTo: idAt('f', 1) }
  let sent = 0

  const messages = damaged(
    { ...note, type: 'comment', anchor: { type: 'lines', from: 1, to: 2, quote: 'a' } },
    { type: 'review', notes: [{ ...note, key: 'in-a-review', references: [note.still] }] },
    { ...on, type: 'amend', note: stored.post.comments[0].id, action: 'edit', text: 'Too light' },
    { ...on, type: 'answer', question: 'q1', choices: ['o1'], text: '' },
    { ...on, type: 'failure', reason: 'It is cut short' },
    { ...on, type: 'select' },
    { ...on, type: 'path' },
    { ...inQueue, type: 'seen', filter: { byFile: true }, seen: true },
    { ...inQueue, type: 'clear' },
  )
  const survivesMessage = fc.asyncProperty(messages, async (message) => {
    tab.socket.send(JSON.stringify({ key: `message-${++sent}`, ...message }))
    // Messages are handled in order, so the refusal of this one comes last.
    const key = `after-${sent}`
    tab.socket.send(JSON.stringify({ key }))
    while (!tab.messages.splice(0).some((reply) => reply.key === key)) await once(tab.socket, 'message')
    assertNoFault()
  })
  await fc.assert(survivesMessage, { ...seeded(10, 40), endOnFailure: true })

  const { host, hostname, port } = new URL(tab.origin)
  const starts = ['', '/', '/api/sign-in', '/live', `/${stored.post.items[0].url}`].concat(
    'feed/all/,search/all/latest,post/,scope/,issue/,series/,changes/all/0,claims/all/0,statements/'
      .split(',')
      .map((name) => `/data/${name}`),
  )
  const rest = fc.array(
    fc.constantFrom(post.id, post.projectId, ...'/ .. % %00 %ff _ - * \\ all __proto__ .js'.split(' ')),
    { maxLength: 4 },
  )
  const query = textOf(
    '&q=',
    '&as=',
    'since%3D',
    'edit%3D',
    '&zip',
    '&download',
    '%',
    '{',
    '"',
    'null',
    '[',
    'a',
  ).map((typed) => typed.replace(/[^!-~]/g, '%e9'))
  const header = fc.constantFrom(
    'Origin: null',
    'Range: bytes=9-1',
    'Range: bytes=-0',
    'Range: x',
    'Content-Length: 0',
    'Connection: Upgrade\r\nUpgrade: websocket',
    'Accept: text/html',
  )
  const method = fc.constantFrom('GET', 'GET', 'HEAD', 'POST')
  const survivesRequest = fc.asyncProperty(
    method,
    fc.constantFrom(...starts),
    rest,
    query,
    header,
    async (verb, start, path, search, extra) => {
      const socket = connect(Number(port), hostname)
      const target = `${start}${path.join('')}?token=${tab.token}&q=${search}`
      socket.write(`${verb} ${target} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n${extra}\r\n\r\n`)
      assert.match(await text(socket), /^HTTP\/1\.1 [234]/)
      assertNoFault()
    },
  )
  await fc.assert(survivesRequest, { ...seeded(10, 80), endOnFailure: true })

  tab.socket.send(Buffer.alloc(LIMITS.pageMessageBytes + 1))
  assert.equal((await once(tab.socket, 'close'))[0], 1009)
  assert.equal((await tab.data(`post/${post.id}`)).id, post.id)
})
