import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  AGENT,
  askSheet,
  fileNamed,
  hasFocus,
  noteField,
  option,
  postTitled,
  pressKeys,
  reaches,
  showFiles,
  startReview,
  stored,
  typeAndSend,
} from './page.ts'

test('keys move through posts, files and scopes, and write notes', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await showFiles(project, { 'front.png': png(), 'back.png': png(32, 32) })
  await project.show('Cape', AGENT)
  const [cape, pair] = [postTitled(page, 'Cape'), postTitled(page, '2 files')]
  await cape.waitFor()

  await pressKeys(page, 'j', 'j', 'k')
  assert.ok(await hasFocus(cape))
  await pressKeys(page, 'Control+o', 'Alt+o', 'Meta+o')
  await cape.dispatchEvent('keydown', { key: 'o', isComposing: true })
  await pressKeys(page, 'o')
  await reaches(cape, 'OK', 'Queued')

  await pressKeys(page, 'j', 'l', 'l', 'h', 'l', 'c')
  await page.keyboard.type('jk/o?f')
  await pressKeys(page, 'Enter', 'Escape', 'C')
  await reaches(fileNamed(page, 'back.png'), 'jk/o?f', 'Queued')
  assert.ok(await hasFocus(noteField(pair)))
  assert.equal(await noteField(pair).inputValue(), '')
  assert.equal(stored(world, 'comment').length, 2)

  await pressKeys(page, 'Escape', 'g')
  assert.equal(await page.evaluate(() => scrollY), 0)
  await pressKeys(page, ']', ']')
  await page.getByRole('heading', { name: 'game', level: 1 }).waitFor()
  // As a German keyboard on Windows sends it.
  await page.locator('body').dispatchEvent('keydown', {
    key: '[',
    code: 'Digit8',
    ctrlKey: true,
    altKey: true,
    modifierAltGraph: true,
  })
  await page.getByText('Nothing needs you').waitFor()

  await pressKeys(page, 'b')
  await page.reload()
  await page.getByRole('button', { name: 'Open the sidebar' }).waitFor()
  assert.equal(await page.getByRole('navigation').count(), 0)
  await pressKeys(page, 'b', '?')
  await page.getByRole('dialog', { name: 'Keyboard shortcuts' }).getByText('Pick an option').waitFor()
  await pressKeys(page, 'Escape', '/')
  assert.ok(await hasFocus(page.getByRole('searchbox')))
  await page.getByRole('navigation').waitFor()
})

test('digits pick in the first open question, and Enter sends the pick', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  const questions = ['Sky', 'Sea', 'Sand'].map((text) => ({ text, options: ['Warm', 'Cool', 'Grey'] }))
  await askSheet(project, { title: 'Palette', questions })
  const [sky, sea, sand] = questions.map(({ text }) => page.getByRole('region', { name: text }))
  await sky.waitFor()

  await pressKeys(page, '1', '9', '2', 'Enter', '3', 'Enter')
  await reaches(sky, 'Cool', 'Queued')
  await reaches(sea, 'Grey', 'Queued')
  await option(sand, 'A').click()
  await pressKeys(page, 'Enter')
  await reaches(sand, 'Warm', 'Queued')
  await until(() => stored(world, 'answer').length === 3)
})

test(
  'a key acts on the post in view, and not on a selected one that was pushed away',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    const show = (title: string) =>
      project.ok(['show', project.write(`${title}.png`, png(1200, 1800)), '--title', title], AGENT)
    const [older, newer] = [postTitled(page, 'Older'), postTitled(page, 'Newer')]
    await show('Older')
    await older.getByRole('heading').click()
    await show('Newer')
    await newer.waitFor()
    await older.evaluate((card) => scrollBy(0, card.getBoundingClientRect().top - innerHeight + 60))
    await pressKeys(page, 'o')
    await reaches(newer, 'OK', 'Queued')

    await older.evaluate((card) => scrollBy(0, card.getBoundingClientRect().top - innerHeight + 60))
    await older.dispatchEvent('click')
    await pressKeys(page, 'o')
    await reaches(older, 'OK', 'Queued')
  },
)

test('typing goes nowhere once its post has been removed', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await project.show('Cape', AGENT)
  const { id } = await project.show('Hat', AGENT)
  await noteField(postTitled(page, 'Hat')).click()
  // So that a slow removal does not count as a pause.
  await page.evaluate(() => Object.defineProperty(KeyboardEvent.prototype, 'timeStamp', { value: 0 }))
  await page.keyboard.type('This is')
  await project.ok(['remove', id, '--yes'])
  await postTitled(page, 'Hat').waitFor({ state: 'detached' })
  await page.keyboard.type(' not good')
  await pressKeys(page, 'Escape', 'C')
  await typeAndSend(page.locator('textarea:focus'), 'Meant')
  await reaches(postTitled(page, 'Cape'), 'Meant', 'Queued')
  assert.deepEqual(stored(world, 'comment'), ['comment: Meant'])
})
