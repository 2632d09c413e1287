import assert from 'node:assert/strict'
import { test } from 'node:test'
import { stageFor } from '../../viewer/files/layout.ts'
import { filesInOrder } from '../../viewer/post/post-files.ts'
import { withBrowser } from '../support/browser.ts'
import { png } from '../support/world.ts'
import { askSheet, fileNamed, showFiles, startReview } from './page.ts'

test('a narrow file’s name, version and buttons each have room', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { viewport: { width: 1200, height: 900 } })
  const options = ['a', 'b', 'c'].map((name) => ({
    files: [1, 2].map((number) => project.write(`${name}${number}.png`)),
  }))
  for (const text of ['Which?', 'Which now?']) await askSheet(project, { questions: [{ text, options }] })
  const file = fileNamed(page, 'a1.png').filter({ hasText: 'same as v1' }).first()
  await file.locator('.version-label').waitFor()
  const fits = await file.evaluate((tile) => {
    const parts = [...tile.querySelectorAll('.file-name, .version-label, .file-actions')]
    return parts.map(
      (part) =>
        part.scrollWidth <= part.clientWidth &&
        part.getBoundingClientRect().right <= tile.getBoundingClientRect().right,
    )
  })
  assert.deepEqual(fits, [true, true, true])
})

test('what the agent was told of a broken file stays within its tile', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { viewport: { width: 390, height: 900 } })
  await showFiles(project, { 'saved.png': '<html>Not found</html>' })
  await page.locator('.failure-line').waitFor()
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390)
})

test('on a tablet, every button of full screen is within reach', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { viewport: { width: 768, height: 1000 }, hasTouch: true })
  for (const width of [64, 65]) await showFiles(project, { 'a.png': png(width), 'b.png': png(width) })
  await fileNamed(page, 'a.png').locator('.version-label', { hasText: 'v2' }).waitFor()
  await page.getByRole('button', { name: 'View a.png full screen' }).first().dispatchEvent('click')
  await page.locator('.tool-bar .note-tools').waitFor()
  const ends = await page
    .locator('.tool-bar button')
    .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().right))
  assert.ok(Math.max(...ends) <= 768, ends.join())
})

test('a tall picture does not stretch the stage of a video beside it', () => {
  const items = [{ kind: 'video' }, { kind: 'image', mime: 'image/gif', width: 720, height: 1600 }]
  assert.equal(stageFor(items).ratio, 16 / 9)
})

test('a reel’s film comes before its subtitles', () => {
  const items = [
    { id: 'subtitles', kind: 'text' },
    { id: 'film', kind: 'video' },
  ]
  const post = { items, questions: [{ items: ['film'], options: [] }] }
  assert.deepEqual(filesInOrder(post), items)
  assert.deepEqual(filesInOrder({ ...post, questionsFirst: true }), items.toReversed())
})
