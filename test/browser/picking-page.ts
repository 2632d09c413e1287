// What the tests of pointing at models, pages, lines and sounds share.
import type { Locator, Page } from 'playwright-core'
import type { Anchor } from '../../schemas/anchor.ts'
import { until } from '../support/world.ts'
import { button, pixelsOf, sendNote } from './drawing-page.ts'
import type { Review } from './page.ts'

export interface Note<Type extends Anchor['type']> {
  anchor: Extract<Anchor, { type: Type }>
  still?: string
}

export async function setTool(dialog: Locator, on: boolean): Promise<void> {
  const toggle = button(dialog, 'Point')
  if ((await toggle.getAttribute('aria-pressed')) !== String(on)) await toggle.click()
}

/** Sends the draft with these words, and gives the note as the agent gets it. */
export async function send<Type extends Anchor['type']>(review: Review, text: string): Promise<Note<Type>> {
  await review.page.locator('[data-mark=draft]').waitFor({ state: 'attached' })
  return sendNote(review, text)
}

export const visit = (dialog: Locator, number: number): Promise<void> =>
  dialog.getByRole('button', { name: `Show where note ${number} points` }).click()

export const pin = (dialog: Locator, number: number): Locator =>
  dialog.getByRole('button', { name: `Pin ${number}` })

export type Position = [x: number, y: number]

/** In the window, at these shares of the element's width and height. */
export async function within(element: Locator, across = 0.5, down = 0.5): Promise<Position> {
  const { x, y, width, height } = await until(() => element.boundingBox())
  return [x + across * width, y + down * height]
}

export async function drag({ mouse }: Page, from: Position, to: Position): Promise<void> {
  await mouse.move(...from)
  await mouse.down()
  await mouse.move(...to, { steps: 4 })
  await mouse.up()
}

export const isNear = (one: number[], other: number[], reach: number): boolean =>
  one.every((value, index) => Math.abs(value - (other[index] ?? NaN)) <= reach)

/** The size of what is drawn in the marks' ink, and the colour in its middle. */
export async function markIn(still = ''): Promise<{ size: number[]; middle: number[] }> {
  const { width, height, at: colourAt } = await pixelsOf(still)
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0]
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!isNear(colourAt(x, y), [255, 179, 64], 12)) continue
      ;[left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x),
        Math.max(bottom, y),
      ]
    }
  }
  return { size: [right - left, bottom - top], middle: colourAt((left + right) >> 1, (top + bottom) >> 1) }
}
