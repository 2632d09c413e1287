import assert from 'node:assert/strict'
import { test } from 'node:test'
import { chime } from '../../lib/demo/assets.ts'
import { withBrowser } from '../support/browser.ts'
import { png, type Project, until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import { chooseTool, drag, enlarge } from './drawing-page.ts'
import {
  AGENT,
  assertStillAt,
  fileNamed,
  hasFocus,
  noteField,
  postTitled,
  scopeLink,
  showFiles,
  startReview,
  titlesShown,
  topOf,
} from './page.ts'
import { keptPictures, localText } from './removal-page.ts'

const remove = (project: Project, { id }: { id: string }): Promise<string> =>
  project.ok(['remove', id, '--yes'])

test('a removal leaves the place, the focus and the sound of other posts alone', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await showFiles(project, { 'step.wav': chime([440]) })
  const [cape, asked] = [await project.show('Cape', AGENT), await project.ask('Which hood?', AGENT)]
  await project.show('Belt', AGENT)
  await postTitled(page, 'Belt').waitFor()
  await until(async () => (await page.title()) === '(1) Dailies')
  const sound = postTitled(page, 'step.wav')
  await sound.scrollIntoViewIfNeeded()
  await sound.getByRole('button', { name: 'Loop step.wav' }).click()
  await sound.getByRole('button', { name: 'Play step.wav' }).click()
  await noteField(sound).fill('Too loud')
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight))
  const top = await topOf(sound)

  await remove(project, asked)
  await postTitled(page, 'Which hood?').waitFor({ state: 'detached' })
  await until(async () => (await page.title()) === 'Dailies')
  await assertStillAt(sound, top)
  assert.match(await scopeLink(page, 'All posts').innerText(), /3/)
  assert.ok(await hasFocus(noteField(sound)))
  assert.equal(await noteField(sound).inputValue(), 'Too loud')

  // Now the post that fills the top of the window goes.
  await noteField(sound).blur()
  await sound.evaluate((card) => scrollBy(0, card.getBoundingClientRect().top - 400))
  await remove(project, cape)
  await postTitled(page, 'Cape').waitFor({ state: 'detached' })
  await until(async () => Math.abs((await topOf(sound)) - 400) <= 1)
  assert.ok(await sound.getByRole('button', { name: 'Pause step.wav' }).isVisible())
})

test(
  'full screen closes, unsent words are shown once, and nothing of the post is kept',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    await project.show('Boots', AGENT)
    project.write('cape.png', png(200, 100))
    const { post } = await project.json(['show', 'cape.png', '--title', 'Cape'], AGENT)
    await noteField(postTitled(page, 'Boots')).fill('Stays')
    await noteField(postTitled(page, 'Cape')).fill('Held words')
    await page.keyboard.press('Control+Enter')
    const dialog = await enlarge(page, 'cape.png')
    await chooseTool(dialog, 'Point')
    await drag(dialog.locator('.picture'), [2, 2], [1, 1])
    await dialog.getByRole('textbox', { name: 'Note on cape.png' }).fill('Typed words')
    await until(async () => (await keptPictures(page)) === 1)

    await remove(project, post)
    await dialog.waitFor({ state: 'detached' })
    const shown = page.getByRole('region', { name: 'Removals' }).getByRole('blockquote')
    assert.equal(await shown.innerText(), 'Held words\n\nTyped words')
    await assertAccessible(page, 'unsent words')
    await until(async () => !(await localText(page)).includes(post.id) && (await keptPictures(page)) === 0)
    assert.doesNotMatch(await localText(page), /words/)
    assert.equal(await page.getByRole('button', { name: 'Send review' }).count(), 0)

    await page.evaluate((id) => (location.hash = `post=${id}`), post.id)
    await page.getByText('It was removed').waitFor()
    await page.reload()
    assert.equal(await noteField(postTitled(page, 'Boots')).inputValue(), 'Stays')
    assert.equal(await shown.count(), 0)
  },
)

test(
  'a removed version leaves the search, the comparison and what was made from it',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    const versions = []
    for (const shade of [1, 2, 3]) {
      project.write('cape.png', png(64, 48, [shade * 80, 0, 0]))
      versions.push((await project.json(['show', 'cape.png', '--title', `Cape ${shade}`], AGENT)).post)
    }
    project.write('sheet.png')
    await project.ok(['show', 'sheet.png', '--title', 'Cape sheet', '--from', versions[0].items[0].id], AGENT)
    await page.getByRole('searchbox').fill('cape')
    await page.getByText('4 posts found').waitFor()
    const source = fileNamed(page, 'Made from').getByRole('link', { includeHidden: true })
    await source.waitFor()

    await postTitled(page, 'Cape 3').getByRole('button', { name: 'Compare cape.png' }).click()
    const dialog = page.getByRole('dialog', { name: 'Compare', exact: true })
    const first = dialog.getByRole('combobox').first()
    await until(async () => (await first.locator('option').count()) === 3)
    await remove(project, versions[0])
    await until(async () => (await first.locator('option').count()) === 2)
    await remove(project, versions[1])
    await dialog.waitFor({ state: 'detached' })
    await page.getByText('2 posts found').waitFor()
    assert.deepEqual(await titlesShown(page), ['Cape sheet', 'Cape 3'])
    await source.waitFor({ state: 'detached' })
    assert.equal(await postTitled(page, 'Cape 3').locator('.version-label').count(), 0)
  },
)
