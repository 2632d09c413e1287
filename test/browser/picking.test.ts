import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import type { Locator } from 'playwright-core'
import sharp from 'sharp'
import { withBrowser } from '../support/browser.ts'
import { until } from '../support/world.ts'
import { enlarge } from './drawing-page.ts'
import { generate, property, startScreening, withFfmpeg, writeFiles } from './media-page.ts'
import { animatedModel } from './models.ts'
import { AGENT, showFiles } from './page.ts'
import { drag, isNear, markIn, pin, send, setTool, visit, within } from './picking-page.ts'

const call = (viewer: Locator, method: string): Promise<Record<string, number>> =>
  viewer.evaluate((node, name) => Reflect.get(node, name).call(node), method)

const thumbnail = async (picture?: string | Buffer): Promise<number[]> => [
  ...(await sharp(picture).resize(4, 4, { fit: 'fill' }).greyscale().raw().toBuffer()),
]

test('a note on a model keeps the point, the camera and the pose', withBrowser, async (t) => {
  const review = await startScreening(t, {
    browser: { reducedMotion: 'reduce', viewport: { width: 1000, height: 640 } },
  })
  const { project, page } = review
  await showFiles(project, { 'hero.glb': animatedModel('Walk', 'Run') })
  const dialog = await enlarge(page, 'hero.glb')
  const viewer = dialog.locator('model-viewer')
  await dialog.getByRole('combobox', { name: 'Animation' }).selectOption('Run')
  await viewer.evaluate((node) => Object.assign(node, { currentTime: 0.05 }))
  await setTool(dialog, true)
  const spot = await within(viewer, 0.47, 0.58)
  await drag(page, spot, [spot[0] + 20, spot[1]])
  assert.equal(await dialog.locator('[data-mark=draft]').count(), 0)
  await call(viewer, 'jumpCameraToGoal')
  await page.mouse.click(...spot)
  const { anchor, still } = await send<'surface'>(review, 'Too flat')
  const [x, y, z] = anchor.position
  assert.ok(
    x > 0 && y > 0 && x + y < 1.05 && Math.abs(z) < 1e-4,
    `${anchor.position.join()} is off the triangle`,
  )
  assert.ok(isNear(anchor.normal, [0, 0, 1], 1e-4))
  assert.deepEqual([anchor.animation, anchor.time], ['Run', 0.05])
  const { size } = await markIn(still)
  assert.ok(size.every((side) => side > 5 && side < 60))
  assert.ok(
    isNear(await thumbnail(still), await thumbnail(await viewer.screenshot()), 6),
    'the still is another view',
  )

  await setTool(dialog, false)
  await dialog.getByRole('combobox', { name: 'Animation' }).selectOption('Walk')
  for (const turn of [200, -150]) {
    await drag(page, await within(viewer, 0.8, 0.2), await within(viewer, 0.8 + turn / 2000, 0.3))
    await page.mouse.wheel(0, -300)
    await until(async () => !isNear(await within(pin(dialog, 1)), spot, 10))
    await visit(dialog, 1)
    await until(async () => isNear(await within(pin(dialog, 1)), spot, 1.5))
  }
  const { theta = 0, phi = 0, radius = 0 } = await call(viewer, 'getCameraOrbit')
  assert.ok(
    isNear([theta, phi, radius], [anchor.camera.theta, anchor.camera.phi, anchor.camera.radius], 1e-3),
  )
  const pose = ['animationName', 'currentTime', 'paused'].map((name) => property(viewer, name))
  assert.deepEqual(await Promise.all(pose), ['Run', 0.05, true])
})

const SITE = {
  'site/index.html': `<!doctype html><body style="font: 16px sans-serif; margin: 40px"><h1>Shop</h1>
    <input placeholder="Search"> <a class="more css-1x9" href="plans.html">Plans</a> <a href="#">Help</a> <output></output>
    <script>for (const type of ['pointerdown', 'mousedown', 'click', 'keydown'])
      addEventListener(type, () => (document.querySelector('output').value += type), true)</script>`,
  'site/plans.html': `<!doctype html><style>li { width: 200px; height: 80px; margin: 20px; background: #00f; color: #fff }
    li + li { background: #080 }</style><body style="font: 16px sans-serif"><header><h1 style="height: 1500px; margin-bottom: 120px">Plans</h1></header>
    <ul id="plans"><li>Free</li><li>Team</li></ul><button onclick="plans.remove()">Clear</button><p style="height: 1500px">`,
}

test('pointing at a page never reaches it, and a note returns to its element', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  writeFiles(project, SITE)
  const { post } = await project.json(['show', 'site'], AGENT)
  const dialog = await enlarge(page, post.items[0].name)
  const site = dialog.frameLocator('iframe').frameLocator('iframe')
  await site.getByRole('textbox').focus()
  await setTool(dialog, true)
  await dialog.getByText('Click an element').waitFor()
  await page.keyboard.press('z')
  await page.mouse.click(...(await within(site.getByText('Plans'))))
  const link = await send<'element'>(review, 'Bigger')
  assert.deepEqual([link.anchor.selector, link.anchor.text, link.anchor.path], ['a.more', 'Plans', undefined])
  assert.equal(await site.locator('output').textContent(), '')
  assert.equal(await site.getByRole('textbox').inputValue(), '')

  await setTool(dialog, false)
  await site.getByText('Plans').click()
  const team = site.getByText('Team')
  await team.waitFor()
  await setTool(dialog, true)
  await dialog.getByText('Click an element').waitFor()
  await page.mouse.move(...(await within(dialog.locator('iframe'))))
  await page.mouse.wheel(0, 1300)
  await until(async () => (await within(team))[1] < 700)
  await page.mouse.click(...(await within(team)))
  const { anchor, still } = await send<'element'>(review, 'Too green')
  assert.deepEqual([anchor.selector, anchor.path], ['#plans > li:nth-of-type(2)', 'plans.html'])
  const { size, middle } = await markIn(still)
  assert.ok(isNear(size, [204, 84], 3), `the box is ${size.join(' × ')}`)
  assert.deepEqual(middle, [0, 136, 0])

  await setTool(dialog, false)
  await visit(dialog, 1)
  await pin(dialog, 1).waitFor()
  await page.setViewportSize({ width: 1100, height: 800 })
  await visit(dialog, 2)
  await until(async () =>
    isNear(await within(pin(dialog, 2)), await within(dialog.locator('iframe'), 0.05), 60),
  )
  assert.equal(await team.evaluate(() => innerWidth), anchor.viewport[0])
  await site.getByText('Clear').dispatchEvent('click')
  await visit(dialog, 2)
  await dialog.getByText('no longer on the page').waitFor()

  const folder = join(project.path, 'exported')
  await project.ok(['export', folder])
  await page.goto(pathToFileURL(join(folder, 'index.html')).href)
  await visit(await enlarge(page, post.items[0].name), 2)
  await pin(dialog, 2).click()
  await visit(dialog, 1)
  await pin(dialog, 1).click()
})

test('picking an element again takes a new still of it', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  await showFiles(project, {
    'lamp.html': `<!doctype html><button aria-label="Lamp" onclick="this.style.background = '#f00'"
      style="margin: 80px; width: 200px; height: 80px; border: 0; background: #00f"></button>`,
  })
  const dialog = await enlarge(page, 'lamp.html')
  const lamp = dialog.frameLocator('iframe').frameLocator('iframe').getByRole('button')
  const drafts = (): Promise<string> =>
    page.evaluate(() => JSON.stringify(Object.entries(localStorage).filter(([key]) => key.includes('draft'))))
  async function pick(): Promise<void> {
    const before = await drafts()
    await setTool(dialog, true)
    await dialog.getByText('Click an element').waitFor()
    await page.mouse.click(...(await within(lamp)))
    await until(async () => (await drafts()) !== before, 'the pick')
  }
  await pick()
  await setTool(dialog, false)
  await lamp.dispatchEvent('click')
  await pick()
  assert.deepEqual((await markIn((await send(review, 'Too red')).still)).middle, [255, 0, 0])
})

test('a carried note follows its lines, and marks nothing once they are gone', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  const dialog = page.getByRole('dialog')
  const line = (text: string): Locator => dialog.getByRole('document').getByText(text, { exact: true }).last()
  async function showVersion(...lines: string[]): Promise<void> {
    const { post } = await project.json(['show', project.write('list.txt', lines.join('\n'))], AGENT)
    await page
      .locator(`#${post.id}`)
      .getByRole('button', { name: 'View list.txt full screen' })
      .dispatchEvent('click')
    await line(lines.at(-1) ?? '').waitFor()
  }
  await showVersion('same', 'a', 'b', 'c', 'same', 'first end')
  await setTool(dialog, true)
  await page.mouse.click(...(await within(line('same'))))
  await send(review, 'This one')
  await page.goBack()

  await showVersion('new', 'same', 'a', 'b', 'c', 'same', 'second end')
  const band = dialog.locator('.picked-lines:has(.picked-pin)')
  await until(async () => Math.abs((await within(band))[1] - (await within(line('same')))[1]) < 3)
  await page.goBack()

  await showVersion('new', 'other', 'a', 'b', 'c', 'changed', 'third end')
  await visit(dialog, 1)
  assert.equal(await band.count(), 0)
})

const PLAN =
  '---\ntitle: Plan\n---\n\n# Plan\n\nFirst line\nand [second](https://example.com).\n\n- one\n\n- two\n  more\n\n| a |\n| - |\n| x |\n| y |\n\n```js\nrun()\n```\n'

test('a note on text gives the lines of the file, however it is shown', withBrowser, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  await showFiles(project, {
    'plan.md': PLAN.replaceAll('\n', '\r\n'),
    'costs.csv': 'name,cost\n\n"two\nlines",1\nlast,2\n',
    'flat.json': '\n{"speed":1,"jump":2}',
    'run.log': Array.from({ length: 900 }, (_, index) => `step ${index + 1}.`).join('\n'),
  })
  const dialog = await enlarge(page, 'plan.md')
  const shown = (text: string): Locator => dialog.getByRole('document').getByText(text, { exact: true })
  async function sent(text: string): Promise<unknown[]> {
    const { from, to, quote } = (await send<'lines'>(review, text)).anchor
    return [from, to, quote]
  }
  async function pointAt(text: string): Promise<unknown[]> {
    await setTool(dialog, true)
    await page.mouse.click(...(await within(shown(text))))
    return sent(`On ${text}`)
  }
  const next = (): Promise<void> => dialog.getByRole('button', { name: 'Next file' }).click()

  assert.deepEqual(await pointAt('second'), [7, 8, 'First line\nand [second](https://example.com).'])
  assert.deepEqual(await pointAt('two more'), [12, 13, '- two\n  more'])
  assert.deepEqual(await pointAt('y'), [18, 18, '| y |'])
  await next()
  assert.deepEqual(await pointAt('last'), [5, 5, 'last,2'])
  await next()
  assert.deepEqual(await pointAt('"jump"'), [2, 2, '  "jump": 2'])

  await next()
  await shown('step 1.').waitFor()
  await setTool(dialog, true)
  for (const key of ['ArrowDown', 'ArrowDown', 'Shift+ArrowDown', 'Enter'])
    await dialog.getByRole('document').press(key)
  assert.deepEqual(await sent('By keys'), [2, 3, 'step 2.\nstep 3.'])
  await setTool(dialog, true)
  await dialog.getByRole('document').evaluate((node) => node.scrollTo(0, 20 * 640))
  await drag(page, await within(shown('step 652.')), await within(shown('step 650.')))
  assert.deepEqual(await sent('Slow'), [650, 652, 'step 650.\nstep 651.\nstep 652.'])
  await visit(dialog, 1)
  await shown('step 650.').waitFor({ state: 'detached' })
  await visit(dialog, 2)
  const [, middle] = await within(dialog.getByRole('document'))
  await until(async () => Math.abs((await within(shown('step 651.')))[1] - middle) < 3)
})

test('a note on a sound gives its range, and plays it again', withFfmpeg, async (t) => {
  const review = await startScreening(t)
  const { project, page } = review
  await showFiles(project, {
    'hum.wav': generate(project, 'hum.wav', 'sine=duration=4', '-af', 'tremolo=f=1:d=0.9'),
  })
  const dialog = await enlarge(page, 'hum.wav')
  const track = dialog.locator('.scrubber.shaped')
  await setTool(dialog, true)
  await drag(page, await within(track, 0.5), await within(track, 0.25))
  const { anchor, still } = await send<'sound'>(review, 'A click here')
  assert.ok(isNear([1, 2], [anchor.time, anchor.endTime ?? NaN], 0.02))
  assert.ok(isNear((await markIn(still)).size, [236, 212], 4))
  await setTool(dialog, true)
  await page.mouse.click(...(await within(track, 0.75)))
  const moment = (await send<'sound'>(review, 'And here')).anchor
  assert.ok(isNear([moment.time], [3], 0.02) && moment.endTime === undefined)

  const position = (): Promise<unknown> => property(track.getByRole('slider'), 'valueAsNumber')
  await visit(dialog, 2)
  assert.equal(await position(), moment.time)
  await visit(dialog, 1)
  await until(async () => (await position()) === anchor.endTime)
  await dialog.getByRole('button', { name: 'Play hum.wav' }).waitFor()
})
