// How the tests find their way around the page.
import assert from 'node:assert/strict'
import type { TestContext } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { openTab } from '../support/browser.ts'
import { createWorld, type Project, until, type World } from '../support/world.ts'

export const AGENT = { session: 'session-a' }

export interface Review {
  world: World
  project: Project
  page: Page
}

export function connected(page: Page): Promise<void> {
  return page.locator('[data-connection=live]').waitFor({ state: 'attached' })
}

/** A project with no posts, and a tab that is signed in and connected. */
export async function startReview(t: TestContext, browserOptions?: object): Promise<Review> {
  const world = createWorld(t)
  const project = world.project()
  const page = await openTab(world, (await project.json(['open'])).url, browserOptions)
  await connected(page)
  return { world, project, page }
}

export async function stopWatcher({ world, page }: Review): Promise<void> {
  // The worker, which is installed after the first paint, is what answers a reload from here on.
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined))
  await world.killWatcher()
  await page.getByRole('alert').getByText('Not connected').waitFor()
}

export async function restartWatcher({ project, page }: Review): Promise<void> {
  await project.ok(['open'])
  await connected(page)
}

export async function showFiles(project: Project, files: Record<string, string | Uint8Array>): Promise<void> {
  const paths = Object.entries(files).map(([name, content]) => project.write(name, content))
  await project.ok(['show', ...paths], AGENT)
}

export async function askSheet(project: Project, sheet: object): Promise<void> {
  await project.ok(['ask', '--file', project.write('sheet.json', JSON.stringify(sheet))], AGENT)
}

export const postTitled = (page: Page, name: string): Locator =>
  page.getByRole('article', { name, exact: true })

export const fileNamed = (page: Page, name: string): Locator => page.getByRole('group', { name, exact: true })

export const noteField = (within: Page | Locator): Locator =>
  within.getByRole('textbox', { name: 'Note on this post' })

export const option = (within: Page | Locator, key: string): Locator =>
  within.getByRole('button', { name: `Option ${key}` })

export const scopeLink = (page: Page, name: string): Locator =>
  page.getByRole('navigation').getByRole('link', { name })

export async function typeAndSend(field: Locator, text: string): Promise<void> {
  await field.fill(text)
  await field.press('Enter')
}

/** Waits until the note or answer that holds `text` has this status. */
export function reaches(within: Page | Locator, text: string, status: string): Promise<void> {
  return within.locator('.remark', { hasText: text }).getByText(status, { exact: true }).waitFor()
}

/** The subjects of the store's commits of one kind, oldest first. */
export function stored(world: World, kind: 'comment' | 'answer'): string[] {
  return world
    .subjects()
    .filter((subject: string) => subject.startsWith(kind))
    .toReversed()
}

export const WITH_CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] }

export const titlesShown = (page: Page): Promise<string[]> =>
  page.getByRole('article').getByRole('heading', { level: 2 }).allInnerTexts()

export const hasFocus = (element: Locator): Promise<boolean> =>
  element.evaluate((node) => node.matches(':focus'))

export const topOf = async (element: Locator): Promise<number> =>
  Math.round((await element.boundingBox())?.y ?? NaN)

/** To within a pixel, since a page scrolls by whole ones. */
export async function assertStillAt(element: Locator, top: number): Promise<void> {
  const now = await topOf(element)
  assert.ok(Math.abs(now - top) <= 1, `moved from ${top} to ${now}`)
}

export async function pressKeys(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key)
}

/** Does something that copies text, and gives the text. */
export async function copiedBy(page: Page, act: () => Promise<unknown>): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(''))
  await act()
  return until(() => page.evaluate(() => navigator.clipboard.readText()))
}
