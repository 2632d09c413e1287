import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'
import { test } from 'node:test'
import { chime } from '../../lib/demo/assets.ts'
import { newProfile, openTab, withBrowser } from '../support/browser.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld, png, until } from '../support/world.ts'
import { generate, property, stageOf, style, withFfmpeg, writeFiles } from './media-page.ts'
import { dracoModel } from './models.ts'
import { AGENT, postTitled, scopeLink } from './page.ts'
import { pdfOf } from './pdfs.ts'

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
}
const BOX = { type: 'picture', size: [200, 100], shapes: [{ type: 'box', at: [20, 20], size: [40, 40] }] }

/** The plainest host there is: under a subfolder, with no ranges and no CORS. */
async function host(t, folder) {
  const server = createServer((request, response) => {
    const path = join(
      folder,
      decodeURIComponent(new URL(request.url, 'http://host').pathname.replace('/review/', '/')),
    )
    const body = existsSync(path) ? readFileSync(path) : undefined
    response
      .writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' })
      .end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}/review/index.html`
}

async function exported(t) {
  const world = createWorld(t)
  const project = world.project('game', { branch: 'game-12-cape' })
  generate(project, 'old.ogv', 'testsrc=s=96x64:d=1', '-c:v', 'libtheora')
  writeFiles(project, {
    'model.glb': dracoModel(),
    'manual.pdf': pdfOf(2),
    'step.wav': chime([440]),
    '設計.md': '# Hem\n\n```mermaid\ngraph LR\nRig --> Cloth\n```\n',
    'web/index.html':
      '<link rel="stylesheet" href="css/site.css"><p id="state">stopped</p><script src="/app.js"></script>',
    'web/css/site.css': '@import "more.css";',
    'web/css/more.css': 'p { color: rgb(1, 2, 3) }',
    'web/app.js': 'localStorage.setItem("a", "running"); state.textContent = localStorage.getItem("a")',
  })
  await project.ok(
    ['show', 'old.ogv', 'model.glb', 'manual.pdf', 'step.wav', '設計.md', 'web', '-t', 'Every medium'],
    AGENT,
  )
  await project.ok(['answer', (await project.ask('どちらにしますか', AGENT)).id, 'B', '--note', 'but warmer'])

  project.write('cape.png', png(200, 100))
  const { post, url } = await project.json(['show', 'cape.png', '-t', 'First cape'], AGENT)
  const note = {
    type: 'comment',
    key: 'the-note',
    projectId: post.projectId,
    post: post.id,
    item: post.items[0].id,
  }
  await (
    await connectTab(world, url)
  ).send({ ...note, text: 'Too dark', anchor: BOX, still: png(20, 20).toString('base64') })
  project.write('cape.png', png(200, 100, [10, 10, 10]))
  await project.ok(['show', 'cape.png', '-t', 'Second cape'], AGENT)
  const site = await project.json(['export', '../site'])
  await project.ok(['stop'])
  return { world, site }
}

test('an export shows every medium, note, version and comparison, read-only', withFfmpeg, async (t) => {
  const { world, site } = await exported(t)
  for (const [where, url] of [
    ['from file://', site.url],
    ['from a static host', await host(t, site.folder)],
  ]) {
    await t.test(where, async () => {
      const profile = await newProfile(world, {
        viewport: { width: 1000, height: 700 },
        reducedMotion: 'reduce',
      })
      const requests = []
      profile.on('request', (request) => requests.push(request.url()))
      const page = await profile.newPage()
      await page.goto(url)

      const second = postTitled(page, 'Second cape')
      await second.getByRole('button', { name: 'Show where note 1 points' }).click()
      await page.getByRole('dialog').getByText('Too dark').waitFor()
      assert.equal(await page.getByRole('textbox').count(), 0)
      assert.equal(await page.getByRole('button', { name: /^(Box|Resolve|OK)$/ }).count(), 0)
      await page.goBack()
      await second.getByRole('button', { name: 'Compare cape.png' }).click()
      await page.getByRole('button', { name: 'Difference' }).click()
      await page
        .getByRole('dialog')
        .getByText(/100(\.0+)? ?% /)
        .first()
        .waitFor()
      await page.keyboard.press('Escape')

      await page.getByRole('searchbox').fill('ドチラ warmer')
      await until(async () => (await page.getByRole('article').count()) === 1)
      await page.getByText('but warmer').waitFor()
      await scopeLink(page, 'GAME-12').click()
      await page.getByRole('searchbox').fill('medium')
      await postTitled(page, 'Every medium').waitFor()

      const video = (await stageOf(page, 'old.ogv')).locator('video')
      await until(async () => (await property(video, 'videoWidth')) === 96)
      await until(async () => property((await stageOf(page, 'model.glb')).locator('model-viewer'), 'loaded'))
      await (await stageOf(page, 'manual.pdf')).locator('canvas').first().waitFor()
      await (await stageOf(page, 'step.wav')).getByText('0:01').waitFor()
      await (await stageOf(page, '設計.md')).getByRole('heading', { name: 'Hem' }).waitFor()
      const site = (await stageOf(page, 'web/index.html')).frameLocator('iframe').frameLocator('iframe')
      assert.equal(await style(site.getByText('running'), 'color'), 'rgb(1, 2, 3)')
      assert.deepEqual(
        requests.filter(
          (address) =>
            !/^(blob|data|about):/.test(address) && !address.startsWith(url.replace('index.html', '')),
        ),
        [],
      )
      await profile.close()
    })
  }
})

test('an exported page loads its own files, and nothing from another origin', withBrowser, async (t) => {
  const reached: string[] = []
  const other = createServer((request, response) => {
    reached.push(request.url ?? '')
    response.end()
  })
  await once(other.listen(0, '127.0.0.1'), 'listening')
  t.after(() => other.close().closeAllConnections())
  const origin = `http://127.0.0.1:${(other.address() as AddressInfo).port}`
  const world = createWorld(t)
  const project = world.project()
  writeFiles(project, {
    'web/index.html': `<script src="${origin}/early.js"></script><!doctype html><p id="state"></p>
      <img src="${origin}/a.png"><script src="app.js"></script>`,
    'web/app.js': `onload = () => fetch('${origin}/data').catch(() => {}).then(() => (state.textContent = 'settled'))`,
  })
  await project.ok(['show', 'web'])
  const site = await project.json(['export', '../site'])
  for (const url of [site.url, await host(t, site.folder)]) {
    const stage = await stageOf(await openTab(world, url), 'web/index.html')
    await stage.frameLocator('iframe').frameLocator('iframe').getByText('settled').waitFor()
    assert.deepEqual(reached, [])
  }
})

test('an export pages through its history, and opens a link to an old post', withBrowser, async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const oldest = await project.show('Post 0')
  for (let number = 1; number < 45; number++) await project.show(`Post ${number}`)
  const { url } = await project.json(['export', '../site'])
  const page = await openTab(world, url)
  await until(async () => {
    await page.mouse.wheel(0, 2000)
    return postTitled(page, 'Post 0').count()
  })
  await postTitled(await openTab(world, `${url}#post=${oldest.id}`), 'Post 0').waitFor()
})
