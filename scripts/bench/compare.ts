import { join } from 'node:path'
import type { Browser, Page } from 'playwright-core'
import sharp from 'sharp'
import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'
import type { Figure } from './measure.ts'

const FRAMES = 60
const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline']
/** What Chromium's trace calls a decode, in the compositor and in the decoder itself. */
const DECODES = /^(?:Decode Image|Decode LazyPixelRef)$/

const UNTIL_MAP = `new Promise(function look(found) {
  document.querySelector('dialog canvas') ? found() : setTimeout(look, 10, found)
})`

interface TraceEvent {
  name: string
  pid: number
  tid: number
  /** Microseconds on the processor, which other programs' load does not lengthen. */
  tdur?: number
  dur?: number
}

async function trace(browser: Browser, page: Page, action: () => Promise<void>): Promise<TraceEvent[]> {
  await browser.startTracing(page, { categories: CATEGORIES })
  await action()
  return (JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] }).traceEvents
}

/** Mottled, so that it is as much work to decode as a photograph. */
async function post4k(machine: Machine, names: string[]): Promise<string> {
  const noise = { type: 'gaussian', mean: 128, sigma: 40 } as const
  for (const name of names) {
    await sharp({ create: { width: 960, height: 540, channels: 3, background: 'grey', noise } })
      .resize(3840, 2160)
      .jpeg({ quality: 90 })
      .toFile(join(machine.project, name))
  }
  return machine.post(['show', ...names]).url
}

async function eachFrame(page: Page, move: (frame: number) => Promise<void>): Promise<void> {
  for (let frame = 0; frame < FRAMES; frame++) {
    await move(frame)
    await page.evaluate('new Promise(requestAnimationFrame)')
  }
}

function perFrame(doing: string, events: TraceEvent[]): Figure[] {
  const count = (names: RegExp): number => events.filter(({ name }) => names.test(name)).length
  if (count(/^UpdateLayoutTree$/) < FRAMES / 2) throw new Error(`Nothing moved while ${doing}.`)
  return [
    {
      what: `Two 4K pictures, ${FRAMES} frames of ${doing}: layout`,
      unit: 'times',
      value: count(/^Layout$/),
      budget: 0,
    },
    {
      what: `Two 4K pictures, ${FRAMES} frames of ${doing}: decoding`,
      unit: 'times',
      value: count(DECODES),
      budget: 0,
    },
  ]
}

function longestTaskMs(events: TraceEvent[]): number {
  const main = events.find(({ name }) => name === 'UpdateLayoutTree')
  const tasks = events.filter(
    ({ name, pid, tid }) => name === 'RunTask' && pid === main?.pid && tid === main.tid,
  )
  if (tasks.length === 0) throw new Error('The trace has no tasks.')
  return Math.max(...tasks.map(({ tdur, dur }) => tdur ?? dur ?? 0)) / 1000
}

export async function* measureComparison(machine: Machine, browser: Browser): AsyncGenerator<Figure> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: 'en-US' })
  const page = await context.newPage()
  await page.goto(await post4k(machine, ['before.jpg', 'after.jpg']))
  await page.getByRole('button', { name: 'Compare after.jpg' }).press('Enter')
  await page.getByRole('button', { name: 'Wipe', exact: true }).click()
  await page.getByRole('slider', { name: 'Wipe position' }).hover()
  await page.mouse.down()
  await sleep(2000)
  const wipe = (frame: number): Promise<void> => page.mouse.move(720 + 600 * Math.sin(frame / 8), 450)
  yield* perFrame('wiping', await trace(browser, page, () => eachFrame(page, wipe)))
  await page.mouse.up()

  await page.mouse.move(600, 400)
  await sleep(500)
  const zoom = (frame: number): Promise<void> => page.mouse.wheel(0, frame < FRAMES / 2 ? -40 : 40)
  yield* perFrame('zooming', await trace(browser, page, () => eachFrame(page, zoom)))

  let seconds = 0
  const events = await trace(browser, page, async () => {
    const start = performance.now()
    await page.keyboard.press('d')
    await page.evaluate(UNTIL_MAP)
    seconds = (performance.now() - start) / 1000
  })
  yield { what: 'Two 4K pictures: time to the difference', unit: 's', value: seconds }
  yield { what: 'Longest main-thread task meanwhile', unit: 'ms', value: longestTaskMs(events), budget: 50 }
  await context.close()
}
