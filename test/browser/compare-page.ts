// How the tests open a comparison and look at it.
import assert from 'node:assert/strict'
import type { Locator, Page } from 'playwright-core'
import sharp from 'sharp'
import { until } from '../support/world.ts'

export const RED = [255, 0, 0]
export const BLUE = [0, 0, 255]
export const MARKED = [255, 48, 200]

export async function compare(page: Page, name: string): Promise<Locator> {
  await page.getByRole('button', { name: `Compare ${name}`, exact: true }).press('Enter')
  const dialog = page.getByRole('dialog', { name: 'Compare', exact: true })
  await dialog.waitFor()
  return dialog
}

export const frameOf = (dialog: Locator, side: number): Locator => dialog.locator('.fitted').nth(side)

export async function says(dialog: Locator, text: string | RegExp): Promise<void> {
  const status = dialog.getByRole('status')
  await status
    .filter({ hasText: text })
    .waitFor()
    .catch(async () => assert.fail(`It says "${await status.textContent()}", not "${text}"`))
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key)
}

/** Waits until the screen has this colour at a place that is given in shares of an element. */
export async function shows(element: Locator, [across, down]: number[], colour: number[]): Promise<void> {
  let seen: number[] = []
  await until(async () => {
    const box = await element.boundingBox()
    assert.ok(box)
    const clip = { x: box.x + box.width * across!, y: box.y + box.height * down!, width: 1, height: 1 }
    seen = [
      ...(await sharp(await element.page().screenshot({ clip }))
        .raw()
        .toBuffer()),
    ]
    return colour.every((value, channel) => Math.abs(value - seen[channel]!) <= 6)
  }, 'a colour').catch(() => assert.deepEqual(seen.slice(0, 3), colour))
}
