import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Page } from 'playwright-core'
import { type Project, until } from '../support/world.ts'
import { generate, property, reported, stageOf, startScreening, toldOf, withFfmpeg } from './media-page.ts'
import { fileNamed, noteField, reaches, restartWatcher, showFiles, stopWatcher, typeAndSend } from './page.ts'

const PATTERN = 'testsrc=size=128x96:duration=1:rate=10'

/** With sound, so that a browser which lacks the picture's codec raises no error. */
function unplayableClips(project: Project): Record<string, Buffer> {
  const sound = ['-f', 'lavfi', '-i', 'sine=duration=1', '-pix_fmt', 'yuv420p']
  return {
    'hevc.mp4': generate(project, 'hevc.mp4', PATTERN, ...sound, '-c:v', 'libx265'),
    'theora.ogv': generate(project, 'theora.ogv', PATTERN, ...sound, '-c:v', 'libtheora'),
  }
}

async function plays(page: Page, name: string): Promise<void> {
  const videos = (await stageOf(page, name)).locator('video')
  const isMoving = (found: HTMLVideoElement[]) =>
    found.some((video) => video.videoWidth > 0 && video.currentTime > 0)
  await until(() => videos.evaluateAll(isMoving), `${name} to play`)
}

test('video loops muted through updates; HEVC and Theora are converted and play', withFfmpeg, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  await showFiles(project, {
    'walk.webm': generate(project, 'walk.webm', PATTERN),
    'blind.webm': generate(project, 'blind.webm', 'sine=duration=1'),
    ...unplayableClips(project),
  })
  await plays(page, 'hevc.mp4')
  await plays(page, 'theora.ogv')
  await (await stageOf(page, 'blind.webm')).getByText('This video has no picture').waitFor()
  assert.match(await toldOf(review, 'blind.webm'), /no picture/)

  const player = await fileNamed(page, 'walk.webm').locator('video').elementHandle()
  await typeAndSend(noteField(page), 'The foot slides')
  await reaches(page, 'The foot slides', 'Queued')
  await plays(page, 'walk.webm')
  const state = await player?.evaluate((video: HTMLVideoElement) => [
    video.isConnected,
    video.muted,
    video.loop,
  ])
  assert.deepEqual(state, [true, true, true])
  const poster = await page.request.get(
    String(await player?.evaluate((video: HTMLVideoElement) => video.poster)),
  )
  assert.equal(poster.headers()['content-type'], 'image/jpeg')
})

test('without ffmpeg the card asks for it, and a watcher that has it converts', withFfmpeg, async (t) => {
  const review = await startScreening(t, { env: { DAILIES_FFMPEG: '/nowhere/ffmpeg' } })
  const { world, project, page } = review
  const files = {
    ...unplayableClips(project),
    'skin.tga': generate(project, 'skin.tga', PATTERN, '-frames:v', '1'),
  }
  await showFiles(project, files)
  for (const name of Object.keys(files)) await fileNamed(page, name).getByText('needs ffmpeg').waitFor()
  assert.deepEqual(reported(review), [])

  await stopWatcher(review)
  Object.assign(world.env, { DAILIES_FFMPEG: 'ffmpeg', DAILIES_PORT: new URL(page.url()).port })
  await restartWatcher(review)
  await plays(page, 'hevc.mp4')
})

/** Notes each buffer source that starts, since nothing in the page's elements shows one. */
const RECORD_SOURCES = `{
  const { start } = AudioBufferSourceNode.prototype
  window.sources = []
  AudioBufferSourceNode.prototype.start = function (...at) { sources.push(this); start.apply(this, at) }
}`

test('audio has a waveform, loops from a buffer, and plays one sound at a time', withFfmpeg, async (t) => {
  const { project, page } = await startScreening(t)
  await page.evaluate(RECORD_SOURCES)
  await showFiles(project, {
    'step.wav': generate(project, 'step.wav', 'sine=duration=0.3'),
    'alac.m4a': generate(project, 'alac.m4a', 'sine=duration=1', '-c:a', 'alac'),
    'hollow.wav': generate(project, 'hollow.wav', 'sine', '-t', '0'),
    'long.flac': generate(project, 'long.flac', 'anullsrc=r=8000:cl=mono', '-t', '400'),
  })
  for (const name of ['step.wav', 'alac.m4a'])
    await fileNamed(page, name).locator('.scrubber.shaped').waitFor()
  await (await stageOf(page, 'hollow.wav')).getByText('holds no sound').waitFor()

  await page.getByRole('button', { name: 'Loop step.wav' }).click()
  await page.getByRole('button', { name: 'Play step.wav' }).click()
  await until(() => page.evaluate('sources[0]?.context.currentTime > 1'))
  assert.deepEqual(await page.evaluate('sources.map(({ loop }) => loop)'), [true])
  await page.getByRole('button', { name: 'Pause step.wav' }).waitFor()

  const long = fileNamed(page, 'long.flac')
  await long.getByRole('slider').fill('300')
  await page.getByRole('button', { name: 'Play long.flac' }).click()
  await page.getByRole('button', { name: 'Play step.wav' }).waitFor()
  await until(async () => Number(await property(long.getByRole('slider'), 'value')) > 300)
  assert.equal(await long.locator('.scrubber.shaped').count(), 0)
  assert.equal(await page.evaluate('sources.length'), 1)
})
