import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  centreOf,
  generate,
  property,
  stageOf,
  startScreening,
  style,
  toldOf,
  withFfmpeg,
} from './media-page.ts'
import { AGENT, fileNamed, showFiles } from './page.ts'

test('pictures show, pixel art stays crisp, and the agent is told of a broken one', withFfmpeg, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  const picture = (name: string) => fileNamed(page, name).getByRole('img', { name })
  await showFiles(project, {
    'large.png': png(2400, 1200),
    'sheet.png': png(144, 16),
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
    'spin.gif': generate(project, 'spin.gif', 'testsrc=size=64x48:duration=0.2'),
    'skin.tga': generate(project, 'skin.tga', 'color=blue:size=32x32', '-frames:v', '1'),
    'broken.png': png().subarray(0, 30),
    'broken.exr': Buffer.from([0x76, 0x2f, 0x31, 1, 0, 0, 0, 0]),
  })

  for (const [name, width] of Object.entries({ 'logo.svg': 40, 'spin.gif': 64, 'skin.tga': 32 })) {
    await until(async () => (await property(picture(name), 'naturalWidth')) === width, name)
  }
  const [red = 0, , blue = 0] = await centreOf(picture('skin.tga'))
  assert.ok(blue > 240 && red < 15)
  assert.equal(await style(picture('sheet.png'), 'image-rendering'), 'pixelated')
  const factor = Number(await property(picture('sheet.png'), 'clientWidth')) / 144
  assert.ok(Number.isInteger(factor) && factor > 1, `enlarged ${factor} times`)
  assert.match(String(await property(picture('large.png'), 'currentSrc')), /thumbnail/)

  await (await stageOf(page, 'broken.png')).getByText('cannot decode this image').waitFor()
  await (await stageOf(page, 'broken.exr')).getByText('could not be converted').waitFor()
  assert.match(await toldOf(review, 'broken.exr', 'broken.png'), /Display failed.*broken\.png.*damaged/)

  await page.getByRole('button', { name: 'View large.png full screen' }).click()
  const enlarged = page.getByRole('dialog').locator('img.picture')
  await until(async () => (await property(enlarged, 'naturalWidth')) === 2400)
})

test('numbered frames loop, step and scrub, and load only near the playhead', withBrowser, async (t) => {
  const { project, page, requests } = await startScreening(t, { browser: { reducedMotion: 'reduce' } })
  for (let frame = 1; frame <= 200; frame++) project.write(`walk/f #${frame}.png`, png(16, 16, [frame, 0, 0]))
  await project.ok(['show', 'walk', '--fps', '30'], AGENT)
  const clip = page.locator('[data-medium=frames]')
  const shows = (frame: number) =>
    until(async () => (await centreOf(clip.locator('canvas')))[0] === frame, `frame ${frame}`)

  await shows(1)
  await clip.getByRole('button', { name: 'Next frame' }).click()
  await shows(2)
  assert.ok(requests.filter((url) => url.endsWith('.png')).length < 40)

  await clip.getByRole('slider').fill('197')
  await shows(198)
  await clip.getByText('197 / 199').waitFor()
  await clip.getByRole('button', { name: 'Play' }).click()
  await until(async () => Number(await clip.getByRole('slider').inputValue()) < 190, 'the clip to loop')
})
