import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { property, stageOf, startScreening, toldOf, writeFiles } from './media-page.ts'
import * as models from './models.ts'
import { AGENT, showFiles } from './page.ts'

/** Small, since a machine without a GPU draws every pixel in software. */
const SMALL = { browser: { viewport: { width: 620, height: 500 }, reducedMotion: 'reduce' } }

/** The colour and opacity of a model's triangle, which covers the lower left of its bounds. */
function colourOf(viewer: Locator): Promise<number[]> {
  return viewer.evaluate(async (node: HTMLElement & { toBlob(): Promise<Blob> }) => {
    const still = await createImageBitmap(await node.toBlob())
    const canvas = new OffscreenCanvas(still.width, still.height).getContext('2d')
    canvas?.drawImage(still, 0, 0)
    return [...(canvas?.getImageData(still.width * 0.47, still.height * 0.55, 1, 1).data ?? [])]
  })
}

async function drawn(
  page: Page,
  name: string,
  isRight = ([, , , alpha]: number[]) => alpha === 255,
): Promise<Locator> {
  const viewer = (await stageOf(page, name)).locator('model-viewer')
  await until(async () => (await property(viewer, 'loaded')) && isRight(await colourOf(viewer)), name)
  return viewer
}

const isRed = ([red = 0, green = 0]: number[]): boolean => red > 2 * green

test('every model format is drawn offline, and a faulty one is explained', withBrowser, async (t) => {
  const review = await startScreening(t, SMALL)
  const { project, page, requests } = review
  assert.ok(!requests.some((url) => /model|pdf|highlighter|markdown/.test(url)))

  writeFiles(project, {
    'corners.bin': models.CORNERS,
    'maps/red skin.png': png(4, 4, [255, 0, 0]),
    'skin.mtl': 'newmtl skin\nmap_Kd maps\\red skin.png\n',
  })
  const plain = {
    'draco.glb': models.dracoModel(),
    'meshopt.glb': models.meshoptModel(),
    'part.stl': models.STL_MODEL,
    'prop.fbx': models.FBX_MODEL,
    'bare.obj': models.objModel('lost.mtl'),
  }
  const red = {
    'ktx2.glb': models.ktx2Model(),
    'side.gltf': models.gltfWithSideFiles('corners.bin', 'maps/red%20skin.png'),
    'skin.obj': models.objModel('skin.mtl'),
  }
  await showFiles(project, {
    ...plain,
    ...red,
    'hero.glb': models.animatedModel('Idle', 'Run'),
    'cut.glb': models.plainModel().subarray(0, 40),
    'lost.gltf': models.gltfWithSideFiles('lost.bin', 'maps/red%20skin.png'),
  })

  for (const name of Object.keys(plain)) await drawn(page, name)
  for (const name of Object.keys(red)) await drawn(page, name, isRed)
  const hero = await stageOf(page, 'hero.glb')
  await hero.getByRole('combobox').selectOption('Run')
  await hero.getByRole('button', { name: 'Play hero.glb' }).click()
  await until(async () => Number(await property(hero.locator('model-viewer'), 'currentTime')) > 0)
  assert.equal(await property(hero.locator('model-viewer'), 'animationName'), 'Run')

  await (await stageOf(page, 'cut.glb')).getByText('damaged or incomplete').waitFor()
  await (await stageOf(page, 'lost.gltf')).getByText('not posted with it: lost.bin').waitFor()
  assert.match(await toldOf(review, 'bare.obj', 'cut.glb', 'lost.gltf'), /not posted with it: lost\.mtl/)
})

const RECORD_CONTEXTS = `{
  const { getContext } = HTMLCanvasElement.prototype
  window.contexts = new Set()
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options)
    if (kind.startsWith('webgl')) contexts.add(context)
    return context
  }
}`

test('fifty models share one WebGL context, and those far away are unloaded', withBrowser, async (t) => {
  const { project, page } = await startScreening(t, SMALL)
  await page.evaluate(RECORD_CONTEXTS)
  const names = Array.from({ length: 50 }, (_, index) => `m${index}.${index % 2 ? 'stl' : 'glb'}`)
  for (const name of names) project.write(name, name.endsWith('stl') ? models.STL_MODEL : models.plainModel())
  await project.ok(['show', ...names], AGENT)

  for (const name of names.filter((_, index) => index % 7 === 0)) await drawn(page, name)
  assert.equal(await page.getByRole('group', { name: 'm0.glb' }).locator('model-viewer').count(), 0)
  await drawn(page, 'm0.glb')
  assert.equal(await page.evaluate('[...contexts].filter((context) => !context.isContextLost()).length'), 1)
})
