import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import sharp from 'sharp'
import { encodePng } from '../../lib/demo/render.ts'
import { withBrowser } from '../support/browser.ts'
import { until } from '../support/world.ts'
import { BLUE, compare, frameOf, MARKED, press, RED, says, shows } from './compare-page.ts'
import { AGENT, postTitled, showFiles, startReview, stored, typeAndSend } from './page.ts'

const plain = (width: number, height: number, colour: number[]) => encodePng(width, height, () => colour)
const blueCorner = (width: number, height: number) =>
  encodePng(width, height, (x, y) => (x < width / 2 && y < height / 2 ? BLUE : RED))

test('each mode shows the right pixels, by keyboard and by pointer', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { reducedMotion: 'reduce' })
  await showFiles(project, { 'a.png': plain(400, 400, RED), 'b.png': plain(400, 400, BLUE) })
  const dialog = await compare(page, 'b.png')
  const [first, second] = [frameOf(dialog, 0), frameOf(dialog, 1)]
  await shows(first, [0.5, 0.5], RED)
  await shows(second, [0.5, 0.5], BLUE)

  await press(page, '+', '+', 'Shift+ArrowLeft')
  const [left, right] = [await first.boundingBox(), await second.boundingBox()]
  assert.ok(left && right && left.width > 1400 && left.width === right.width)
  assert.equal(Math.round(right.x - left.x), 721, 'both panes are panned alike')

  await press(page, '0', 'w')
  await shows(first, [0.4, 0.3], RED)
  await shows(first, [0.6, 0.3], BLUE)
  const slider = dialog.getByRole('slider', { name: 'Wipe position' })
  await slider.hover()
  await page.mouse.down()
  await page.mouse.move(1440 * 0.6, 300)
  await page.mouse.up()
  await press(page, 'ArrowRight')
  assert.equal(await slider.getAttribute('aria-valuenow'), '65')
  await shows(first, [0.6, 0.3], RED)

  await press(page, 'f')
  assert.equal(await dialog.getByRole('button', { name: 'Automatic' }).count(), 0)
  await shows(first, [0.9, 0.3], RED)
  await press(page, 'ArrowRight')
  await shows(first, [0.1, 0.3], BLUE)

  await dialog.getByRole('button', { name: 'Onion skin', exact: true }).click()
  await shows(first, [0.5, 0.5], [128, 0, 128])
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', 'x')
  await shows(first, [0.5, 0.5], [204, 0, 51])
  await press(page, 'Escape')
  await dialog.waitFor({ state: 'detached' })
})

test('the difference counts alpha, handles other sizes, and works in an export', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const turned = sharp(blueCorner(400, 200)).rotate(-90).png()
  await showFiles(project, {
    'a.png': plain(400, 200, RED),
    'corner.png': blueCorner(400, 200),
    'double.png': plain(800, 400, RED),
    'tall.png': plain(400, 400, RED),
    'faded.png': await sharp(plain(400, 200, RED))
      .ensureAlpha(0.5)
      .toBuffer(),
    'turned.jpg': await sharp(await turned.toBuffer())
      .withMetadata({ orientation: 6 })
      .jpeg({ quality: 100, chromaSubsampling: '4:4:4' })
      .toBuffer(),
    'drawn.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"><path d="M0 0h360v200H0z" fill="red"/></svg>',
  })
  const dialog = await compare(page, 'corner.png')
  await press(page, 'd')
  await says(dialog, '25% of pixels changed.')
  await shows(frameOf(dialog, 2), [0.25, 0.25], MARKED)
  await shows(frameOf(dialog, 2), [0.75, 0.75], [33, 33, 33])
  for (const expected of [
    'No pixel changed. 400 × 200 is scaled to match 800 × 400.',
    '50% of pixels changed. 400 × 200 and 400 × 400 are at one scale',
    '100% of pixels changed.',
    /\b25% (?:clearly|of pixels changed\.)/,
    '10% of pixels changed.',
  ]) {
    await press(page, ']')
    await says(dialog, expected)
  }

  const { folder } = await project.json(['export', '../site', '--all'])
  await page.goto(pathToFileURL(join(folder, 'index.html')).href)
  await compare(page, 'corner.png')
  await press(page, 'd')
  await says(dialog, '25% of pixels changed.')
})

test('a pin stays on its source pixel in a comparison of versions', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await showFiles(project, { 'a.png': plain(800, 400, RED) })
  await page.getByRole('img', { name: 'a.png' }).dblclick()
  await page.getByRole('button', { name: /^Point/ }).click()
  const layer = page.locator('.drawing-layer.armed')
  const drawn = await layer.boundingBox()
  assert.ok(drawn)
  await layer.click({ position: { x: drawn.width * 0.75, y: drawn.height * 0.2 } })
  await typeAndSend(page.getByRole('dialog').getByRole('textbox'), 'Too bright')
  await page.getByRole('dialog').locator('.remark', { hasText: 'Too bright' }).waitFor()
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Close/ })
    .click()
  await showFiles(project, { 'a.png': plain(1600, 800, BLUE) })
  await until(async () => (await page.getByRole('article').count()) === 2, 'the second version')

  await page.getByRole('button', { name: 'Compare a.png' }).first().press('Enter')
  const dialog = page.getByRole('dialog', { name: 'Compare' })
  await frameOf(dialog, 1).waitFor()
  await press(page, '+')
  for (const side of [0, 1]) {
    const pin = await frameOf(dialog, side)
      .locator('.drawing-place')
      .evaluate((node) => node.getBoundingClientRect().toJSON())
    const frame = await frameOf(dialog, side).boundingBox()
    assert.ok(frame)
    assert.ok(Math.abs((800 * (pin.x - frame.x)) / frame.width - 600) <= 1)
    assert.ok(Math.abs((400 * (pin.y - frame.y)) / frame.height - 80) <= 1)
  }
})

test('an option is picked and sent by keyboard, and a broken one is explained', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  const files = {
    'a.png': plain(40, 40, RED),
    'b.png': plain(40, 40, BLUE),
    'c.png': plain(40, 40, RED).subarray(0, 40),
  }
  const paths = Object.entries(files).map(([name, bytes]) => project.write(name, bytes))
  await project.ok(['ask', 'Which?', ...paths], AGENT)
  const dialog = await compare(page, 'a.png')
  await press(page, ']')
  await dialog.getByText('cannot decode this image').waitFor()
  await press(page, '[')
  await dialog.getByRole('button', { name: 'Wipe', exact: true }).click()
  await press(page, '1', '2')
  await dialog.getByRole('button', { name: 'Pick B', exact: true, pressed: true }).waitFor()
  await press(page, 'Enter')
  await dialog.waitFor({ state: 'detached' })
  await until(() => stored(world, 'answer').length === 1, 'the answer')
  assert.match(await project.ok(['feedback'], AGENT), /\bB\b.*b\.png/)
})

test('only the question that a comparison was opened from is answered', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  const write = (name: string, colour = RED): string => project.write(name, plain(40, 40, colour))
  await project.ok(['ask', 'Round 1', write('a.png'), write('b.png'), write('c.png')], AGENT)
  await compare(page, 'c.png')
  await page.getByRole('button', { name: 'Pick C', exact: true }).click()
  await page.locator('.compare-send').click()
  await until(() => stored(world, 'answer').length === 1, 'the first answer')

  await project.ok(['ask', 'Round 2', write('c.png', BLUE), write('d.png')], AGENT)
  await postTitled(page, 'Round 2').getByRole('button', { name: 'Compare c.png', exact: true }).press('Enter')
  await page.getByRole('button', { name: 'Pick B', exact: true }).waitFor()
  await press(page, '2', 'Enter')
  await until(() => stored(world, 'answer').length === 2, 'the second answer')
  assert.match(await project.ok(['feedback'], AGENT), /\bB\b.*d\.png/)

  await project.ok(['show', write('a.png', BLUE), '-t', 'Plain'], AGENT)
  await postTitled(page, 'Plain').getByRole('button', { name: 'Compare a.png', exact: true }).press('Enter')
  await frameOf(page.getByRole('dialog'), 1).waitFor()
  assert.equal(await page.locator('.compare-picks').count(), 0)
})
