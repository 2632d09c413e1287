// A browser tab that tells how long it took for something to be painted.
import type { Browser, Page } from 'playwright-core'
import type { Machine } from './machine.ts'

/** Runs in the page. A picture or a video counts only once it has something to show. */
const PROBE = `{
  const frame = () => new Promise(requestAnimationFrame)
  const isReady = (node) =>
    node.localName === 'img' ? node.complete && node.naturalWidth > 0
    : node.localName === 'video' ? node.readyState >= 2 && !node.seeking
    : true
  window.paintOf = async (selector) => {
    let node
    while (!((node = document.querySelector(selector)) && isReady(node))) {
      if (performance.now() - (window.actedAt ?? 0) > 60000) throw new Error('Never painted: ' + selector)
      await frame()
    }
    await node.decode?.()
    await frame()
    await new Promise((resolve) => setTimeout(resolve))
    return performance.now() - (window.actedAt ?? 0)
  }
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => (window.actedAt = performance.now()), true)
  if (self === top && location.host) window.firstPaint = frame().then(() => paintOf(wanted))
}`

export const pictureOf = (post: string): string => `#${post} img`

export class Tab {
  readonly page: Page
  private origin = ''

  private constructor(page: Page) {
    this.page = page
  }

  static async start(browser: Browser): Promise<Tab> {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: 'en-US' })
    await context.addInitScript(PROBE)
    return new Tab(await context.newPage())
  }

  static async signedIn(machine: Machine, browser: Browser): Promise<Tab> {
    const tab = await Tab.start(browser)
    await tab.open(machine.signInLink(), '.scope-link')
    return tab
  }

  /** Milliseconds from the start of loading a link, or a fragment of the last one, until `selector` is painted. */
  async open(link: string, selector: string): Promise<number> {
    const url = new URL(link, this.origin || undefined)
    this.origin = url.origin
    await this.page.goto('about:blank')
    // Scripts run in the order in which they were added, so the last selector counts.
    await this.page.addInitScript(`window.wanted = ${JSON.stringify(selector)}`)
    await this.page.goto(url.href, { waitUntil: 'commit' })
    return this.page.evaluate<number>('firstPaint')
  }

  /** Milliseconds from the key or click in `act` until `selector` is painted. */
  async after(act: () => Promise<unknown>, selector: string): Promise<number> {
    const painted = this.page.evaluate<number>(
      `actedAt = performance.now(), paintOf(${JSON.stringify(selector)})`,
    )
    return (await Promise.all([painted, act()]))[0]
  }

  close(): Promise<void> {
    return this.page.context().close()
  }
}
