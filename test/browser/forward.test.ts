import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { pipeline } from 'node:stream'
import { test } from 'node:test'
import { openTab, withBrowser } from '../support/browser.ts'
import { createWorld, until } from '../support/world.ts'
import { AGENT, noteField, reaches, typeAndSend } from './page.ts'

test('through a forward on another port, viewing and commenting work', withBrowser, async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const link = new URL((await project.show('Cape', AGENT)).url)
  const remotePort = Number(link.port)
  const forward = createServer((near) => pipeline(near, connect(remotePort, '127.0.0.1'), near, () => {}))
  await once(forward.listen(0, '127.0.0.1'), 'listening')
  t.after(() => forward.close())
  link.host = `localhost:${forward.address().port}`

  const page = await openTab(world, link.href)
  await until(() => page.getByRole('img', { name: 'a.png' }).evaluate((image) => image.naturalWidth > 0))
  await typeAndSend(noteField(page), 'Too dark')
  await reaches(page, 'Too dark', 'Queued')
  assert.match(await project.ok(['watch'], AGENT), /Too dark/)
})
