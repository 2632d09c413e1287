// What the tests of drawn notes share.
import assert from 'node:assert/strict'
import type { Locator, Page } from 'playwright-core'
import sharp from 'sharp'
import type { Point } from '../../viewer/annotate/drawing/geometry.ts'
import { until } from '../support/world.ts'
import { type Review, stored, typeAndSend } from './page.ts'

export const button = (dialog: Locator, name: string): Locator =>
  dialog.getByRole('button', { name, exact: true })

export async function enlarge(page: Page, name: string): Promise<Locator> {
  await page.getByRole('button', { name: `View ${name} full screen` }).dispatchEvent('click')
  return page.getByRole('dialog')
}

export async function chooseTool(dialog: Locator, name: string): Promise<void> {
  if ((await button(dialog, name).getAttribute('aria-pressed')) !== 'true') await button(dialog, name).click()
  await dialog.locator('.drawing-layer.armed').first().waitFor()
}

/** Where a source pixel is on the screen, going by the medium's own element and not by the layer over it. */
export async function onScreen(medium: Locator, size: Point, [x, y]: Point): Promise<Point> {
  const box = await medium.boundingBox()
  assert.ok(box)
  return [box.x + (x * box.width) / size[0], box.y + (y * box.height) / size[1]]
}

export async function drag(medium: Locator, size: Point, ...trail: Point[]): Promise<void> {
  const { mouse } = medium.page()
  for (const [index, point] of trail.entries()) {
    await mouse.move(...(await onScreen(medium, size, point)))
    if (index === 0) await mouse.down()
  }
  await mouse.up()
}

/** Sends the draft, and gives the note as the agent reads it. */
export async function sendNote({ world, project, page }: Review, text: string) {
  const before = stored(world, 'comment').length
  await typeAndSend(page.getByRole('dialog').locator('textarea').last(), text)
  await until(() => stored(world, 'comment').length > before, `the note "${text}"`)
  const { history } = await project.json(['feedback'])
  return history.find((note: { text: string }) => note.text === text)
}

export interface Pixels {
  width: number
  height: number
  at: (x: number, y: number) => number[]
}

export async function pixelsOf(picture: string | Buffer): Promise<Pixels> {
  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true })
  const at = (x: number, y: number): number[] => {
    const start = 3 * (Math.floor(y) * info.width + Math.floor(x))
    return [...data.subarray(start, start + 3)]
  }
  return { width: info.width, height: info.height, at }
}

export function assertNear(actual: number[], expected: number[], within: number): void {
  const isNear = expected.every((value, index) => Math.abs(value - (actual[index] ?? Infinity)) <= within)
  assert.ok(isNear, `${actual.join(', ')} is not within ${within} of ${expected.join(', ')}`)
}
