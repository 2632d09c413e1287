import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { until } from '../support/world.ts'
import { AGENT, connected, postTitled, scopeLink, showFiles, startReview } from './page.ts'

/** A headless browser shows no notification and believes that every tab has the focus. */
const UNWATCHED_TAB = `
  window.notified = []
  document.hasFocus = () => false
  window.Notification = class extends EventTarget {
    static permission = 'granted'
    static requestPermission = async () => 'granted'
    constructor(title) { super(); notified.push(Object.assign(this, { title })) }
    close() {}
  }`

test(
  'a row is unread until its post has been in view, and the tab counts questions',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    const dots = page.getByRole('img', { name: 'Unread' })
    const icon = async () =>
      decodeURIComponent((await page.locator('link[rel=icon]').getAttribute('href')) ?? '')
    await project.show('Seen at once', { session: 'one' })
    await scopeLink(page, 'Seen at once').click()
    assert.equal(await dots.count(), 0)

    await project.ask('Asked elsewhere', { session: 'two' })
    await scopeLink(page, 'Asked elsewhere').locator(dots).waitFor()
    assert.equal(await page.title(), '(1) Dailies')
    assert.match(await icon(), />1<\/text>/)
    await page.reload()
    await dots.waitFor()

    await scopeLink(page, 'All posts').click()
    await dots.waitFor({ state: 'detached' })
    await scopeLink(page, 'Seen at once').click()
    await project.show('More', { session: 'two' })
    await dots.waitFor()
    await page.evaluate(() => localStorage.removeItem('dailies:read:scopes'))
    await page.reload()
    await scopeLink(page, 'Asked elsewhere').waitFor()
    assert.equal(await dots.count(), 0)
  },
)

test('notifications are opt-in, come once across tabs, and lead to the post', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await page.context().addInitScript(UNWATCHED_TAB)
  const tabs = [await page.context().newPage(), await page.context().newPage()]
  for (const tab of tabs) await tab.goto(page.url()).then(() => connected(tab))
  await page.close()
  const titles = () =>
    Promise.all(tabs.map((tab) => tab.evaluate<string[]>('notified.map(({ title }) => title)')))

  await project.show('Unannounced', AGENT)
  for (const tab of tabs) await postTitled(tab, 'Unannounced').waitFor()
  await tabs[0].getByRole('switch', { name: 'Desktop notifications' }).click()
  await tabs[1].getByRole('switch', { checked: true }).waitFor()
  await project.ask('First', AGENT)
  const { id } = await project.show('Second', AGENT)
  await until(async () => (await titles()).flat().includes('Second'))
  assert.deepEqual((await titles()).flat().toSorted(), ['First', 'Second'])

  const teller = tabs[(await titles()).findIndex((list) => list.includes('Second'))]
  await teller.evaluate('notified.at(-1).dispatchEvent(new Event("click"))')
  assert.match(teller.url(), new RegExp(`post=${id}`))
})

test('that the agent was told of a broken file shows under it, with the delivery', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await project.hook(
    'SessionStart',
    AGENT.session,
    { source: 'startup' },
    { env: { CLAUDE_PID: String(process.pid) } },
  )
  await showFiles(project, { 'broken.png': Buffer.from('\x89PNG\r\n\x1a\n and no more', 'latin1') })
  const line = page.locator('.file .failure-line', { hasText: 'Reported to the agent' })
  await line.getByText('Queued').waitFor()
  await project.ok(['watch'], AGENT)
  await line.getByText('Delivered').waitFor()
})
