import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Page } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  AGENT,
  assertStillAt,
  copiedBy,
  fileNamed,
  postTitled,
  pressKeys,
  reaches,
  showFiles,
  startReview,
  topOf,
  WITH_CLIPBOARD,
} from './page.ts'

const theatre = (page: Page, name: string) => page.getByRole('dialog', { name })

test('full screen has a link, takes notes and picks, and Back closes it in place', withBrowser, async (t) => {
  const { project, page } = await startReview(t, WITH_CLIPBOARD)
  const { id } = await project.ask('Which?', AGENT)
  await showFiles(project, { 'notes.txt': 'Plain words', 'data.bin': Buffer.from([0, 1, 2]) })
  await postTitled(page, '2 files').waitFor()
  await pressKeys(page, 'Enter')
  await theatre(page, 'notes.txt').getByText('Plain words').waitFor()
  await pressKeys(page, 'ArrowRight')
  await theatre(page, 'data.bin').waitFor()
  await pressKeys(page, 'Escape', 'j')
  const top = await topOf(postTitled(page, 'Which?'))

  await pressKeys(page, 'f', 'l')
  const second = theatre(page, 'b.png')
  await second.waitFor()
  await pressKeys(page, 'c')
  await page.keyboard.type('Bluer')
  await pressKeys(page, 'Enter', 'Escape', '2', 'Enter')
  await reaches(second, 'Bluer', 'Queued')
  await reaches(second, 'b.png', 'Queued')
  assert.match(await project.ok(['wait', id], AGENT), /B\b.*b\.png/)
  const link = await copiedBy(page, () => second.getByRole('button', { name: 'Copy a link' }).click())
  await second.getByText('Link copied').waitFor()

  await page.goBack()
  await second.waitFor({ state: 'detached' })
  await assertStillAt(postTitled(page, 'Which?'), top)

  const other = await page.context().newPage()
  await other.goto(link)
  await theatre(other, 'b.png').getByRole('button', { name: 'Close' }).click()
  await fileNamed(other, 'b.png').getByText('Bluer').waitFor()
  assert.doesNotMatch(other.url(), /file=/)
  await other.goto(link.replace(/i_\w+/, 'i_00000000000000'))
  await other.getByText('was not found').waitFor()
})

test(
  'a picture zooms at the pointer, pans and pinches, with no layout while it moves',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t, { hasTouch: true })
    await showFiles(project, { 'wide.png': png(2200, 1100) })
    await page.getByRole('img', { name: 'wide.png' }).dblclick()
    const picture = theatre(page, 'wide.png').locator('img.picture')
    await picture.waitFor()
    const box = async () => (await picture.boundingBox())!
    const fitted = await box()
    await page.getByText('50%').waitFor()

    await pressKeys(page, 'z')
    assert.equal(Math.round((await box()).width), 2200)
    await pressKeys(page, '+', '+', '+', '-')
    assert.equal(Math.round((await box()).width), 4400)
    await pressKeys(page, '+')
    assert.equal(await picture.evaluate((image) => getComputedStyle(image).imageRendering), 'pixelated')
    await pressKeys(page, '0')
    assert.deepEqual(await box(), fitted)

    await page.mouse.move(300, 400)
    await page.mouse.wheel(0, -200)
    await until(async () => (await box()).width > fitted.width)
    const zoomed = await box()
    assert.ok(Math.abs((300 - zoomed.x) / zoomed.width - (300 - fitted.x) / fitted.width) < 0.001)

    const session = await page.context().newCDPSession(page)
    await session.send('Performance.enable')
    const layouts = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'LayoutCount')?.value
    await page.mouse.down()
    const before = await layouts()
    await page.mouse.move(200, 400, { steps: 10 })
    assert.equal(await layouts(), before)
    await page.mouse.up()
    assert.equal(Math.round((await box()).x - zoomed.x), -100)

    const touch = (type: 'touchStart' | 'touchMove', span: number) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [-1, 1].map((side) => ({ x: 500 + side * span, y: 450 })),
      })
    await touch('touchStart', 50)
    await touch('touchMove', 100)
    await until(async () => Math.abs((await box()).width - 2 * zoomed.width) < 1)
  },
)
