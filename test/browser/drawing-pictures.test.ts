// Notes drawn on pictures and on the pages of a PDF.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Locator } from 'playwright-core'
import sharp from 'sharp'
import type { Anchor } from '../../schemas/anchor.ts'
import { cropFor } from '../../viewer/annotate/drawing/crop.ts'
import type { Point } from '../../viewer/annotate/drawing/geometry.ts'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  assertNear,
  button,
  chooseTool,
  drag,
  enlarge,
  onScreen,
  pixelsOf,
  sendNote,
} from './drawing-page.ts'
import { startScreening } from './media-page.ts'
import { showFiles } from './page.ts'

const RED = [220, 30, 30]
const BLUE = [30, 60, 200]
const INK = [255, 179, 64]

/** Waits until the first pin stands within one source pixel of a place. */
function pinnedAt(dialog: Locator, size: Point, place: Point): Promise<unknown> {
  const picture = dialog.locator('.picture')
  return until(
    async () => {
      const pin = await dialog.locator('.drawing-place').boundingBox()
      const [x, y] = await onScreen(picture, size, place)
      const [next] = await onScreen(picture, size, [place[0] + 1, 0])
      return pin && Math.hypot(pin.x - x, pin.y - y) <= next - x
    },
    `the pin at ${place.join(', ')}`,
  )
}

test('a pin stays on its source pixel through resizing, zooming and a reload', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  const size: Point = [1600, 900]
  await showFiles(project, { 'hall.png': png(...size, BLUE) })
  const dialog = await enlarge(page, 'hall.png')
  await chooseTool(dialog, 'Point')
  await drag(dialog.locator('.picture'), size, [600, 80])
  const { anchor } = await sendNote(review, 'Too bright')
  assert.deepEqual(anchor, { type: 'picture', size, shapes: [{ type: 'point', at: [600, 80] }] })
  await pinnedAt(dialog, size, [600, 80])

  await page.setViewportSize({ width: 1000, height: 700 })
  await pinnedAt(dialog, size, [600, 80])
  await page.reload()
  await pinnedAt(dialog, size, [600, 80])

  const widthOf = async (element: Locator): Promise<number> => (await element.boundingBox())?.width ?? 0
  const fitted = await widthOf(dialog.locator('.picture'))
  for (const key of '+++') await page.keyboard.press(key)
  await until(async () => (await widthOf(dialog.locator('.picture'))) > 1.5 * fitted, 'the zoom')
  await pinnedAt(dialog, size, [600, 80])
  assertNear([await widthOf(button(dialog, 'Pin 1'))], [22], 0.5)

  await chooseTool(dialog, 'Arrow')
  await drag(dialog.locator('.picture'), size, [700, 400], [900, 500])
  await chooseTool(dialog, 'Draw')
  await drag(dialog.locator('.picture'), size, [700, 500], [750, 500], [800, 500], [800, 400])
  assert.deepEqual((await sendNote(review, 'Move it')).anchor.shapes, [
    { type: 'arrow', from: [700, 400], to: [900, 500] },
    {
      type: 'stroke',
      points: [
        [700, 500],
        [800, 500],
        [800, 400],
      ],
    },
  ])
})

test(
  'the still of a rotated photograph shows the boxed pixels, with the line outside them',
  withBrowser,
  async (t) => {
    const review = await startScreening(t)
    const size: Point = [800, 1200]
    // Stored on its side. Upright, the red patch is 200 × 120 at 500, 160.
    const photograph = await sharp(png(1200, 800, BLUE))
      .composite([{ input: png(120, 200, RED), left: 160, top: 100 }])
      .withMetadata({ orientation: 6 })
      .jpeg({ quality: 100, chromaSubsampling: '4:4:4' })
      .toBuffer()
    await showFiles(review.project, { 'door.jpg': photograph })
    const dialog = await enlarge(review.page, 'door.jpg')
    await chooseTool(dialog, 'Box')
    await drag(dialog.locator('.picture'), size, [700, 280], [500, 160])
    const { anchor, still } = await sendNote(review, 'This patch')
    assert.deepEqual(anchor, {
      type: 'picture',
      size,
      shapes: [{ type: 'box', at: [500, 160], size: [200, 120] }],
    })

    const crop = cropFor(size, anchor.shapes)
    const pixels = await pixelsOf(still)
    const at = (x: number, y: number): number[] => pixels.at(x - crop.at[0], y - crop.at[1])
    assert.deepEqual([pixels.width, pixels.height], [488, 408])
    for (let x = 500; x < 700; x++) for (let y = 160; y < 280; y++) assertNear(at(x, y), RED, 12)
    assertNear(at(498, 200), INK, 2)
    assertNear(at(480, 200), BLUE, 12)
  },
)

test('a note returns to the zoom that it was made at', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  const size: Point = [1600, 900]
  await showFiles(project, { 'hall.png': png(...size, BLUE) })
  const dialog = await enlarge(page, 'hall.png')
  const picture = dialog.locator('.picture')
  const box = async (): Promise<string> => JSON.stringify(await picture.boundingBox())
  await chooseTool(dialog, 'Point')
  const fitted = await box()
  await page.mouse.move(...(await onScreen(picture, size, [400, 300])))
  await page.mouse.wheel(0, -400)
  await until(async () => (await box()) !== fitted, 'the zoom')
  const zoomed = await box()
  await drag(picture, size, [400, 300])
  await sendNote(review, 'Close up')
  assert.doesNotMatch(JSON.stringify(await project.ok(['feedback'])), /scale|zoom/)

  await page.reload()
  await until(async () => (await box()) === fitted, 'the fitted picture')
  await dialog.getByRole('button', { name: 'Show where note 1 points' }).click()
  await until(async () => (await box()) === zoomed, 'the same view')

  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'detached' })
  await page.getByRole('button', { name: 'Show where note 1 points' }).click()
  await until(async () => (await box()) === zoomed, 'the same view, from the feed')
})

test(
  'an animated picture is marked on any frame, or its first if it has no decoder',
  withBrowser,
  async (t) => {
    const review = await startScreening(t)
    const { project, page } = review
    const size: Point = [400, 300]
    // It plays once, and stays on its last frame.
    const animation = await sharp([png(...size, RED), png(...size, BLUE)], { join: { animated: true } })
      .gif({ loop: 1, delay: [70, 20] })
      .toBuffer()
    await showFiles(project, { 'blink.gif': animation })
    await page.evaluate('delete window.ImageDecoder')
    const dialog = await enlarge(page, 'blink.gif')
    const picture = dialog.locator('.fitted').first()
    async function seen(): Promise<number[]> {
      return (await pixelsOf(await page.screenshot())).at(...(await onScreen(picture, size, [150, 150])))
    }
    const turns = (colour: number[]): Promise<unknown> =>
      until(
        async () => Math.abs(((await seen())[2] ?? 0) - (colour[2] ?? 0)) < 8,
        `the colour ${colour.join()}`,
      )
    async function boxed(text: string, colour: number[]): Promise<Anchor> {
      await drag(picture, size, [100, 100], [300, 200])
      const { anchor, still } = await sendNote(review, text)
      const pixels = await pixelsOf(still)
      assertNear(pixels.at(pixels.width / 2, pixels.height / 2), colour, 8)
      return anchor
    }
    const visit = (note: number): Promise<void> =>
      dialog.getByRole('button', { name: `Show where note ${note} points` }).click()
    await turns(BLUE)

    await chooseTool(dialog, 'Box')
    assertNear(await seen(), RED, 8)
    assert.equal((await boxed('This colour', RED)).type, 'picture')
    if (await dialog.locator('.drawing-layer.armed').count()) await button(dialog, 'Box').click()
    assertNear(await seen(), BLUE, 8)
    await visit(1)
    assertNear(await seen(), RED, 8)

    await page.reload()
    await chooseTool(dialog, 'Box')
    await dialog.getByRole('slider').fill('1')
    await turns(BLUE)
    const shapes = [{ type: 'box', at: [100, 100], size: [200, 100] }]
    assert.deepEqual(await boxed('That colour', BLUE), { type: 'frame', frame: 1, time: 0.07, size, shapes })
    await visit(1)
    await turns(RED)
    await button(dialog, 'Pin 1').waitFor()
    await visit(2)
    await turns(BLUE)
  },
)

test('a still keeps its context at an edge, shrinks a large region and enlarges a tiny one', () => {
  assert.deepEqual(cropFor([1000, 800], [{ type: 'point', at: [999, 0] }]), {
    at: [744, 0],
    size: [256, 256],
    scale: 1,
  })
  assert.deepEqual(cropFor([3840, 2160], []), { at: [0, 0], size: [3840, 2160], scale: 1 / 3 })
  assert.deepEqual(cropFor([24, 16], [{ type: 'point', at: [3, 3] }]), {
    at: [0, 0],
    size: [24, 16],
    scale: 21,
  })
})

/** Three pages of 400 × 600 points. Only the last has a red patch, 100 × 50 at 50, 450 from its top left. */
const PATCH = '1 0 0 rg 50 100 100 50 re f'
const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 3/Kids[3 0 R 4 0 R 5 0 R]/MediaBox[0 0 400 600]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R>> endobj
4 0 obj <</Type/Page/Parent 2 0 R>> endobj
5 0 obj <</Type/Page/Parent 2 0 R/Contents 6 0 R>> endobj
6 0 obj <</Length ${PATCH.length}>> stream\n${PATCH}\nendstream endobj
trailer <</Root 1 0 R>>`

test('a box on a PDF is in points on its page, and the note returns there', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  await showFiles(project, { 'plan.pdf': PDF })
  const dialog = await enlarge(page, 'plan.pdf')
  const last = dialog.locator('[data-page="3"]')
  await last.evaluate((node) => node.scrollIntoView({ block: 'end' }))
  await last.locator('canvas').waitFor()
  await chooseTool(dialog, 'Box')
  await drag(last, [400, 600], [50, 450], [150, 500])
  const { anchor, still } = await sendNote(review, 'Wrong colour')
  const shapes = [{ type: 'box', at: [50, 450], size: [100, 50] }]
  assert.deepEqual(anchor, { type: 'page', page: 3, size: [400, 600], shapes })
  const pixels = await pixelsOf(still)
  assertNear(pixels.at(pixels.width / 2, pixels.height / 2), [255, 0, 0], 0)

  await page.reload()
  await dialog.locator('canvas').first().waitFor()
  await dialog.getByRole('button', { name: 'Show where note 1 points' }).click()
  await dialog.getByText('Page 3 of 3').waitFor()
  const pin = await button(dialog, 'Pin 1').boundingBox()
  assert.ok(pin && pin.y > 0 && pin.y < (page.viewportSize()?.height ?? 0), 'the pin is in view')
})

test('far zoomed in, a pixel is painted where a click measures it', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  const size: Point = [3841, 2161]
  const speck = { input: png(1, 1, RED), left: 3000, top: 1900 }
  await showFiles(project, {
    'wall.png': await sharp(png(...size, BLUE))
      .composite([speck])
      .toBuffer(),
  })
  // The fitted picture's height is then far from a whole number.
  await page.setViewportSize({ width: 1356, height: 801 })
  const dialog = await enlarge(page, 'wall.png')
  await chooseTool(dialog, 'Point')
  await page.mouse.move(...(await onScreen(dialog.locator('.picture'), size, [3000, 1900])))
  for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, -200)
  await until(async () => parseInt(await dialog.locator('.zoom-level').innerText()) > 1200, 'the zoom')

  const [x, y] = await onScreen(dialog.locator('.picture'), size, [3000.4, 1900.4])
  assertNear((await pixelsOf(await page.screenshot())).at(x, y), RED, 2)
  await page.mouse.click(x, y)
  assert.deepEqual((await sendNote(review, 'A hot pixel')).anchor.shapes, [
    { type: 'point', at: [3000, 1900] },
  ])
})
