import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { assertAccessible } from './axe.ts'
import { chooseTool, drag, sendNote } from './drawing-page.ts'
import { AGENT, noteField, option, postTitled, pressKeys, startReview } from './page.ts'

test('axe finds nothing serious, in the dark or the light', withBrowser, async (t) => {
  const review = await startReview(t)
  const { project, page } = review
  await page.getByText('Nothing to review yet').waitFor()
  await assertAccessible(page, 'empty')

  await project.ok(['comment', (await project.show('Cape', AGENT)).id, 'Too dark'])
  await project.ask('Which cape?', AGENT)
  await option(page, 'B').click()
  await page.getByRole('searchbox').fill('cape')
  await page.locator('mark').first().waitFor()
  await assertAccessible(page, 'feed')

  await pressKeys(page, 'Enter', 'f')
  const dialog = page.getByRole('dialog', { name: 'b.png' })
  await chooseTool(dialog, 'Point')
  await drag(dialog.locator('.picture'), [2, 2], [1, 1])
  await sendNote(review, 'Here')
  await dialog.locator('.note-place').waitFor()
  await assertAccessible(page, 'full screen')
  await dialog.focus()
  await pressKeys(page, 'f', '?')
  await page.getByRole('dialog', { name: 'Keyboard shortcuts' }).waitFor()
  await assertAccessible(page, 'help')

  await pressKeys(page, '?')
  await page.setViewportSize({ width: 390, height: 844 })
  await page.getByRole('button', { name: 'Open the sidebar' }).click()
  await assertAccessible(page, 'drawer')
})

test('the page follows the browser’s language until the person switches', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { locale: 'ja-JP' })
  await project.show('Cape', AGENT)
  await page.getByRole('textbox', { name: 'この投稿へのコメント' }).fill('書きかけ')
  assert.equal(await page.locator('html').getAttribute('lang'), 'ja')
  await page.clock.setFixedTime(Date.now() + 150_000)
  await page.reload()
  await postTitled(page, 'Cape').getByText('2 分前').waitFor()

  await page.getByRole('button', { name: 'English' }).click()
  assert.equal(await noteField(page).inputValue(), '書きかけ')
  assert.equal(await page.locator('html').getAttribute('lang'), 'en')
})
