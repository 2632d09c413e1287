import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import type { Locator } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { assertAccessible } from './axe.ts'
import { AGENT, hasFocus, noteField, postTitled, scopeLink, titlesShown, typeAndSend } from './page.ts'
import { startSharedReview } from './two-machines.ts'

const remark = (within: Locator, text: string): Locator => within.locator('.remark', { hasText: text })
const actionsOf = (note: Locator): Promise<string[]> => note.getByRole('button').allInnerTexts()

/** Without the marks that isolate a name's direction. */
const textOf = async (element: Locator): Promise<string> =>
  (await element.innerText()).replace(/\p{Cf}/gu, '')

test(
  'an untrusted author is shown and marked, and reaches the agent once trusted',
  withBrowser,
  async (t) => {
    const { project, page, other, exchange } = await startSharedReview(t, 'art-lead')
    const asked = await project.ask('Which cape?', AGENT)
    await project.ok(['comment', asked.id, 'Mine'])
    await other.ask('Which hood?', { session: 'session-b' })
    await exchange()
    await other.ok(['comment', asked.id, 'Too dark'])
    await other.ok(['answer', asked.id, 'B'])
    await exchange()

    const [cape, hood] = [postTitled(page, 'Which cape?'), postTitled(page, 'Which hood?')]
    const [note, answer] = [remark(cape, 'Too dark'), remark(cape, 'b.png')]
    await note.getByText('Untrusted').waitFor()
    assert.match(await textOf(note), /^art-lead.*not passed to your agents/s)
    await answer.getByText('does not close the question').waitFor()
    assert.deepEqual(await actionsOf(note), ['Trust…'])
    assert.match(await textOf(remark(cape, 'Mine')), /^You/)
    assert.deepEqual(await actionsOf(remark(cape, 'Mine')), ['Resolve', 'Edit', 'Withdraw'])
    assert.match(await textOf(hood), /Unanswered.*art-lead on desktop.*not passed to your agents/s)
    await scopeLink(page, 'Needs you').click()
    await hood.waitFor({ state: 'detached' })
    assert.equal(await page.title(), '(1) Dailies')
    assert.doesNotMatch(await project.ok(['feedback'], AGENT), /Too dark/)

    await note.getByRole('button', { name: 'Trust…' }).press('Enter')
    assert.match(await textOf(note), /Trust art-lead\?.*reach your agents.*removals.*not authenticated/s)
    await assertAccessible(page, 'trust')
    await page.keyboard.press('Escape')
    assert.ok(await hasFocus(note.getByRole('button', { name: 'Trust…' })))
    await page.keyboard.press('Enter')
    await note.getByRole('button', { name: 'Trust this author' }).press('Enter')
    await cape.getByText('Answered', { exact: true }).waitFor()
    assert.deepEqual(await actionsOf(note), ['Resolve'])
    await hood.getByText('Needs you').waitFor()
    assert.match(await project.ok(['feedback'], AGENT), /Too dark/)
  },
)

test('a note on a post from another machine says who delivers it', withBrowser, async (t) => {
  const { project, page, other, exchange } = await startSharedReview(t, 'tech-artist')
  await other.show('Cape', AGENT)
  await exchange()
  const cape = postTitled(page, 'Cape')
  await typeAndSend(noteField(cape), 'Too dark')
  await remark(cape, 'Too dark').getByText('delivers it').waitFor()
  assert.match(await textOf(cape), /on desktop.*You.*Queued\s· desktop delivers it/s)
  assert.doesNotMatch(await textOf(cape), /tech-artist|Untrusted/)

  await project.show('Next version', AGENT)
  await remark(postTitled(page, 'Next version'), 'Too dark').getByText('delivers it').waitFor()
})

test('a name is only text, however it is made', withBrowser, async (t) => {
  const name = `<img src=x>\u202e${'w'.repeat(150)}`
  const { page, other, exchange } = await startSharedReview(t, name, {
    viewport: { width: 390, height: 844 },
  })
  await other.ok(['comment', (await other.show('Cape', AGENT)).id, 'Too dark'])
  await exchange()
  const note = remark(postTitled(page, 'Cape'), 'Too dark')
  await note.getByRole('button', { name: 'Trust…' }).click()
  assert.match(await note.getByRole('group').innerText(), /img src=x.?w+…/)
  assert.doesNotMatch(await note.innerText(), /\u202e/)
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))
})

test('an export names no author or machine, and holds nothing untrusted', withBrowser, async (t) => {
  const { world, project, page, other, exchange } = await startSharedReview(t, 'art-lead')
  const asked = await project.ask('Which cape?', AGENT)
  await other.show('Their hood', AGENT)
  await exchange()
  await other.ok(['comment', asked.id, 'Their note'])
  await other.ok(['answer', asked.id, 'B'])
  await exchange()
  const folder = join(world.folder, 'site')
  const filesWith = (pattern: string): string =>
    spawnSync('grep', ['-rliE', pattern, join(folder, 'data')], { encoding: 'utf8' }).stdout

  await project.ok(['export', folder])
  assert.notEqual(filesWith('Which cape'), '')
  assert.equal(filesWith('their (hood|note)|untrusted|art-lead|tech-artist|desktop|laptop'), '')

  await project.ok(['trust', 'art-lead'])
  await project.ok(['export', folder])
  assert.equal(filesWith('art-lead|tech-artist|desktop|laptop'), '')
  await page.goto(pathToFileURL(join(folder, 'index.html')).href)
  assert.match(await textOf(remark(postTitled(page, 'Which cape?'), 'Their note')), /^Reviewer/)
  assert.deepEqual(await titlesShown(page), ['Their hood', 'Which cape?'])
  assert.equal(await page.getByRole('button', { name: 'Remove this post' }).count(), 0)
})
