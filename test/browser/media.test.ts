import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { needs, onPath } from '../support/needs.ts'
import { png, type Project, until } from '../support/world.ts'
import { dracoModel, ktx2Model, plainModel } from './models.ts'
import { AGENT, fileNamed, noteField, reaches, showFiles, startReview, typeAndSend } from './page.ts'

const withFfmpeg = { ...needs('ffmpeg', onPath('ffmpeg')), ...withBrowser }

function generate(project: Project, name: string, source: string): Buffer {
  const path = join(project.path, name)
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', source, path])
  return readFileSync(path)
}

const property = (element: Locator, name: string): Promise<unknown> =>
  element.evaluate((node, key) => Reflect.get(node, key), name)

/** Collects the address of every request from now on. */
function recordRequests(page: Page): string[] {
  const urls: string[] = []
  page.context().on('request', (request) => urls.push(request.url()))
  return urls
}

test('pictures show, a tiny one is enlarged, and a broken one says why', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await showFiles(project, {
    'wide.png': png(800, 400),
    'dot.png': png(2, 2),
    'logo.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><script>top.ran=1</script></svg>',
    'broken.png': png().subarray(0, 30),
  })

  for (const [name, width] of Object.entries({ 'wide.png': 800, 'dot.png': 2, 'logo.svg': 40 })) {
    await until(async () => (await property(page.getByRole('img', { name }), 'naturalWidth')) === width)
  }
  assert.ok(Number(await property(page.getByRole('img', { name: 'dot.png' }), 'clientWidth')) >= 128)
  await fileNamed(page, 'broken.png').getByText('cannot decode this image').waitFor()
  assert.equal(await page.evaluate('window.ran'), undefined)

  await page.getByRole('button', { name: 'View wide.png full screen' }).click()
  await page.keyboard.press('ArrowRight')
  await page.getByRole('dialog', { name: 'dot.png' }).getByText('2 / 4').waitFor()
  await page.keyboard.press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
})

test(
  'video loops muted through updates, audio plays, and a clip with no picture says so',
  withFfmpeg,
  async (t) => {
    const { project, page } = await startReview(t)
    await showFiles(project, {
      'walk.webm': generate(project, 'walk.webm', 'testsrc=size=64x48:duration=1'),
      'blind.webm': generate(project, 'blind.webm', 'sine=duration=1'),
      'step.wav': generate(project, 'step.wav', 'sine=duration=5'),
    })
    const video = fileNamed(page, 'walk.webm').locator('video')
    await until(async () => Number(await property(video, 'currentTime')) > 0)
    await fileNamed(page, 'blind.webm').getByText('cannot play this video').waitFor()

    const player = await video.elementHandle()
    await typeAndSend(noteField(page), 'The foot slides')
    await reaches(page, 'The foot slides', 'Queued')
    const state = await player?.evaluate((node: HTMLVideoElement) => [
      node.isConnected,
      node.muted,
      node.loop,
      !node.paused,
    ])
    assert.deepEqual(state, [true, true, true, true])

    await page.getByRole('button', { name: 'Play step.wav' }).click()
    await until(async () => Number(await property(page.locator('audio'), 'currentTime')) > 0)
  },
)

test('text shows its start, HTML runs without authority, and the rest downloads', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const archive = Buffer.from([0, 1, 2, 255])
  await showFiles(project, {
    'build.log': `<b>first</b>\n${'a line of the log\n'.repeat(20_000)}last`,
    'page.html': '<script>try { parent.localStorage.length } catch { document.write("kept out") }</script>',
    'level.bin': archive,
  })

  const log = fileNamed(page, 'build.log')
  await log.getByText('<b>first</b>').waitFor()
  await log.getByText('Showing the first 256 KB').waitFor()
  assert.equal((await log.locator('pre').textContent())?.length, 256 * 1024)

  await page.frameLocator('iframe').getByText('kept out').waitFor()
  assert.equal(await page.locator('iframe').getAttribute('sandbox'), 'allow-scripts')

  const downloading = page.waitForEvent('download')
  await fileNamed(page, 'level.bin').getByRole('link', { name: 'Download', exact: true }).click()
  const download = await downloading
  assert.equal(download.suggestedFilename(), 'level.bin')
  assert.deepEqual(readFileSync(await download.path()), archive)
})

/** The colour of a model's triangle, which covers the lower left of its bounds. */
function colourOf(viewer: Locator): Promise<number[]> {
  return viewer.evaluate(async (node: HTMLElement & { toBlob(): Promise<Blob> }) => {
    const still = await createImageBitmap(await node.toBlob())
    const canvas = new OffscreenCanvas(still.width, still.height).getContext('2d')
    canvas?.drawImage(still, 0, 0)
    return [...(canvas?.getImageData(still.width * 0.47, still.height * 0.55, 1, 1).data ?? [])]
  })
}

test(
  'models load on demand, with Draco and KTX2, and no request leaves the watcher',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t, { viewport: { width: 920, height: 700 } })
    const requests = recordRequests(page)
    await project.show('Cape', AGENT)
    await page.reload()
    await noteField(page).waitFor()
    assert.ok(!requests.some((url) => url.includes('model')))

    const models = { 'plain.glb': plainModel(), 'draco.glb': dracoModel(), 'ktx2.glb': ktx2Model() }
    await showFiles(project, { ...models, 'broken.glb': plainModel().subarray(0, 40) })
    const viewerOf = (name: string): Locator => fileNamed(page, name).locator('model-viewer')
    for (const name of Object.keys(models)) await until(() => property(viewerOf(name), 'loaded'), name)
    await fileNamed(page, 'broken.glb').getByText('This model did not load').waitFor()
    await until(async () => {
      const [red = 0, green = 0] = await colourOf(viewerOf('ktx2.glb'))
      return red > 2 * green
    })

    const origins = new Set(requests.map((url) => new URL(url).origin))
    assert.deepEqual([...origins], [new URL(page.url()).origin])
  },
)
