import { once } from 'node:events'
import { text as readAll } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import type { Browser, Page } from 'playwright-core'
import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'
import { inStartUps, wallClock, type Figure } from './measure.ts'
import { measureSearch } from './history-views.ts'

/** Runs in the page. It notes when the frame that holds each post's picture was done, and when a key went down. */
const PROBE = `{
  const now = () => performance.timeOrigin + performance.now()
  const afterPaint = (note) => requestAnimationFrame(() => setTimeout(note))
  const painted = (window.painted = {})
  document.addEventListener('load', ({ target }) => {
    const post = target.localName === 'img' && target.closest('article')?.id
    if (post) target.decode().then(() => afterPaint(() => (painted[post] ??= now())), () => {})
  }, true)
  document.addEventListener('keydown', () => (window.keyAt = now()), true)
}`

async function paintedAt(page: Page, post: string): Promise<number> {
  const handle = await page.waitForFunction((id) => Reflect.get(globalThis, 'painted')[id], post, {
    polling: 100,
  })
  return Number(await handle.jsonValue())
}

async function showToPaint(machine: Machine, page: Page): Promise<number> {
  const picture = machine.newPicture()
  await sleep(200)
  const start = wallClock()
  const { id } = machine.post(['show', picture])
  await sleep(150)
  return (await paintedAt(page, id)) - start
}

async function sendToExit(machine: Machine, page: Page, command: 'wait' | 'watch'): Promise<number> {
  const { id } = machine.post(['ask', 'Which?', '-o', 'This', '-o', 'That'])
  const child = machine.startAgent(command === 'wait' ? ['wait', id] : ['watch'])
  const [exited, output] = [once(child, 'exit').then(wallClock), child.stdout && readAll(child.stdout)]
  const field = page.locator(`#${id}`).getByRole('textbox', { name: 'Your answer' })
  await field.fill('The second')
  await sleep(300)
  await page.keyboard.press('Enter')
  const exitedAt = await exited
  if (!(await output)?.includes('The second')) throw new Error(`${command} did not print the answer.`)
  return exitedAt - Number(await page.evaluate('keyAt'))
}

async function openToPaint(page: Page, url: string, newest: string): Promise<number> {
  await page.goto('about:blank')
  await sleep(200)
  await page.goto(url, { waitUntil: 'commit' })
  await sleep(300)
  return (await paintedAt(page, newest)) - Number(await page.evaluate('performance.timeOrigin'))
}

async function scriptKilobytes(page: Page, post: string): Promise<number> {
  const loaded = await page.evaluate<string[]>(
    `performance.getEntriesByType("resource")
      .filter(({ startTime }) => performance.timeOrigin + startTime < ${await paintedAt(page, post)})
      .map(({ name }) => name)`,
  )
  const scripts = loaded.filter((url) => /\/assets\/.*\.js$/.test(url))
  const sizes = await Promise.all(
    scripts.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
  )
  return sizes.reduce((sum, size) => sum + size) / 1000
}

/** `farBack` is a post from the middle of a long history. */
export async function* measurePage(
  machine: Machine,
  browser: Browser,
  farBack?: string,
): AsyncGenerator<Figure> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: 'en-US' })
  await context.addInitScript(PROBE)
  const page = await context.newPage()
  // A question on the first page is the case with the most script.
  machine.post(['ask', 'Which?', '-o', 'This', '-o', 'That'])
  const { id, url } = machine.post(['show', machine.newPicture()])
  await page.goto(url)
  await paintedAt(page, id)

  yield inStartUps(
    machine,
    'Open the page → first post painted',
    10,
    () => openToPaint(page, new URL(url).origin, id),
    11,
  )
  yield {
    what: 'Script for the first paint, gzipped',
    unit: 'KB',
    value: await scriptKilobytes(page, id),
    budget: 50,
  }
  yield inStartUps(machine, '`show` starts → picture painted', 5, () => showToPaint(machine, page))
  for (const command of ['wait', 'watch'] as const) {
    yield inStartUps(
      machine,
      `Send → \`${command}\` has exited`,
      1.5,
      () => sendToExit(machine, page, command),
      11,
    )
  }
  yield* measureSearch(machine, page)
  if (farBack) {
    yield inStartUps(
      machine,
      'Open a link half-way back → painted',
      10,
      () => openToPaint(page, `${new URL(url).origin}/#post=${farBack}`, farBack),
      11,
    )
  }
  await context.close()
}
