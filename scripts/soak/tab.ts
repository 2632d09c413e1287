// One tab, and the person at it. It is never reloaded.
import { setTimeout as sleep } from 'node:timers/promises'
import type { BrowserContext, CDPSession, Page } from 'playwright-core'
import type { Tally } from './tally.ts'

/** Runs in the page, and collects the id of each post that is drawn. */
const COLLECT_POSTS = `
  window.drawn = new Set()
  new MutationObserver(() => {
    for (const card of document.querySelectorAll('[data-post] article'))
      drawn.add(card.closest('[data-post]').dataset.post)
  }).observe(document, { childList: true, subtree: true })`
/** In one step, since newer posts may push it off the page until it has the focus. Gives its title. */
const focusPostFor = (tab: number): string => `{
  const title = [...document.querySelectorAll('article h2')].find((one) => one.textContent.endsWith('for tab ${tab}'))
  const post = title?.closest('article')
  const answer = !post?.querySelector('.remark') && post?.querySelector('[aria-label="Your answer"]')
  const field = answer || post?.querySelector('textarea[aria-label="Note on this post"]')
  field?.focus()
  field && title.textContent
}`
/** Waits for the posts on the page to load, so that a slow machine skips none. Gives the oldest of them. */
const SCROLL_ON = `(async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
  const slots = [...document.querySelectorAll('[data-post]')]
  if (slots.every((slot) => slot.querySelector('article'))) slots.at(-1)?.scrollIntoView()
  return slots.at(-1)?.dataset.post
})()`
const STUCK_MS = 30_000

export class Tab {
  private readonly number: number
  private readonly page: Page
  private readonly inspector: CDPSession
  private readonly tally: Tally

  private constructor(number: number, page: Page, inspector: CDPSession, tally: Tally) {
    this.number = number
    this.page = page
    this.inspector = inspector
    this.tally = tally
  }

  static async open(number: number, profile: BrowserContext, url: string, tally: Tally): Promise<Tab> {
    const page = await profile.newPage()
    page.on('pageerror', (error) => tally.faults.push(`tab ${number} threw ${error.stack}`))
    await page.addInitScript(COLLECT_POSTS)
    await page.goto(url)
    await page.locator('[data-connection=live]').waitFor({ state: 'attached' })
    return new Tab(number, page, await profile.newCDPSession(page), tally)
  }

  /** Replies to the newest post for this tab, connected or not. Tabs share drafts, so each has posts of its own. */
  async step(): Promise<void> {
    const { page, tally } = this
    const title = await page.evaluate<string | undefined>(focusPostFor(this.number))
    if (title) {
      const isAnswer = await page.evaluate<boolean>(`document.activeElement.ariaLabel === 'Your answer'`)
      const remark = tally.newRemark(isAnswer ? 'answer' : 'note', title)
      await page.keyboard.insertText(remark)
      await page.keyboard.press('Enter')
      tally.remarks.push(remark)
    }
    await page.evaluate('document.activeElement.blur(), scrollTo(0, 0)')
  }

  /** Of the posts, those that it has never drawn, even after scrolling through its feed. */
  async missing(posts: readonly string[]): Promise<string[]> {
    await this.page.evaluate('scrollTo(0, 0)')
    let reached: string | undefined
    for (let movedAt = performance.now(); ; await sleep(50)) {
      const drawn = new Set(await this.page.evaluate<string[]>('[...drawn]'))
      const missing = posts.filter((id) => !drawn.has(id))
      if (missing.length === 0 || performance.now() - movedAt > STUCK_MS) return missing
      const oldest = await this.page.evaluate<string | undefined>(SCROLL_ON)
      if (oldest !== reached) [reached, movedAt] = [oldest, performance.now()]
    }
  }

  /** What its scripts hold, after a collection. */
  async megabytes(): Promise<number> {
    await this.inspector.send('HeapProfiler.collectGarbage')
    return (await this.inspector.send('Runtime.getHeapUsage')).usedSize / 2 ** 20
  }
}
