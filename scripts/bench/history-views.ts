// The page over a long history: searching it, linking into it, and scrolling through it.
import type { Browser, Page } from 'playwright-core'
import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'
import { inStartUps, ROUNDS_WITH_ROOM, type Figure } from './measure.ts'
import { Tab } from './tab.ts'

const SCROLLED_POSTS = 1000
const SETTLING_MS = 1000

/** Runs in the page: from the next key press until the frame with that query's results is done. */
const timeToResults = (query: string): string => `new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (document.querySelector('[data-query]')?.dataset.query !== ${JSON.stringify(query)}) return
    observer.disconnect()
    requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now() - keyAt)))
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-query'] })
})`

async function keyToResults(page: Page, query: string): Promise<number> {
  const field = page.getByRole('searchbox')
  // From other results, so that each round draws a new list.
  await field.fill('png')
  await sleep(250)
  await field.evaluate((node, text) => void Object.assign(node, { value: text }), query.slice(0, -1))
  const time = page.evaluate<number>(timeToResults(query))
  await sleep(30)
  await page.keyboard.press(query.slice(-1))
  return time
}

export async function* measureSearch(machine: Machine, page: Page): AsyncGenerator<Figure> {
  const queries = { 'common words': 'マント harbour', 'no match in all history': 'cape zebra' }
  for (const [what, query] of Object.entries(queries)) {
    yield inStartUps(
      machine,
      `Search key → results, ${what}`,
      5,
      () => keyToResults(page, query),
      ROUNDS_WITH_ROOM,
    )
  }
  await page.getByRole('searchbox').fill('')
}

const SCROLL = `(async () => {
  const seen = new Set()
  let nodes = 0
  scrollTo(0, document.documentElement.scrollHeight)
  while (seen.size < ${SCROLLED_POSTS}) {
    for (const { id } of document.querySelectorAll('article')) seen.add(id)
    nodes = Math.max(nodes, document.querySelectorAll('*').length)
    scrollBy(0, innerHeight * 3)
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  }
  return nodes
})()`

export async function* measureScrolling(machine: Machine, browser: Browser): AsyncGenerator<Figure> {
  const tab = await Tab.start(browser)
  await tab.open(machine.signInLink(), 'article')
  const { page } = tab
  const devTools = await page.context().newCDPSession(page)
  // Always at the top, since the posts that are in view differ by 10 MB from place to place.
  const heap = async (): Promise<number> => {
    await page.evaluate('scrollTo(0, 0)')
    await sleep(SETTLING_MS)
    await devTools.send('HeapProfiler.collectGarbage')
    return (await devTools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20
  }
  // The second stretch tells growth from what the browser compiles and caches once.
  let nodes = 0
  let after = await heap()
  for (const stretch of ['first', 'next']) {
    const before = after
    nodes = Math.max(nodes, await page.evaluate<number>(SCROLL))
    after = await heap()
    yield {
      what: `Scrolling the ${stretch} 1,000 posts, heap growth`,
      unit: 'MB',
      value: after - before,
    }
  }
  yield { what: 'Most elements meanwhile', unit: 'nodes', value: nodes }
  await tab.close()
}
