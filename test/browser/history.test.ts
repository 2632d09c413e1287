import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Page } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { oldNote, oldPost, reviewHistory } from './history.ts'
import {
  AGENT,
  assertStillAt,
  fileNamed,
  hasFocus,
  noteField,
  postTitled,
  restartWatcher,
  scopeLink,
  showFiles,
  stopWatcher,
  titlesShown,
  topOf,
} from './page.ts'

const takes = (count: number) => Array.from({ length: count }, (_, number) => oldPost(number))

/** Scrolls by some screens a frame until that post is on the page. Gives the most elements that the page held. */
function scrollUntil(page: Page, title: string, screens: number): Promise<number> {
  return page.evaluate(
    async ([wanted, step]) => {
      let most = 0
      for (let frames = 0; !document.querySelector(`article[aria-label="${wanted}"]`); frames++) {
        if (frames > 5000) throw new Error(`never reached ${wanted}`)
        // Or the wanted post could be passed while it is still an empty slot.
        if (!document.querySelector('[data-post]:empty')) scrollBy(0, step * innerHeight)
        await new Promise(requestAnimationFrame)
        most = Math.max(most, document.querySelectorAll('*').length)
      }
      return most
    },
    [title, screens] as const,
  )
}

async function heapMegabytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page)
  await session.send('HeapProfiler.collectGarbage')
  return (await session.send('Runtime.getHeapUsage')).usedSize / 2 ** 20
}

/** Two seconds of silence, which is looped. */
function silence(): Buffer {
  const header = Buffer.from(
    'RIFF\xa4\x3e\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x80\x3e\0\0',
    'latin1',
  )
  return Buffer.concat([header, Buffer.alloc(16_000, 128)])
}

test('2,000 posts down and back leave the page and the heap small', withBrowser, async (t) => {
  const review = await reviewHistory(t, takes(2000))
  const { project, page } = review
  await showFiles(project, { 'hum.wav': silence() })
  await page.getByRole('button', { name: /^Loop/ }).click()
  await page.getByRole('button', { name: 'Play hum.wav' }).click()
  const field = noteField(postTitled(page, 'Today'))
  await field.pressSequentially('Half a no')

  await scrollUntil(page, 'Take 1800', 6)
  const early = await heapMegabytes(page)
  const most = await scrollUntil(page, 'Take 0', 6)
  assert.ok(most < 2000, `${most} elements`)
  const growth = (await heapMegabytes(page)) - early
  assert.ok(growth < 2, `the heap grew by ${growth} MB`)

  await stopWatcher(review)
  const loads: string[] = []
  page.on('request', (request) => /data\/(feed|post)/.test(request.url()) && loads.push(request.url()))
  await project.show('While away', AGENT)
  await restartWatcher(review)
  await page.getByRole('button', { name: '1 new' }).waitFor()
  assert.ok(loads.length < 12, `${loads.length} loads after reconnecting`)

  await page.evaluate(() => scrollTo(0, document.body.scrollHeight / 2))
  await until(async () => (await titlesShown(page)).some((title) => /^Take (9|10)\d\d$/.test(title)))
  assert.ok((await scrollUntil(page, 'Take 1100', -2)) < 2000)
  assert.ok(await hasFocus(field))
  await page.getByRole('button', { name: '1 new' }).click()
  await postTitled(page, 'While away').waitFor()
  assert.equal(await field.inputValue(), 'Half a no')
  await page.getByRole('button', { name: 'Pause hum.wav' }).waitFor()
})

test(
  'scrolling moves the posts by as much as was scrolled, and nothing else does',
  withBrowser,
  async (t) => {
    const { project, page } = await reviewHistory(t, takes(150))
    await postTitled(page, 'Today').waitFor()
    await scrollUntil(page, 'Take 20', 2)
    const jumps = await page.evaluate(async () => {
      const found: number[] = []
      while (scrollY > 1000) {
        const post = document.elementFromPoint(800, 300)?.closest('[data-post]')
        const top = post?.getBoundingClientRect().top ?? NaN
        scrollBy(0, -500)
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame)
        const slip = (post?.getBoundingClientRect().top ?? NaN) - top - 500
        if (!(Math.abs(slip) <= 1)) found.push(slip)
      }
      return found
    })
    assert.deepEqual(jumps, [])

    await scrollUntil(page, 'Take 60', 1)
    const reading = postTitled(page, 'Take 62')
    await reading.scrollIntoViewIfNeeded()
    const top = await topOf(reading)
    await project.show('Newer', AGENT)
    await project.show('Newest', AGENT)
    await page.getByRole('button', { name: '2 new' }).waitFor()
    await assertStillAt(reading, top)

    await scopeLink(page, 'Needs you').click()
    await page.getByText('Nothing needs you').waitFor()
    await page.goBack()
    await assertStillAt(reading, top)
    await page.reload()
    await assertStillAt(reading, top)
    await page.keyboard.press('g')
    await postTitled(page, 'Newest').waitFor()
  },
)

test(
  'a link shows a post however far back, from any scope, and older ones follow',
  withBrowser,
  async (t) => {
    const posts = takes(300)
    const { page } = await reviewHistory(t, posts)
    const { origin } = new URL(page.url())
    await page.goto(`${origin}/#scope=waiting&post=${posts[100].id}`)
    await postTitled(page, 'Take 100').waitFor()

    await page.goto(`${origin}/#scope=all&tab=changes`)
    await postTitled(page, 'Take 100').waitFor({ state: 'detached' })
    await page.goto(`${origin}/#post=${posts[60].id}`)
    await postTitled(page, 'Take 59').waitFor()
    assert.deepEqual((await titlesShown(page)).slice(0, 2), ['Take 60', 'Take 59'])
    await scrollUntil(page, 'Take 0', 2)
    await page.getByRole('link', { name: 'Go to the newest' }).click()
    await postTitled(page, 'Today').waitFor()

    await page.goto(`${origin}/#post=${posts[285].id}`)
    await until(async () => (await topOf(postTitled(page, 'Take 285'))) < 100)
    await page.goto(`${origin}/#post=p_00000000000000`)
    await page.getByText('not in the store').waitFor()
  },
)

test('hundreds of groups take few rows, and an old one can be paged to or linked', withBrowser, async (t) => {
  const posts = Array.from({ length: 300 }, (_, n) => oldPost(n, { issue: `GAME-${n}`, session: `s-${n}` }))
  const { page } = await reviewHistory(t, posts)
  const rows = page.getByRole('navigation').getByRole('link')
  await scopeLink(page, 'GAME-299').waitFor()
  assert.ok((await rows.count()) < 20)

  await page.getByRole('button', { name: '296 more' }).click()
  await page.getByRole('button', { name: '266 more' }).click()
  await scopeLink(page, 'GAME-240').click()
  await until(async () => String(await titlesShown(page)) === 'Take 240')

  await page.reload()
  await page.getByRole('heading', { name: 'GAME-240', level: 1 }).waitFor()
  assert.equal(await scopeLink(page, 'GAME-240').getAttribute('aria-current'), 'page')
  await scopeLink(page, 'Take 240').click()
  await page.getByRole('heading', { name: 'Take 240', level: 1 }).waitFor()
  assert.ok((await rows.count()) < 20)
})

test('200 files and 1,000 notes are folded until they are asked for', withBrowser, async (t) => {
  const post = oldPost(0)
  const { project, page } = await reviewHistory(t, [
    post,
    ...Array.from({ length: 1000 }, (_, n) => oldNote(post, n)),
  ])
  await page.getByText('Note 999.').waitFor()
  assert.equal(await page.locator('.remark').count(), 6)
  await page.getByRole('button', { name: 'Show all 1,000 notes' }).click()
  await page.getByText('Note 0.').waitFor()

  await showFiles(project, Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}.png`, png(8, 8)])))
  await page.keyboard.press('g')
  const files = postTitled(page, '200 files').getByRole('group')
  await files.first().waitFor()
  assert.equal(await files.count(), 30)
  await page.keyboard.press('h')
  await fileNamed(page, '199.png').waitFor()
  await page.getByRole('button', { name: 'Show all 200 files' }).click()
  assert.equal(await files.count(), 200)
})
