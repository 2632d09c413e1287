import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import type { Locator } from 'playwright-core'
import { encodePng } from '../../lib/demo/render.ts'
import { withBrowser } from '../support/browser.ts'
import { until } from '../support/world.ts'
import { compare, frameOf, press, says, shows } from './compare-page.ts'
import { generate, withFfmpeg } from './media-page.ts'
import { plainModel, STL_MODEL } from './models.ts'
import { AGENT, showFiles, startReview } from './page.ts'

/** At 10 frames a second, each 10 levels lighter than the last. */
const ramp = (seconds: number) => `color=s=64x48:r=10:d=${seconds},format=gbrp,geq=r=N*10:g=N*10:b=N*10`
const grey = (frame: number) => [frame * 10, frame * 10, frame * 10]

async function showsFrames(dialog: Locator, ...frames: number[]): Promise<void> {
  for (const [side, frame] of frames.entries()) await shows(frameOf(dialog, side), [0.5, 0.5], grey(frame))
}

test('videos stay in step, converted or not, and the shorter holds its last frame', withFfmpeg, async (t) => {
  const { project, page } = await startReview(t, { reducedMotion: 'reduce' })
  generate(project, 'long.webm', ramp(2), '-pix_fmt', 'yuv420p')
  generate(project, 'short.avi', ramp(1), '-c:v', 'ffv1', '-pix_fmt', 'yuv420p')
  await project.ok(['show', 'long.webm', 'short.avi'], AGENT)
  const dialog = await compare(page, 'long.webm')
  await says(dialog, 'short.avi is shorter')
  await press(page, '.', '.', '.', '.')
  await showsFrames(dialog, 4, 4)
  const position = dialog.getByRole('slider', { name: 'Position in both sides' })
  await position.fill('15')
  await showsFrames(dialog, 15, 9)
  await press(page, 'd')
  await says(dialog, '100% of pixels changed.')

  await position.fill('7')
  await says(dialog, /No pixel changed|, 0% clearly/)

  await press(page, 's', ' ')
  await page.waitForFunction(() => {
    const [first, second] = [...document.querySelectorAll<HTMLVideoElement>('dialog video')]
    const isRunning = first && second && !first.paused && !second.paused
    return (
      isRunning &&
      first.currentTime > 0.3 &&
      first.currentTime < 0.9 &&
      Math.abs(first.currentTime - second.currentTime) < 0.1
    )
  })
  await press(page, ' ')
  const frame = Number(await position.inputValue())
  await showsFrames(dialog, frame, Math.min(frame, 9))

  const { folder } = await project.json(['export', '../site', '--all'])
  await page.goto(pathToFileURL(join(folder, 'index.html')).href)
  await compare(page, 'long.webm')
  await dialog.getByText('0 / 19').waitFor()
  await press(page, ',', 'd')
  await says(dialog, '100% of pixels changed.')
})

test('two versions of a clip step together', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { reducedMotion: 'reduce' })
  for (const length of [3, 6]) {
    const paths = Array.from({ length }, (_, frame) =>
      project.write(
        `walk/${frame}.png`,
        encodePng(32, 32, () => grey(frame * 3)),
      ),
    )
    await project.ok(['show', '--fps', '12', ...paths], AGENT)
  }
  await until(async () => (await page.getByRole('article').count()) === 2, 'both versions')
  await page
    .getByRole('button', { name: /^Compare / })
    .first()
    .press('Enter')
  const dialog = page.getByRole('dialog', { name: 'Compare' })
  await says(dialog, 'v1 is shorter')
  await press(page, 'ArrowRight', 'd')
  await says(dialog, 'No pixel changed.')
  await press(page, '.', '.')
  await says(dialog, '100% of pixels changed.')
  await press(page, ',')
  await says(dialog, 'No pixel changed.')
  await press(page, 's', ',', ',', ',')
  await showsFrames(dialog, 6, 15)
})

test('both sounds start at one instant, and a switch restarts neither', withFfmpeg, async (t) => {
  const { project, page } = await startReview(t)
  generate(project, 'low.wav', 'sine=220:d=40:r=8000')
  generate(project, 'high.wav', 'sine=880:d=30:r=8000')
  await project.ok(['show', 'low.wav', 'high.wav'], AGENT)
  await page.evaluate(`{
    const { start } = AudioBufferSourceNode.prototype, { setTargetAtTime } = AudioParam.prototype
    window.starts = []
    window.volumes = new Map()
    AudioBufferSourceNode.prototype.start = function (...given) { starts.push(given); start.apply(this, given) }
    AudioParam.prototype.setTargetAtTime = function (...given) { volumes.set(this, given[0]); setTargetAtTime.apply(this, given) }
  }`)
  const dialog = await compare(page, 'low.wav')
  const position = dialog.getByRole('slider', { name: 'Position in high.wav' })
  await position.waitFor()
  await press(page, '.', '.', ' ')
  assert.deepEqual(await page.evaluate('[...volumes.values()]'), [1, 0])
  await press(page, 'ArrowRight')
  await dialog.getByRole('button', { name: 'Listen to high.wav', pressed: true }).waitFor()
  assert.deepEqual(await page.evaluate('[...volumes.values()]'), [0, 1])
  await until(async () => Number(await position.inputValue()) > 4, 'the sound to play on')
  const starts = await page.evaluate<number[][]>('starts')
  const when = starts[0]?.[0]
  assert.deepEqual(starts, [
    [when, 4],
    [when, 4],
  ])
})

test('models share one camera', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { viewport: { width: 700, height: 400 } })
  await showFiles(project, {
    'a.glb': plainModel(),
    'b.stl': STL_MODEL.replaceAll(/vertex 1\b/g, 'vertex 3'),
  })
  const dialog = await compare(page, 'a.glb')
  const viewers = dialog.locator('model-viewer')
  async function sharedCamera(unlike?: string): Promise<string> {
    let cameras: string[] = []
    await until(async () => {
      cameras = await page.evaluate<
        string[]
      >(`[...document.querySelectorAll('dialog model-viewer')].filter(({ loaded }) => loaded).map((viewer) =>
        [viewer.getCameraOrbit(), viewer.getCameraTarget(), viewer.getFieldOfView()].join(' ').replace(/-?[\\d.]+(e-\\d+)?/g, (number) => Math.round(number * 100)))`)
      return cameras.length === 2 && cameras[0] === cameras[1] && cameras[0] !== unlike
    }, 'one camera').catch(() => assert.fail(`The cameras are ${cameras.join(' and ')}`))
    return cameras[0] ?? ''
  }
  const home = await sharedCamera()
  await press(page, 'ArrowRight')
  const turned = await sharedCamera(home)
  await viewers.last().hover()
  await page.mouse.down()
  await page.mouse.move(450, 150)
  await page.mouse.up()
  assert.notEqual(await sharedCamera(turned), home)
})

test('text shows changed words, folds the rest, and gives up matching in time', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const lines = (count: number, word: string) =>
    Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('')
  const scrambled = (seed: number) =>
    Array.from({ length: 200_000 }, (_, index) => ((index * index * seed) % 999_983) % 50).join('\n')
  await showFiles(project, {
    'a.md': `${lines(40, 'same')}The cape is red today.\n`,
    'b.md': `${lines(40, 'same')}A new line\nThe cape is blue today.\n`,
    'c.txt': scrambled(7),
    'd.txt': scrambled(11),
    'e.png': encodePng(8, 8, () => [0, 0, 0]),
  })
  const dialog = await compare(page, 'a.md')
  await says(dialog, '2 lines added, 1 removed.')
  assert.deepEqual(await dialog.locator('mark').allTextContents(), ['red', 'blue'])
  await dialog.getByRole('button', { name: 'Show 37 unchanged lines' }).click()
  await until(async () => (await dialog.locator('.diff-row').count()) === 42)

  await dialog.getByRole('combobox', { name: 'Second side' }).selectOption('d.txt')
  await dialog.getByRole('combobox', { name: 'First side' }).selectOption('c.txt')
  await says(dialog, 'There are too many changes')
  await dialog.locator('.diff-row').first().waitFor()
  assert.ok((await dialog.locator('.diff-row').count()) < 500)

  await press(page, ']')
  await dialog.getByRole('img', { name: 'e.png' }).waitFor()
  await dialog.getByRole('document', { name: 'Contents of c.txt' }).waitFor()
})
