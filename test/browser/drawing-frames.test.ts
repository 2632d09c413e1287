// Notes on exact frames of videos and clips.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import type { Locator } from 'playwright-core'
import { until } from '../support/world.ts'
import { button, chooseTool, drag, enlarge, pixelsOf, sendNote } from './drawing-page.ts'
import { generate, startScreening, withFfmpeg } from './media-page.ts'
import { AGENT, typeAndSend } from './page.ts'

const SIZE: [number, number] = [256, 144]
const BITS = 8

/** Eighty frames, each with its number in binary as upright bars. */
const numbered = (rate: string): string =>
  `color=size=${BITS}x2:rate=${rate},trim=end_frame=80,format=gray,geq=lum='255*mod(floor(N/pow(2,X)),2)',scale=${SIZE.join(':')}:flags=neighbor,setsar=1`

async function numberIn(picture: string | Buffer): Promise<number> {
  const { width, height, at } = await pixelsOf(picture)
  const bits = Array.from(
    { length: BITS },
    (_, bit) => at(((bit + 0.5) * width) / BITS, 0.9 * height)[0] ?? 0,
  )
  return bits.reduce((sum, level, bit) => sum + (level > 128 ? 2 ** bit : 0), 0)
}

const frameField = (dialog: Locator): Locator => dialog.getByRole('textbox', { name: 'Frame', exact: true })

async function shows(dialog: Locator, frame: number): Promise<void> {
  const screen = dialog.locator('video, canvas')
  await until(
    async () => (await numberIn(await screen.screenshot())) === frame,
    `frame ${frame} on the screen`,
  )
  assert.equal(await frameField(dialog).inputValue(), String(frame))
}

const H264 = ['-pix_fmt', 'yuv420p', '-bf', '2']
const VP8 = ['-c:v', 'libvpx']
const UNEVEN = [
  '-vf',
  "settb=1/1000,setpts='N*20+gt(N,30)*(N-30)*45'",
  '-vsync',
  'vfr',
  '-enc_time_base',
  '1:1000',
]
const VIDEOS = [
  { name: 'film.mp4', rate: '24', options: H264, time: 2.291 },
  { name: 'broadcast.mp4', rate: '30000/1001', options: H264, time: 1.835 },
  { name: 'game.webm', rate: '60', options: VP8, time: 0.917 },
  { name: 'capture.webm', rate: '50', options: [...UNEVEN, ...VP8], time: 2.225 },
]

/** As Firefox does for a moment after a seek, but at every moment that could be that one. */
const LOSES_ITS_SIZE = `for (const name of ['videoWidth', 'videoHeight']) {
  const { get } = Object.getOwnPropertyDescriptor(HTMLVideoElement.prototype, name)
  Object.defineProperty(HTMLVideoElement.prototype, name, {
    get() { return window.event?.type === 'loadedmetadata' ? get.call(this) : 0 },
  })
}`

test('frame 55 is the same in the note, the reopened picture and the still', withFfmpeg, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  await page.addInitScript(LOSES_ITS_SIZE)
  await page.evaluate(LOSES_ITS_SIZE)

  for (const { name, rate, options, time } of VIDEOS) {
    await t.test(name, async () => {
      generate(project, name, numbered(rate), ...options)
      await project.ok(['show', name], AGENT)
      const dialog = await enlarge(page, name)
      await typeAndSend(frameField(dialog), '55')
      await shows(dialog, 55)

      await dialog.getByRole('slider').fill('52')
      await button(dialog, 'Next frame').click()
      for (const key of '...,') await page.keyboard.press(key)
      await chooseTool(dialog, 'Point')
      const { anchor, still } = await sendNote(review, `The foot slides in ${name}`)
      assert.deepEqual(anchor, { type: 'frame', frame: 55, time, size: SIZE, shapes: [] })
      assert.equal(await numberIn(still), 55)
      // The agent can take the same frame out by its time.
      const extract = ['-v', 'error', '-ss', String(time), '-i', name, '-frames:v', '1', '-f', 'apng', '-']
      assert.equal(await numberIn(execFileSync('ffmpeg', extract, { cwd: project.path })), 55)

      await page.reload()
      await frameField(dialog).waitFor()
      await dialog.getByRole('button', { name: 'Show where note 1 points' }).click()
      await shows(dialog, 55)
      await page.keyboard.press('f')
      await dialog.waitFor({ state: 'hidden' })
    })
  }
})

test('a note stays on the frame that it was written or drawn on', withFfmpeg, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  generate(project, 'run.mp4', numbered('20'), ...H264)
  await project.ok(['show', 'run.mp4'], AGENT)
  const dialog = await enlarge(page, 'run.mp4')
  const field = dialog.locator('.rail-note textarea')
  const chip = dialog.locator('.place-chip')
  const goTo = (frame: number): Promise<void> => dialog.getByRole('slider').fill(String(frame))

  async function drawBox(): Promise<void> {
    await chooseTool(dialog, 'Box')
    await drag(dialog.locator('video'), SIZE, [100, 20], [150, 60])
  }

  async function sent(text: string): Promise<unknown[]> {
    const { anchor } = await sendNote(review, text)
    return [anchor?.frame, anchor?.endFrame, anchor?.shapes.length]
  }

  await t.test('a paused frame needs no tool', async () => {
    await goTo(55)
    const { anchor, still } = await sendNote(review, 'Paused')
    assert.deepEqual([anchor.frame, anchor.time, await numberIn(still)], [55, 2.75, 55])
  })

  await t.test('a frame that was only passed is not kept', async () => {
    await goTo(10)
    await chooseTool(dialog, 'Box')
    await page.keyboard.press('Escape')
    await goTo(55)
    assert.deepEqual(await sent('Passed'), [55, undefined, 0])
  })

  await t.test('words fix the frame', async () => {
    await goTo(30)
    await chooseTool(dialog, 'Box')
    await field.fill('Begun')
    await goTo(55)
    assert.deepEqual(await sent('Begun and finished'), [30, undefined, 0])
  })

  await t.test('a removed mark stays away', async () => {
    await chooseTool(dialog, 'Box')
    await button(dialog, 'Remove the mark').click()
    assert.deepEqual(await sent('The whole clip'), [undefined, undefined, undefined])
  })

  await t.test('a range does not move a drawing', async () => {
    await goTo(50)
    await drawBox()
    await goTo(40)
    await button(dialog, 'In').click()
    await dialog.getByText('The range starts at frame 50').waitFor()
    await goTo(60)
    await button(dialog, 'Out').click()
    assert.deepEqual(await sent('Ranged'), [50, 60, 1])
  })

  await t.test('Ctrl+Z in the empty field brings back a drawing on another frame', async () => {
    await goTo(20)
    await drawBox()
    await goTo(21)
    await drawBox()
    await dialog.getByText('replaced your earlier mark').waitFor()
    await field.press('Control+z')
    assert.deepEqual(await sent('Undone'), [20, undefined, 1])
  })

  await t.test('a second tab on another frame leaves the draft alone', async () => {
    const other = await page.context().newPage()
    await other.goto(page.url())
    const second = other.getByRole('dialog')
    await second.getByRole('slider').fill('70')
    await chooseTool(second, 'Box')
    await page.bringToFront()
    await chip.getByText('70').waitFor()
    await goTo(5)
    await chooseTool(dialog, 'Box')
    const words = 'Every letter arrives'
    await field.pressSequentially(words)
    await until(async () => (await second.locator('textarea').last().inputValue()) === words, 'the words')
    assert.equal(await field.inputValue(), words)
    assert.deepEqual(await sent(words), [5, undefined, 0])
  })
})

test('a drawing on a range of a clip shows on those frames only', withFfmpeg, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  mkdirSync(join(project.path, 'walk'))
  execFileSync(
    'ffmpeg',
    ['-v', 'error', '-f', 'lavfi', '-i', numbered('20'), '-start_number', '0', 'walk/%d.png'],
    { cwd: project.path },
  )
  await project.ok(['show', 'walk', '--fps', '20'], AGENT)
  await page.getByRole('button', { name: /^View .+ full screen/ }).click()
  const dialog = page.getByRole('dialog')

  await typeAndSend(frameField(dialog), '10')
  await shows(dialog, 10)
  await page.keyboard.press('i')
  await dialog.getByRole('slider').fill('14')
  await page.keyboard.press('o')
  await chooseTool(dialog, 'Box')
  await drag(dialog.locator('canvas'), SIZE, [100, 20], [150, 60])
  const { anchor, still } = await sendNote(review, 'It stutters')
  const shapes = [{ type: 'box', at: [100, 20], size: [50, 40] }]
  assert.deepEqual(anchor, {
    type: 'frame',
    frame: 10,
    time: 0.5,
    endFrame: 14,
    endTime: 0.7,
    size: SIZE,
    shapes,
  })
  assert.equal(await numberIn(still), 10)

  for (const [frame, pins] of [
    [14, 1],
    [9, 0],
    [10, 1],
    [15, 0],
  ] as const) {
    await dialog.getByRole('slider').fill(String(frame))
    await until(
      async () => (await button(dialog, 'Pin 1').count()) === pins,
      `${pins} pins on frame ${frame}`,
    )
  }
  await button(dialog, 'Note 1, on frame 10').click()
  await shows(dialog, 10)
})
