import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { type Project, until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import {
  AGENT,
  assertStillAt,
  connected,
  hasFocus,
  noteField,
  postTitled,
  restartWatcher,
  startReview,
  stopWatcher,
  titlesShown,
  topOf,
} from './page.ts'
import { clickRemove, localText, PAST_UNDO_MS, removeButton, undoNotice } from './removal-page.ts'

const storedTitles = async (project: Project): Promise<string[]> =>
  (await project.json(['list'])).map(({ title }: { title: string }) => title)

test('the ✕ says what will go, and Undo puts the post back as it was', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await project.show('Boots', AGENT)
  await project.ok(['comment', (await project.show('Cape', AGENT)).id, 'Too dark'])
  await project.show('Hood', AGENT)
  const cape = postTitled(page, 'Cape')
  await postTitled(page, 'Hood').waitFor()
  await noteField(cape).fill('Half a thought')
  await cape.evaluate((card) => scrollBy(0, card.getBoundingClientRect().top - 120))
  const top = await topOf(cape)

  await page.clock.install()
  const notice = await clickRemove(page, 'Cape')
  assert.deepEqual(await titlesShown(page), ['Hood', 'Boots'])
  assert.match(await notice.innerText(), /for good, with 1 file and 1 note\./)
  assert.doesNotMatch(await notice.innerText(), /remote/)
  await notice.hover()
  await page.clock.runFor(PAST_UNDO_MS)
  await assertAccessible(page, 'undo')
  await notice.getByRole('button', { name: 'Undo' }).click()
  await assertStillAt(cape, top)
  assert.equal(await noteField(cape).inputValue(), 'Half a thought')

  await removeButton(page, 'Cape').press('Enter')
  assert.ok(await hasFocus(notice.getByRole('button', { name: 'Undo' })))
  await page.mouse.move(900, 10)
  await page.clock.runFor(PAST_UNDO_MS)
  await page.keyboard.press('Enter')
  assert.ok(await hasFocus(cape))
  await page.clock.runFor(PAST_UNDO_MS)
  assert.deepEqual(await storedTitles(project), ['Hood', 'Cape', 'Boots'])
})

test('of several in a row, those that are not undone go, with their drafts', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  for (const title of ['Belt', 'Boots', 'Cape', 'Hood']) await project.show(title, AGENT)
  await noteField(postTitled(page, 'Hood')).fill('Half a thought')
  for (const title of ['Hood', 'Cape']) await clickRemove(page, title)
  await removeButton(page, 'Boots').press('Enter')
  await undoNotice(page, 'Cape').getByRole('button', { name: 'Undo' }).click()
  await page.mouse.move(900, 10)
  await undoNotice(page, 'Boots').getByRole('button').press('Escape')
  assert.ok(await hasFocus(postTitled(page, 'Belt')))

  await until(async () => (await storedTitles(project)).length === 2)
  await until(async () => !/removal|Half a thought/.test(await localText(page)))
  assert.deepEqual(await titlesShown(page), ['Cape', 'Belt'])
  assert.deepEqual(await storedTitles(project), ['Cape', 'Belt'])
  assert.equal(await page.getByRole('region', { name: 'Removals' }).innerText(), '')
})

test('a reload within the time for Undo keeps the post', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await project.show('Cape', AGENT)
  await clickRemove(page, 'Cape')
  await page.clock.install()
  await page.reload()
  await connected(page)
  await page.getByRole('region', { name: 'Removals' }).waitFor()
  await page.clock.runFor(PAST_UNDO_MS)
  assert.deepEqual(await titlesShown(page), ['Cape'])
  assert.deepEqual(await storedTitles(project), ['Cape'])
})

test('while the watcher is down a removal waits, and can still be undone', withBrowser, async (t) => {
  const review = await startReview(t)
  const { project, page } = review
  for (const title of ['Boots', 'Cape']) await project.show(title, AGENT)
  await postTitled(page, 'Cape').waitFor()
  await page.getByRole('region', { name: 'Removals' }).waitFor()
  await stopWatcher(review)
  for (const title of ['Cape', 'Boots']) await clickRemove(page, title)
  await undoNotice(page, 'Boots').getByText('when Dailies is back').waitFor()
  await undoNotice(page, 'Boots').getByRole('button', { name: 'Undo' }).click()

  await page.reload()
  await restartWatcher(review)
  await postTitled(page, 'Boots').waitFor()
  assert.deepEqual(await titlesShown(page), ['Boots'])
  await until(async () => (await storedTitles(project)).length === 1)
  assert.deepEqual(await storedTitles(project), ['Boots'])
})

test('a sent removal hides the post in every tab, until a refusal brings it back', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await project.show('Cape', AGENT)
  let refuse: (() => void) | undefined
  await page.routeWebSocket(/live/, (tab) => {
    const watcher = tab.connectToServer()
    tab.onMessage((text) => {
      const { type, key } = JSON.parse(String(text))
      if (type !== 'remove') return watcher.send(text)
      refuse = () =>
        tab.send(JSON.stringify({ type: 'refused', key, message: 'The disk is full.', retry: true }))
    })
  })
  await page.reload()
  const other = await page.context().newPage()
  await other.goto(page.url())
  await other.getByRole('region', { name: 'Removals' }).waitFor()
  await postTitled(other, 'Cape').waitFor()

  const notice = await clickRemove(page, 'Cape')
  await notice.waitFor({ state: 'detached' })
  await postTitled(other, 'Cape').waitFor({ state: 'detached' })
  assert.deepEqual(await titlesShown(page), [])
  ;(await until(() => refuse))()
  await page.getByText('The disk is full.').waitFor()
  for (const tab of [page, other]) await postTitled(tab, 'Cape').waitFor()
})
