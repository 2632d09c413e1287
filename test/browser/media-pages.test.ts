import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { property, stageOf, startScreening, writeFiles } from './media-page.ts'
import { AGENT, showFiles } from './page.ts'

/** The posted page's own frame, inside its holder. */
const frameOf = (page: Page): Locator => page.frameLocator('iframe').locator('iframe')

/** Exports `add`, of two integers. */
const ADDER_WASM = Buffer.from(
  '0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b',
  'hex',
)

test('a WebAssembly folder runs, reloads, and is unloaded when far away', withBrowser, async (t) => {
  const { project, page } = await startScreening(t)
  writeFiles(project, {
    'web/index.html': '<!doctype html><button>Start</button><script type="module" src="js/main.js"></script>',
    'web/js/engine.js': 'export const engine = await WebAssembly.instantiateStreaming(fetch("game.wasm"))',
    'web/js/main.js': `import { engine } from './engine.js'
      const button = document.querySelector('button')
      localStorage.setItem('score', engine.instance.exports.add(40, 2))
      button.textContent = 'Score ' + localStorage.getItem('score')
      button.onclick = () => (button.textContent = 'Pressed')`,
    'web/game.wasm': ADDER_WASM,
  })
  await project.ok(['show', 'web'], AGENT)
  const game = frameOf(page).contentFrame()
  await game.getByText('Score 42').waitFor()
  assert.equal(await frameOf(page).getAttribute('sandbox'), 'allow-scripts allow-pointer-lock')

  await page.getByRole('button', { name: 'Interact with' }).click()
  await page.keyboard.press('Tab')
  await page.keyboard.press('Space')
  await game.getByText('Pressed').waitFor()
  await page.getByRole('button', { name: 'Reload' }).click()
  await game.getByText('Score 42').waitFor()

  for (const name of ['a.png', 'b.png', 'c.png']) await showFiles(project, { [name]: png(900, 700) })
  await stageOf(page, 'c.png')
  await page.locator('iframe').waitFor({ state: 'detached' })
})

test('a page that takes the wheel, the focus and the view leaves the feed free', withBrowser, async (t) => {
  const { project, page } = await startScreening(t)
  await showFiles(project, { 'below.png': png(900, 700) })
  await showFiles(project, {
    'greedy.html': `<input><p>0</p><script>
      addEventListener('wheel', (event) => event.preventDefault(), { passive: false })
      setInterval(() => {
        document.querySelector('input').focus()
        document.querySelector('p').scrollIntoView()
        document.querySelector('p').textContent++
      }, 30)</script>`,
  })
  const ticks = async () => Number(await frameOf(page).contentFrame().locator('p').textContent())
  await until(ticks)

  await page.getByRole('button', { name: 'Interact with' }).hover()
  await page.mouse.wheel(0, 400)
  await until(() => page.evaluate('scrollY >= 400'))
  const before = await ticks()
  await until(async () => (await ticks()) > before + 5)
  assert.ok(Number(await page.evaluate('scrollY')) >= 400)
  await until(() => page.evaluate('document.activeElement.tagName !== "IFRAME"'))
})

/** Tries each way to the store, even with the token in hand, and lists those that worked. */
function prober(token: string): string {
  return `<script>//<![CDATA[
    const attempts = {
      storage: () => { if (!JSON.stringify(localStorage).includes('${token}')) throw 0 },
      parent: () => { if (parent === self) throw 0; parent.document.title },
      fetch: () => fetch('/data/overview.js?token=${token}').then((reply) => reply.text()),
      socket: () => new Promise((onopen, onerror) =>
        Object.assign(new WebSocket('ws://' + location.host + '/live?token=${token}'), { onopen, onerror })),
    }
    Promise.all(Object.entries(attempts).map(async ([name, attempt]) => {
      try { await attempt(); return [name] } catch { return [] }
    })).then((worked) => (self.outcome = { origin, worked: worked.flat() }))
  //]]></script>`
}

test('posted HTML and SVG cannot reach the store, framed or in their own tab', withBrowser, async (t) => {
  const { project, page, requests } = await startScreening(t)
  const token = await until(() => requests.map((url) => new URL(url).searchParams.get('token')).find(Boolean))
  await showFiles(project, {
    'probe.html': prober(token),
    'probe.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${prober(token)}</svg>`,
  })
  const keptOut = { origin: 'null', worked: [] }

  const frame = await until(() => page.frames().find((each) => each.url().endsWith('probe.html')))
  assert.deepEqual(await until(() => frame.evaluate('self.outcome')), keptOut)
  assert.equal(await page.evaluate('self.outcome'), undefined)

  for (const element of [frameOf(page), page.getByRole('img', { name: 'probe.svg' })]) {
    const tab = await page.context().newPage()
    await tab.goto(String(await property(element, 'src')))
    assert.deepEqual(await until(() => tab.evaluate('self.outcome')), keptOut)
  }
})
