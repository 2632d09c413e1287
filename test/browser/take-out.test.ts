import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { png } from '../support/world.ts'
import { copiedBy, fileNamed, pressKeys, showFiles, startReview, WITH_CLIPBOARD } from './page.ts'

const FILES = {
  'マント.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><path d="M0 0h40v30z"/></svg>',
  'notes.txt': 'Plain words',
  'data.bin': Buffer.from([0, 1, 2]),
}

test(
  'a file is copied as a picture, as text or as its path, and is saved or dragged',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t, WITH_CLIPBOARD)
    await showFiles(project, FILES)
    await fileNamed(page, 'data.bin').waitFor()

    await pressKeys(page, 'l', 'y')
    await page.getByText('Picture copied').waitFor()
    const size = await page.evaluate(async () => {
      const [copied] = await navigator.clipboard.read()
      const { width, height } = await createImageBitmap(await copied.getType('image/png'))
      return [width, height]
    })
    assert.deepEqual(size, [40, 30])
    assert.equal(basename(await copiedBy(page, () => pressKeys(page, 'Y'))), 'マント.svg')
    assert.equal(await copiedBy(page, () => pressKeys(page, 'l', 'y')), 'Plain words')
    const shiftClick = () =>
      page.getByRole('button', { name: 'Copy the text' }).click({ modifiers: ['Shift'] })
    assert.equal(basename(await copiedBy(page, shiftClick)), 'notes.txt')
    const path = await copiedBy(page, () => pressKeys(page, 'l', 'y'))
    assert.deepEqual(readFileSync(path), FILES['data.bin'])
    // What follows reads the stored file, which this must not change.
    writeFileSync(path, 'edited')

    const savedBy = async (key: string) =>
      (await Promise.all([page.waitForEvent('download'), pressKeys(page, key)]))[0]
    const file = await savedBy('d')
    assert.equal(file.suggestedFilename(), 'data.bin')
    assert.deepEqual(readFileSync(await file.path()), FILES['data.bin'])
    const archive = readFileSync(await (await savedBy('D')).path())
    for (const name of Object.keys(FILES)) assert.ok(archive.includes(name), name)

    const [download, address] = await page
      .getByRole('link', { name: 'notes.txt', exact: true })
      .evaluate((name) => {
        const dataTransfer = new DataTransfer()
        name.dispatchEvent(new DragEvent('dragstart', { dataTransfer, bubbles: true }))
        return ['DownloadURL', 'text/uri-list'].map((type) => dataTransfer.getData(type))
      })
    assert.match(download, /^text\/plain:notes\.txt:http:/)
    assert.equal(await (await fetch(address)).text(), 'Plain words')
  },
)

test(
  'without a clipboard API, text is still copied and a picture says what to do',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t, WITH_CLIPBOARD)
    await showFiles(project, { 'a.png': png() })
    await fileNamed(page, 'a.png').waitFor()
    await page.evaluate(() => Reflect.deleteProperty(window, 'ClipboardItem'))

    await pressKeys(page, 'y')
    await page.getByText('only on localhost or https').waitFor()
    assert.equal(basename(await copiedBy(page, () => pressKeys(page, 'Y'))), 'a.png')
    await page.evaluate('document.execCommand = () => false')
    await pressKeys(page, 'Y')
    assert.equal(basename(await page.locator('.toast code').innerText()), 'a.png')
  },
)
