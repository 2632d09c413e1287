import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { chime } from '../../lib/demo/assets.ts'
import { setUp } from '../import/source.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import { oldPost, reviewHistory } from './history.ts'
import { centreOf, property } from './media-page.ts'
import {
  connected,
  copiedBy,
  hasFocus,
  noteField,
  postTitled,
  pressKeys,
  scopeLink,
  startReview,
  titlesShown,
  typeAndSend,
  WITH_CLIPBOARD,
} from './page.ts'
import { clickRemove } from './removal-page.ts'

const [RED, GREEN, BLUE] = [
  [200, 0, 0],
  [0, 200, 0],
  [0, 0, 200],
]
const SHA = 'ddef37be02'.repeat(4)
const HOSTILE = '---js <script>window.ran=1</script><img src=x onerror="window.ran=1"> ../\u001b[31m'

const tabLink = (page: Page, name: string): Locator =>
  page.getByRole('navigation', { name: 'Tabs' }).getByRole('link', { name })

const side = (entry: Locator, name: string): Locator => entry.getByRole('img', { name, exact: true })

async function lists(page: Page, ...titles: string[]): Promise<void> {
  const shown = (): Promise<string[]> => page.locator('.entry .post-header h3').allInnerTexts()
  await until(async () => String(await shown()) === String(titles), `the entries ${titles}`)
}

/** Two entries on one issue, with the posts that led to each, and one on an issue that has no post. */
function writeHistory(source) {
  const onIssue = { issue: 'GAME-12' }
  source.post('Old sketch', onIssue)
  source.entry('First cape', { summary: 'Thin.' }, onIssue)
  source.time += 5 * 3_600_000
  source.answer(source.ask('Which cloth?', onIssue), 'o2', { text: 'see /home/someone/cloth.png' })
  source.post('Elsewhere', { issue: 'GAME-1' })
  const [before, after] = [RED, GREEN].map((colour) => source.item('cape.png', png(320, 180, colour)))
  const devlog = {
    summary: 'Now **thick**. 資料は https://example.com/cape。',
    craft: '- 布を二枚重ねた\n- `Solidify`',
    struggle: 'Clipping\n```\nif (a) **b**\n```',
    decided: '1. Keep it\n2. Ship it',
    before: [before.id],
    after: [after.id],
    commits: [{ sha: SHA, subject: 'Thicken the cape' }],
  }
  const cape = source.entry('Thick cape', devlog, { ...onIssue, items: [before, after] })
  source.post('Later', onIssue)
  const odd = source.item('<b>.png')
  const hostile = {
    summary: `${HOSTILE} [go](javascript:window.ran=1)`,
    after: [odd.id],
    commits: [{ sha: 'abcd', subject: HOSTILE }],
  }
  source.entry(HOSTILE, hostile, { issue: 'GAME-30', items: [odd] })
  return cape
}

async function assertCapeIsWhole(page: Page): Promise<Locator> {
  const cape = postTitled(page, 'Thick cape')
  await cape.scrollIntoViewIfNeeded()
  for (const name of ['Before', 'After']) assert.equal(await property(side(cape, name), 'naturalWidth'), 320)
  await cape.getByRole('slider').waitFor()
  const behind = cape.getByRole('list', { name: 'Posts and decisions' })
  assert.deepEqual(await behind.getByRole('link').allInnerTexts(), ['Which cloth?'])
  assert.match(await behind.innerText(), /B · see .*cloth\.png/)
  return cape
}

test('entries have a tab of their own, which follows corrections and retractions', withBrowser, async (t) => {
  const { world, project, source, run } = setUp(t)
  const page = await openTab(world, (await project.json(['open'])).url, {
    ...WITH_CLIPBOARD,
    timezoneId: 'Asia/Tokyo',
  })
  await connected(page)
  assert.equal(await tabLink(page, 'Devlog').count(), 0)
  const { id } = writeHistory(source)
  await run()
  const cape = postTitled(page, 'Thick cape')

  await t.test('they are not in the feed, its counts or its unread marks', async () => {
    await tabLink(page, 'Devlog').waitFor()
    await postTitled(page, 'Later').waitFor()
    assert.deepEqual(await titlesShown(page), ['Later', 'Elsewhere', 'Which cloth?', 'Old sketch'])
    await scopeLink(page, 'GAME-12').getByRole('img', { name: '3 posts' }).waitFor()
    assert.equal(await scopeLink(page, 'GAME-30').getByRole('img').count(), 0)
  })

  await t.test('a scope with only an entry leads to it, and hostile text stays text', async () => {
    await scopeLink(page, 'GAME-30').click()
    const entry = page.locator('.entry article')
    await entry.getByRole('group', { name: 'After' }).getByRole('link', { name: '<b>.png' }).waitFor()
    assert.equal((await entry.innerText()).split('<script>window.ran=1</script>').length - 1, 3)
    assert.equal(await entry.locator('script, b, [onerror], [href^=javascript]').count(), 0)
    assert.equal(await page.evaluate('window.ran'), undefined)
  })

  await t.test('an entry shows its words, files, commits and decisions under its local day', async () => {
    await scopeLink(page, 'GAME-12').click()
    await lists(page, 'Thick cape', 'First cape')
    const days = await page.locator('.entry-day').allTextContents()
    assert.deepEqual(days, ['Mar 2, 2026 Monday', 'Mar 1, 2026 Sunday'])
    await assertCapeIsWhole(page)
    assert.deepEqual(
      [await centreOf(side(cape, 'Before')), await centreOf(side(cape, 'After'))],
      [RED, GREEN],
    )
    const section = (name: string): Locator => cape.getByRole('group', { name })
    assert.equal(await section('What changed').getByRole('link').innerText(), 'https://example.com/cape')
    assert.deepEqual(await section('What worked').getByRole('listitem').allInnerTexts(), [
      '布を二枚重ねた',
      'Solidify',
    ])
    assert.equal(await section('What was hard').locator('pre').innerText(), 'if (a) **b**')
    assert.equal(
      await copiedBy(page, () => cape.getByRole('button', { name: 'Copy commit ddef37b' }).click()),
      SHA,
    )
    await assertAccessible(page, 'the devlog')

    await page.mouse.move(700, 400)
    await page.mouse.wheel(0, 120)
    await until(() => page.evaluate('scrollY > 0'), 'the wheel to scroll the page')
    await cape.getByRole('button', { name: 'Open the comparison' }).click()
    await side(page.getByRole('dialog'), 'Before: cape.png').waitFor()
    await pressKeys(page, 'Escape')
  })

  await t.test('keys step through entries and search them', async () => {
    await pressKeys(page, 'g', 'j', 'j')
    assert.ok(await hasFocus(postTitled(page, 'First cape')))
    await pressKeys(page, '/')
    await page.keyboard.insertText('二枚')
    await lists(page, 'Thick cape')
    await page.getByText('1 entry found in GAME-12').waitFor()
    await cape.locator('mark', { hasText: '二枚' }).waitFor()
    await pressKeys(page, 'Escape')
    await lists(page, 'Thick cape', 'First cape')
  })

  await t.test('a corrected entry says why, and can be shown as first recorded', async () => {
    const right = source.item('right.png', png(320, 180, BLUE))
    const change = { post: id, title: 'Thicker cape', devlog: { before: [right.id] }, items: [right] }
    source.event('amend', { ...change, reason: 'Wrong before' })
    await run()
    const entry = page.locator(`#${id}`)
    await entry.getByRole('group', { name: 'Edited' }).getByText('Wrong before').waitFor()
    assert.deepEqual(await centreOf(side(entry, 'Before')), BLUE)
    await entry.getByRole('button', { name: 'Show as first recorded' }).click()
    await lists(page, 'Thick cape', 'First cape')
    assert.deepEqual(await centreOf(side(entry, 'Before')), RED)
    await assertAccessible(page, 'as first recorded')
    await entry.getByRole('button', { name: 'Show as it is now' }).click()
    await typeAndSend(noteField(entry), 'Good to know')
    await until(() => world.subjects().some((subject) => subject.includes('Good to know')))
  })

  await t.test('a retracted entry leaves, its link says why, and it can come back', async () => {
    source.event('retract', { post: id, reason: 'Reverted' })
    await run()
    await lists(page, 'First cape')
    await page.evaluate(`location.hash = 'post=${id}'`)
    await page
      .getByRole('status')
      .getByText(/This entry was retracted.*Reverted/)
      .waitFor()
    assert.equal(await page.getByText('Clipping').count(), 0)
    source.event('retract', { post: id, undo: true })
    await run()
    await page.getByText('Clipping').waitFor()
    await page.getByRole('link', { name: 'Which cloth?' }).click()
    await postTitled(page, 'Which cloth?').waitFor()
    assert.equal(await tabLink(page, 'Feed').getAttribute('aria-current'), 'page')
    await page.goBack()
    await clickRemove(page, 'Thicker cape')
    await postTitled(page, 'Thicker cape').waitFor({ state: 'detached' })
  })
})

test(
  'an export has the entries with their media, and nothing that was corrected away',
  withBrowser,
  async (t) => {
    const { world, project, source, run } = setUp(t)
    const { id } = writeHistory(source)
    const files = (text: string, notes: number[], name: string) => [
      source.item('rig.txt', Buffer.from(text)),
      source.item('step.wav', chime(notes)),
      source.item(name, name.endsWith('.png') ? png() : Buffer.alloc(9)),
    ]
    const [before, after] = [
      files('loose\n', [440], 'flat.png'),
      files('tight\n', [880], 'rig.blend').toReversed(),
    ]
    const sides = { before: before.map((item) => item.id), after: after.map((item) => item.id) }
    const mixed = source.entry('MARKER', sides, { items: [...before, ...after] })
    source.event('amend', { post: mixed.id, title: 'Many kinds', reason: 'Clearer' })
    await run()
    const site = await project.json(['export', '../site'])
    assert.equal(
      (await world.start('grep', ['-rlE', 'MARKER|/home/someone', `${site.folder}/data`]).done).stdout,
      '',
    )

    const page = await openTab(world, `${site.url}#post=${id}`)
    await assertCapeIsWhole(page)
    assert.equal(await page.getByRole('textbox').count(), 0)
    await page.goto(`${site.url}#q=kinds`)
    await page.getByRole('link', { name: 'Search the devlog' }).click()
    await lists(page, 'Many kinds')
    const entry = postTitled(page, 'Many kinds')
    await entry.getByText('Clearer').waitFor()
    await entry.getByRole('button', { name: 'Listen to After' }).waitFor()
    await entry.locator('.diff').getByText('tight').waitFor()
    await entry
      .getByRole('group', { name: 'Before', exact: true })
      .getByRole('link', { name: 'flat.png' })
      .waitFor()
    await entry
      .getByRole('group', { name: 'After', exact: true })
      .getByRole('link', { name: 'rig.blend' })
      .waitFor()
    await scopeLink(page, 'GAME-1 1 post').click()
    await page.getByText('No entries here').waitFor()
  },
)

test('a link opens an entry however far back, and few are on the page at once', withBrowser, async (t) => {
  const devlog = { sections: { summary: 'Landed.' }, before: [], after: [], commits: [] }
  const records = Array.from({ length: 300 }, (_, number) => oldPost(number, number < 40 ? {} : { devlog }))
  const { page } = await reviewHistory(t, records)
  await page.evaluate(`location.hash = 'post=${records[40].id}'`)
  const behind = postTitled(page, 'Take 40').getByRole('list', { name: 'Posts and decisions' })
  await page.getByRole('button', { name: 'Show all 12 posts' }).click()
  const names = await behind.getByRole('link').allInnerTexts()
  assert.deepEqual([names.length, names[0], names.at(-1)], [13, 'Earlier posts…', 'Take 39'])

  await page.getByRole('link', { name: 'Go to the newest' }).click()
  await postTitled(page, 'Take 299').waitFor()
  await until(async () => {
    await page.evaluate('scrollBy(0, 900)')
    return (await postTitled(page, 'Take 230').count()) > 0
  })
  assert.ok((await page.getByRole('article').count()) < 30)
})

test(
  'an entry arrives live, linked to the posts that its files and decisions came from',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    const show = async (title: string, ...flags: string[]) =>
      (await project.json(['show', project.write(`${title}.png`), '-t', title, ...flags])).post
    const sketch = await show('Sketch', '--issue', 'GAME-1')
    const draft = await show('Draft')
    await project.ok(['comment', draft.id, 'Too dark'])
    const [note] = (await project.json(['list']))[0].comments
    const final = await show('Final', '--resolves', note.id)
    await page.evaluate(`location.hash = 'tab=devlog'`)
    await page.getByText('No entries here').waitFor()

    const sides = ['--before', sketch.items[0].id, '--after', final.items[0].id]
    await project.ok(['devlog', 'add', '--title', 'Hem', '--note', 'An aside', '--commits', 'none', ...sides])
    const entry = postTitled(page, 'Hem')
    await entry.getByText('An aside').waitFor()
    const behind = entry.getByRole('list', { name: 'Posts and decisions' })
    assert.deepEqual(await behind.getByRole('link').allInnerTexts(), ['Sketch', 'Draft', 'Final'])
    assert.match(await behind.innerText(), /Too dark → /)
  },
)
