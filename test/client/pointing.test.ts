// Pointing, from the person's drag to the pixels that reach the real client's model.
import assert from 'node:assert/strict'
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import sharp from 'sharp'
import { encodePng } from '../../lib/demo/render.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { Claude, withTerminal } from '../support/claude.ts'
import { bash, say } from '../support/model.ts'
import { createWorld, until } from '../support/world.ts'

const [WIDTH, HEIGHT] = [1200, 800]
const BOX = { left: 880, top: 90, width: 200, height: 120 }
const COLOURS = { red: [230, 20, 20], yellow: [240, 230, 20], blue: [20, 30, 200], green: [20, 160, 40] }

/** The boxed region is red on its left and yellow on its right, so a turned or mirrored still shows. */
function render(ground) {
  return encodePng(WIDTH, HEIGHT, (x, y) => {
    const inside = x >= BOX.left && x < BOX.left + BOX.width && y >= BOX.top && y < BOX.top + BOX.height
    return inside ? COLOURS[x < BOX.left + BOX.width / 2 ? 'red' : 'yellow'] : COLOURS[ground]
  })
}

const storedOnItsSide = (picture) =>
  sharp(picture)
    .rotate(270)
    .withMetadata({ orientation: 6 })
    .jpeg({ quality: 98, chromaSubsampling: '4:4:4' })
    .toBuffer()

async function readColours(picture) {
  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true })
  const nameAt = (x, y) =>
    Object.keys(COLOURS).find((name) =>
      COLOURS[name].every(
        (value, channel) =>
          Math.abs(data[(Math.round(y) * info.width + Math.round(x)) * 3 + channel] - value) < 40,
      ),
    )
  return { ...info, nameAt }
}

function boundsOf({ width, height, nameAt }, name) {
  const bounds = { left: Infinity, top: Infinity, right: 0, bottom: 0 }
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // The mark's own ink is thin, so only a solid patch counts.
      if (![0, 8].every((step) => nameAt(x + step, y) === name && nameAt(x, y + step) === name)) continue
      Object.assign(bounds, {
        left: Math.min(bounds.left, x),
        top: Math.min(bounds.top, y),
        right: Math.max(bounds.right, x + 8),
        bottom: Math.max(bounds.bottom, y + 8),
      })
    }
  }
  return bounds
}

for (const [name, encode] of [
  ['render.png', (picture) => picture],
  ['photo.jpg', storedOnItsSide],
]) {
  test(
    `a box on ${name} wakes the agent, which reads the still and resolves it with v2`,
    { ...withBrowser, ...withTerminal },
    async (t) => {
      const world = createWorld(t)
      const project = world.project()
      project.write(name, await encode(render('blue')))
      const next = project.write('../next', await encode(render('green')))
      const claude = await Claude.in(project)
      const { model } = claude
      const terminal = await claude.interactive()
      model.will(bash(`dailies show ${name}`), say('SHOWN'))
      await terminal.type('Render it')
      const page = await openTab(world, /http\S+/.exec(await model.hears(/Shown 1 file/))[0])
      await terminal.shows(/SHOWN/)

      let note
      model.will(
        (news) => {
          note = /\[(c_\w+)\]/.exec(news)[1]
          return { tool: 'Read', input: { file_path: /Marked still: (\S+)/.exec(news)[1] } }
        },
        () => {
          copyFileSync(next, join(project.path, name))
          return bash(`dailies show ${name} --title Greener --resolves ${note}`)
        },
        say('FIXED'),
      )
      await page.getByRole('button', { name: `View ${name} full screen` }).click()
      const dialog = page.getByRole('dialog')
      await dialog.getByRole('button', { name: 'Box', exact: true }).click()
      const picture = dialog.locator('img.picture')
      await until(() => picture.evaluate((image) => image.complete))
      const shown = await picture.boundingBox()
      const onScreen = (x, y) => [shown.x + (x * shown.width) / WIDTH, shown.y + (y * shown.height) / HEIGHT]
      await page.mouse.move(...onScreen(BOX.left, BOX.top))
      await page.mouse.down()
      await page.mouse.move(...onScreen(BOX.left + BOX.width, BOX.top + BOX.height), { steps: 4 })
      await page.mouse.up()
      await dialog.getByRole('textbox').fill('This corner is too bright')
      await page.keyboard.press('Enter')

      const told = /box (\d+)x(\d+) at (\d+),(\d+) of 1200x800 px: This corner/
        .exec(await model.hears(/This corner/))
        .slice(1)
      for (const [index, expected] of [BOX.width, BOX.height, BOX.left, BOX.top].entries())
        assert.ok(Math.abs(told[index] - expected) <= 2, told.join())
      // No permission prompt stood in the way, or the script would not have got this far.
      await terminal.shows(/FIXED/)
      const still = await readColours(model.heard.at(-1).pictures[0])
      const [red, yellow] = [boundsOf(still, 'red'), boundsOf(still, 'yellow')]
      assert.ok(
        still.width < WIDTH && red.left > 20 && still.nameAt(2, still.height - 2) === 'blue',
        'cropped, with context',
      )
      assert.ok(Math.abs(yellow.left - red.right) <= 4, 'upright')
      assert.ok(
        Math.abs(yellow.right - red.left - BOX.width) <= 6 &&
          Math.abs(red.bottom - red.top - BOX.height) <= 6,
        'the whole region, uncovered',
      )
      assert.equal(
        still.nameAt(red.left - 2, (red.top + red.bottom) / 2),
        undefined,
        'with the mark around it',
      )

      await dialog.getByRole('button', { name: 'Close' }).click()
      const second = page.getByRole('article', { name: 'Greener' })
      await second.getByText('Addressed by the agent').waitFor()
      await second.getByRole('button', { name: `Compare ${name}` }).click()
      const comparison = page.getByRole('dialog', { name: 'Compare' })
      await comparison.getByRole('button', { name: 'Wipe', exact: true }).click()
      const grounds = async () => {
        const screen = await readColours(await page.screenshot())
        return [0.35, 0.65].map((across) => screen.nameAt(screen.width * across, screen.height * 0.6)).join()
      }
      await until(
        async () => (await grounds()) === 'blue,green',
        'v1 on the left of the wipe, and v2 on its right',
      )
      await comparison.getByRole('slider', { name: 'Wipe position' }).press('End')
      await until(async () => (await grounds()) === 'blue,blue')
    },
  )
}
