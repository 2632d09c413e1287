// The Changes tab: how soon an edit is on the page, and what a long list and a long diff cost the browser.
import type { Browser, Page } from 'playwright-core'
import { sleep } from '../../lib/config/processes.ts'
import { smallEdits, sourceText, writeEdits } from './edit-history.ts'
import type { Machine } from './machine.ts'
import { inStartUps, wallClock, type Figure } from './measure.ts'

const EDITS = 5000
const DIFF_LINES = 20_000

/** Runs in the page. It notes when the frame that holds each file's diff was done, and the longest task. */
const PROBE = `{
  const painted = (window.painted = {})
  new MutationObserver(() => {
    const path = document.querySelector('.edit-pane:has(.diff-row)')?.ariaLabel
    if (path && !painted[path])
      requestAnimationFrame(() => setTimeout(() => (painted[path] ??= performance.timeOrigin + performance.now())))
  }).observe(document, { childList: true, subtree: true })
  window.longest = 0
  new PerformanceObserver((tasks) => (longest = Math.max(longest, ...tasks.getEntries().map(({ duration }) => duration))))
    .observe({ type: 'longtask' })
}`

const scrollThrough = (selector: string): string => `(async () => {
  const scroller = document.querySelector('${selector}')
  let nodes = 0
  for (let step = 0; step <= 40; step++) {
    scroller.scrollTop = (scroller.scrollHeight * step) / 40
    await new Promise((resolve) => setTimeout(resolve, 100))
    nodes = Math.max(nodes, document.querySelectorAll('*').length)
  }
  return nodes
})()`

async function paintedAt(page: Page, path: string): Promise<number> {
  const handle = await page.waitForFunction((name) => Reflect.get(globalThis, 'painted')[name], path, {
    polling: 100,
  })
  return Number(await handle.jsonValue())
}

/** The browser reports no task under 50 ms, so a figure of 0 means that none was longer. */
async function* effort(page: Page, what: string, scroller: string): AsyncGenerator<Figure> {
  const nodes = await page.evaluate<number>(scrollThrough(scroller))
  yield {
    what: `${what}, longest task`,
    unit: 'ms',
    value: await page.evaluate<number>('longest'),
    budget: 250,
  }
  yield { what: `${what}, most elements`, unit: 'nodes', value: nodes, budget: 10_000 }
}

export async function* measureChangesTab(machine: Machine, browser: Browser): AsyncGenerator<Figure> {
  const { project } = machine.status()
  await writeEdits(machine.data, project, smallEdits(EDITS, 400))
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: 'en-US' })
  await context.addInitScript(PROBE)
  const page = await context.newPage()
  await page.goto(`${machine.signInLink()}&tab=changes`)
  await page.locator('.diff-row span[style]').first().waitFor({ timeout: 120_000 })
  yield {
    what: 'Opening the Changes tab, longest task',
    unit: 'ms',
    value: await page.evaluate<number>('longest'),
  }

  let round = 0
  async function recordToPaint(was: string, is: string): Promise<number> {
    const path = `src/live-${round++}.ts`
    await sleep(300)
    await writeEdits(machine.data, project, [{ path, was, is }])
    const recordedAt = wallClock()
    await sleep(200)
    return (await paintedAt(page, path)) - recordedAt
  }

  const [was, is] = [sourceText(200, 1, 100), sourceText(200, 2, 100)]
  yield inStartUps(
    machine,
    'Edit recorded → diff painted, after 5,000 edits',
    10,
    () => recordToPaint(was, is),
    11,
  )

  await page.evaluate('longest = 0')
  yield* effort(page, 'Scrolling 5,000 edits', '.edit-list')

  await page.keyboard.press('g')
  await page.evaluate('longest = 0')
  const value = await recordToPaint(sourceText(DIFF_LINES, 1, 2), sourceText(DIFF_LINES, 2, 2))
  yield { what: 'Edit recorded → 20,000-line diff painted', unit: 'ms', value }
  yield* effort(page, 'Opening and scrolling a 20,000-line diff', '.diff')
  await context.close()
}
