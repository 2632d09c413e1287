import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openTab, withBrowser } from '../support/browser.ts'
import { createWorld } from '../support/world.ts'
import { AGENT, connected, postTitled, startReview } from './page.ts'

const SIGNED_OUT = 'Sign in from your terminal'

test(
  'a link signs the browser in, and leaves no code in the address and no cookie',
  withBrowser,
  async (t) => {
    const world = createWorld(t)
    const { url, id } = await world.project().show('Cape', AGENT)
    const { origin } = new URL(url)
    const page = await openTab(world, `${origin}/#code=expired`)
    await page.getByText(SIGNED_OUT).waitFor()
    await page.getByText('dailies open').waitFor()

    await page.goto(url)
    await postTitled(page, 'Cape').waitFor()
    assert.equal(page.url(), `${origin}/#post=${id}`)
    assert.deepEqual(await page.context().cookies(), [])

    const later = await page.context().newPage()
    await later.goto(`${origin}/#post=${id}&code=expired`)
    await postTitled(later, 'Cape').waitFor()
    await connected(later)
  },
)

test('a token that the watcher turns down asks for a new link, which works', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await page.getByText('Nothing to review yet').waitFor()
  await page.evaluate(() => localStorage.setItem('dailies:sign-in:token', '"of-another-store"'))
  await page.reload()
  await page.getByText(SIGNED_OUT).waitFor()

  await page.goto((await project.show('Cape', AGENT)).url)
  assert.equal(await postTitled(page, 'Cape').getByRole('img').getAttribute('alt'), 'a.png')
})

test(
  'a bookmark opened while the watcher is down says what to run, and comes back',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t)
    await project.show('Cape', AGENT)
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined))
    await world.killWatcher()

    const bookmark = await page.context().newPage()
    await bookmark.goto(page.url())
    await bookmark.getByText('Dailies is not running').waitFor()
    await bookmark.getByText('dailies open').waitFor()

    await project.ok(['open'])
    await postTitled(bookmark, 'Cape').waitFor()
    assert.deepEqual(await bookmark.evaluate(() => caches.keys()), [])
  },
)
