import { after } from 'node:test'
import { findHeadlessShell, launchChromium } from '../../scripts/chromium.ts'
import { needs } from './needs.ts'

/** Pass as a test's options. */
export const withBrowser = needs('Chrome or Chromium (set CHROME_PATH)', findHeadlessShell())

/** A GPU that is imitated in software is slow to put a page together. WebGL still works. */
const WITHOUT_GPU = ['--disable-gpu-compositing']

let launched
after(async () => (await launched)?.close())

/** A browser profile of its own, closed with the world. `options` are Playwright's, for a context. */
export async function newProfile(world, options = {}) {
  const browser = await (launched ??= launchChromium(findHeadlessShell(), WITHOUT_GPU))
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    ...options,
  })
  world.cleanups.push(() => context.close())
  return context
}

export async function openTab(world, url, options) {
  const page = await (await newProfile(world, options)).newPage()
  await page.goto(url)
  return page
}
