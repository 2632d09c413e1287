import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  AGENT,
  assertStillAt,
  connected,
  fileNamed,
  hasFocus,
  noteField,
  option,
  postTitled,
  restartWatcher,
  scopeLink,
  showFiles,
  startReview,
  stopWatcher,
  titlesShown,
  topOf,
} from './page.ts'

test('a draft outlasts a new post, another scope, a restart and a reload', withBrowser, async (t) => {
  const review = await startReview(t)
  const { project, page } = review
  await project.ask('Which?', AGENT)
  const post = postTitled(page, 'Which?')
  await option(post, 'B').click()
  await noteField(post).pressSequentially('Half a no')
  const top = await topOf(post)

  await project.show('Newer', AGENT)
  await page.getByRole('button', { name: '1 new' }).waitFor()
  await assertStillAt(post, top)
  assert.ok(await hasFocus(noteField(post)))

  await scopeLink(page, 'Needs you').click()
  await postTitled(page, 'Newer').waitFor({ state: 'detached' })
  await page.goBack()
  await postTitled(page, 'Newer').waitFor()
  await stopWatcher(review)
  await restartWatcher(review)
  await page.reload()
  assert.equal(await noteField(post).inputValue(), 'Half a no')
  assert.equal(await option(post, 'B').getAttribute('aria-pressed'), 'true')
})

test('a posted page cannot take the focus from a note that is being written', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await project.show('Cape', AGENT)
  const field = noteField(postTitled(page, 'Cape'))
  await field.pressSequentially('Half')
  await showFiles(project, {
    'form.html':
      '<input autofocus><script>document.querySelector("input").focus(); document.write("ran")</script>',
  })
  await page.frameLocator('iframe').frameLocator('iframe').getByText('ran').waitFor()

  await until(() => hasFocus(field))
  await page.keyboard.type(' a note')
  assert.equal(await field.inputValue(), 'Half a note')

  const input = page.frameLocator('iframe').frameLocator('iframe').getByRole('textbox')
  await page.locator('[data-medium=html]').click()
  await input.click()
  await page.keyboard.type('by choice')
  assert.equal(await input.inputValue(), 'by choice')
})

test('a tab whose link went silent reconnects and catches up', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const post = await project.show('Before', AGENT)
  let silent = false
  await page.routeWebSocket(/live/, (tab) => {
    silent = false
    tab.connectToServer().onMessage((message) => silent || tab.send(message))
  })
  await page.clock.install()
  await page.reload()
  await connected(page)
  await postTitled(page, 'Before').waitFor()

  silent = true
  await project.ok(['reply', post.id, 'Missed reply'], AGENT)
  await project.show('Missed post', AGENT)
  await page.clock.fastForward('05:00')

  await page.getByText('Missed reply').waitFor()
  assert.deepEqual(await titlesShown(page), ['Missed post', 'Before'])
})

test('nine sessions in three repositories are grouped, and eight tabs all update', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  for (const repository of [project, world.project('shop'), world.project('docs')]) {
    const name = repository.path.split('/').at(-1)
    for (const n of [1, 2, 3]) await repository.show(`${name} work ${n}`, { session: `${name}-${n}` })
  }
  const tabs = [page, ...(await Promise.all(Array.from({ length: 7 }, () => page.context().newPage())))]
  await Promise.all(tabs.map((tab) => tab.goto(page.url())))
  await project.show('For every tab', { session: 'game-1' })
  for (const tab of tabs) await postTitled(tab, 'For every tab').waitFor()

  for (const name of ['game', 'shop', 'docs']) {
    const sessions = page
      .locator('[data-kind=project]', { hasText: name })
      .locator('[data-kind=session] .truncated')
    await sessions.first().waitFor()
    assert.deepEqual(
      (await sessions.allInnerTexts()).toSorted(),
      [1, 2, 3].map((n) => `${name} work ${n}`),
    )
  }
  await scopeLink(page, 'shop work 2').click()
  await until(async () => (await page.getByRole('article').count()) === 1)
  await postTitled(page, 'shop work 2').waitFor()
})

test('only what the person clicks becomes the selection that the agent reads', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await showFiles(project, { 'front.png': png(), 'back.png': png(32, 32) })
  await project.show('Newer', AGENT)
  await postTitled(page, 'Newer').waitFor()
  assert.equal((await project.json(['context'])).selected, false)

  await fileNamed(page, 'back.png').getByRole('img').click()
  await until(async () => /back\.png \(selected\)/.test(await project.ok(['context'])))
  await page.keyboard.press('Escape')
  await until(async () => !(await project.json(['context'])).selected)
})

test('on a phone nothing overflows, and the sidebar is a drawer', withBrowser, async (t) => {
  const { project, page } = await startReview(t, { viewport: { width: 390, height: 844 } })
  await project.ask('unbroken'.repeat(30), AGENT)
  await option(page, 'A').waitFor()
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))
  assert.equal(await page.getByRole('navigation').count(), 0)

  await page.getByRole('button', { name: 'Open the sidebar' }).click()
  await scopeLink(page, 'game').click()
  await page.getByRole('heading', { name: 'game' }).waitFor()
  assert.equal(await page.getByRole('navigation').count(), 0)
})
