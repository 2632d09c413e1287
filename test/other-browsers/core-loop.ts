// Usage: npx tsx test/other-browsers/core-loop.ts [firefox | webkit], after a build. It needs a display (or
// xvfb-run), ffmpeg, and the drivers on PATH. With SCREENSHOTS set to a folder, it leaves a picture of each step there.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { assertNear, pixelsOf } from '../browser/drawing-page.ts'
import { generate } from '../browser/media-page.ts'
import { plainModel } from '../browser/models.ts'
import { AGENT } from '../browser/page.ts'
import { onPath } from '../support/needs.ts'
import { createWorld, png, type Project, until } from '../support/world.ts'
import { Browser, DRIVERS, ENTER, ESCAPE } from './webdriver.ts'

const RED = [200, 40, 40]
const BLUE = [40, 40, 200]
/** Frame 5 alone is white. */
const FLASH = "color=size=32x18:rate=10:d=1,format=gray,geq=lum='255*eq(N,5)',scale=320:180"
const DIALOG = 'dialog[open]'

const labelled = (label: string): string => `[aria-label^="${label}"]`
const enlarge = (browser: Browser, name: string): Promise<void> =>
  browser.click(labelled(`View ${name} full screen`))

async function chooseTool(browser: Browser, name: string): Promise<void> {
  await browser.click(`${DIALOG} button${labelled(name)}`)
  await browser.find(`${DIALOG} button${labelled(name)}[aria-pressed=true]`)
}

/** Gives the note's place, and the colour in the middle of its still, as the agent gets them. */
async function sendNote(browser: Browser, project: Project, text: string) {
  await browser.click(`${DIALOG} .rail-note textarea`)
  await browser.type(text + ENTER)
  await browser.find(`${DIALOG} .remark`, text, "node.querySelector('img.note-picture')?.naturalWidth")
  const { anchor, still } = await until(async () =>
    (await project.json(['feedback'])).history.find((note: { text: string }) => note.text === text),
  )
  const { width, height, at } = await pixelsOf(still)
  return { anchor, colour: at(width / 2, height / 2) }
}

async function drawBox(browser: Browser): Promise<void> {
  await chooseTool(browser, 'Box')
  await browser.drag(await browser.find('.drawing-layer.armed'), [0.25, 0.25], [0.5, 0.5], [0.75, 0.75])
}

async function noteOnFrame(browser: Browser, project: Project, name: string, ...options: string[]) {
  generate(project, name, FLASH, '-pix_fmt', 'yuv420p', ...options)
  await project.ok(['show', name], AGENT)
  await enlarge(browser, name)
  await browser.find(`${DIALOG} video`, '', 'node.readyState > 1')
  await browser.find(`${DIALOG} input${labelled('Frame')}`, '', '(node.focus(), node.select(), true)')
  await browser.type(`5${ENTER}`)
  await drawBox(browser)
  const { anchor, colour } = await sendNote(browser, project, `A flash in ${name}`)
  assert.deepEqual([anchor.frame, anchor.time], [5, 0.5])
  assertNear(colour, [255, 255, 255], 25)
}

async function showsDifference(browser: Browser): Promise<void> {
  await browser.click(labelled('Compare cape.png'))
  await browser.click('.compare-modes button', 'Difference')
  await browser.find(`${DIALOG} [role=status]`, '100% of pixels changed')
}

const STEPS: Record<string, (browser: Browser, project: Project) => Promise<void>> = {
  async 'the printed link signs in, and a post arrives live'(browser, project) {
    await browser.open((await project.json(['open'])).url)
    await browser.find('[data-connection=live]')
    await project.ok(['show', project.write('cape.png', png(400, 300, RED))], AGENT)
    await browser.find('article img', '', 'node.naturalWidth === 400')
  },
  async 'an answer ends wait'(browser, project) {
    const waiting = project.ok(['wait', (await project.ask('Which?', AGENT)).id, '--timeout', '2m'], AGENT)
    await browser.click(labelled('Option B'))
    await browser.click(`${labelled('Which?')} textarea`)
    await browser.type(`but warmer${ENTER}`)
    assert.match(await waiting, /Answer: B \(b\.png\)\. Note: but warmer/)
    await browser.find('.remark', 'Delivered')
  },
  async 'a box has its still'(browser, project) {
    await project.ok(['show', project.write('cape.png', png(400, 300, BLUE))], AGENT)
    await browser.find(labelled('Compare cape.png'))
    await enlarge(browser, 'cape.png')
    await drawBox(browser)
    const { anchor, colour } = await sendNote(browser, project, 'Too blue')
    assertNear([...anchor.shapes[0].at, ...anchor.shapes[0].size], [100, 75, 200, 150], 2)
    assertNear(colour, BLUE, 6)
  },
  'two versions are compared': showsDifference,
  'a note on an MP4 has its frame': (browser, project) => noteOnFrame(browser, project, 'cut.mp4'),
  'a note on a WebM has its frame': (browser, project) =>
    noteOnFrame(browser, project, 'cut.webm', '-c:v', 'libvpx'),
  async 'a model takes a note on its surface'(browser, project) {
    await project.ok(['show', project.write('prop.glb', plainModel())], AGENT)
    await enlarge(browser, 'prop.glb')
    const model = await browser.find(`${DIALOG} model-viewer`, '', 'node.loaded')
    await chooseTool(browser, 'Point')
    await browser.drag(model, [0.47, 0.58])
    assertNear((await sendNote(browser, project, 'Too flat')).anchor.normal, [0, 0, 1], 0.001)
  },
  async 'an export opens from a folder'(browser, project) {
    const folder = join(project.world.home, 'the export')
    await project.ok(['export', folder])
    await browser.open(pathToFileURL(join(folder, 'index.html')).href)
    await browser.find('model-viewer', '', 'node.loaded')
    await browser.find('article', 'Too blue', '(node.scrollIntoView(), true)')
    await showsDifference(browser)
  },
}

const [only] = process.argv.slice(2)
for (const [name, driver] of Object.entries(DRIVERS).filter(([key]) => key === (only ?? key))) {
  test(`the core loop in ${name}`, async (t) => {
    const project = createWorld(t).project()
    const browser = await Browser.start(project.world, onPath(driver) ?? assert.fail(`needs ${driver}`))
    for (const [index, [title, step]] of Object.entries(STEPS).entries()) {
      await t.test(title, () => step(browser, project))
      const { SCREENSHOTS } = process.env
      if (SCREENSHOTS)
        writeFileSync(join(SCREENSHOTS, `${name}-${index + 1}.png`), await browser.screenshot())
      // Leaves the field, the tool and the dialog.
      await browser.type(ESCAPE.repeat(3))
    }
  })
}
