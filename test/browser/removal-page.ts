// How the tests remove a post, and look for what is left of it.
import type { Locator, Page } from 'playwright-core'
import { postTitled } from './page.ts'

/** Longer than the time for Undo. */
export const PAST_UNDO_MS = 7000

export const removeButton = (page: Page, title: string): Locator =>
  postTitled(page, title).getByRole('button', { name: 'Remove this post' })

export const undoNotice = (page: Page, title: string): Locator =>
  page.getByRole('group', { name: `Removing “${title}”` })

export async function clickRemove(page: Page, title: string): Promise<Locator> {
  await removeButton(page, title).click()
  await undoNotice(page, title).waitFor()
  return undoNotice(page, title)
}

export const localText = (page: Page): Promise<string> => page.evaluate(() => JSON.stringify(localStorage))

export function keptPictures(page: Page): Promise<number> {
  return page.evaluate(`new Promise(async (resolve) => {
    // Opening it before the page has would make it without its store.
    if ((await indexedDB.databases()).length === 0) return resolve(0)
    indexedDB.open('keyval-store').onsuccess = ({ target }) => {
      target.result.transaction('keyval').objectStore('keyval').count().onsuccess = (event) =>
        resolve(event.target.result)
    }
  })`)
}
