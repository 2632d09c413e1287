// How the tests find their way around the Changes tab.
import type { Locator, Page } from 'playwright-core'
import { until } from '../support/world.ts'
import { AGENT, type Review, startReview } from './page.ts'

export const SESSION = AGENT.session

export const CAPE = Array.from({ length: 40 }, (_, index) => `const fold${index + 1} = ${index + 1}\n`).join(
  '',
)
export const WIDER_CAPE = CAPE.replace('fold5 = 5', 'fold5 = 50').replace('fold35 = 35', 'fold35 = 350')

export const tabLink = (page: Page, name: string): Locator =>
  page.getByRole('navigation', { name: 'Tabs' }).getByRole('link', { name })

export const editRows = (page: Page): Locator => page.getByRole('listbox').getByRole('option')

export const paneOf = (page: Page, path: string): Locator =>
  page.getByRole('article', { name: path, exact: true })

export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true })

export const lineNumber = (page: Page, side: 'before' | 'after', line: number): Locator =>
  page.locator(`.diff-number[data-side="${side === 'before' ? 0 : 1}"][data-line="${line}"]`)

export const lineField = (page: Page): Locator => page.getByRole('textbox', { name: 'Note on these lines' })

export const listed = (page: Page, ...names: string[]): Promise<unknown> =>
  until(
    async () => String(await editRows(page).locator('strong').allTextContents()) === String(names),
    String(names),
  )

export const marksAre = (page: Page, ...marked: string[]): Promise<unknown> =>
  until(async () => String(await page.locator('mark').allTextContents()) === String(marked), String(marked))

/** The tab, on a session's two changes to one file. */
export async function startWithEdit(...given: Parameters<typeof startReview>): Promise<Review> {
  const review = await startReview(...given)
  const { project, page } = review
  project.write('src/cape.ts', CAPE)
  await project.hook('SessionStart', SESSION)
  await project.record('SessionStart', SESSION)
  await project.record('UserPromptSubmit', SESSION)
  await project.edit(SESSION, 'src/cape.ts', WIDER_CAPE)
  await page.locator('.tab-bar a').last().click()
  await marksAre(page, '5', '50', '35', '350')
  return review
}
