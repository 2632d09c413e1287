import assert from 'node:assert/strict'
import { test } from 'node:test'
import { LIMITS } from '../../schemas/limits.ts'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  AGENT,
  fileNamed,
  hasFocus,
  noteField,
  option,
  reaches,
  restartWatcher,
  showFiles,
  startReview,
  stopWatcher,
  stored,
  typeAndSend,
} from './page.ts'

test('a note is queued until an agent takes it, and the reply appears below it', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const post = await project.show('Cape', AGENT)

  await noteField(page).fill('Too dark')
  await noteField(page).press('Shift+Enter')
  await noteField(page).pressSequentially('at the hem')
  await noteField(page).press('Enter')
  await reaches(page, 'Too dark', 'Queued')
  assert.equal(await noteField(page).inputValue(), '')

  const { feedback } = await project.json(['watch'], AGENT)
  assert.deepEqual(
    feedback.map(({ text }) => text),
    ['Too dark\nat the hem'],
  )
  await reaches(page, 'Too dark', 'Delivered')

  await project.ok(['reply', post.id, 'Brightened it in `cape.ts`'], AGENT)
  assert.match(await page.locator('.remark', { hasText: 'Brightened it' }).innerText(), /^Agent/)
  await page.locator('.remark code', { hasText: /^cape\.ts$/ }).waitFor()
})

test('a double-click on OK sends one, and a note on a file names that file', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await showFiles(project, { 'front.png': png(), 'back.png': png(32, 32) })

  await page.getByRole('button', { name: 'OK', exact: true }).dblclick()
  await page.getByRole('button', { name: 'Add a note on back.png' }).click()
  await page.keyboard.type('Seam shows')
  await page.keyboard.press('Enter')
  await reaches(fileNamed(page, 'back.png'), 'Seam shows', 'Queued')

  assert.equal(stored(world, 'comment').length, 2)
  assert.match(await project.ok(['watch'], AGENT), /OK[^]*back\.png.*Seam shows/)
})

test('Enter during IME composition sends nothing, in any field', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await project.ask('Which?', AGENT)
  await page.getByRole('button', { name: 'Add a note on a.png' }).click()
  await option(page, 'A').click()

  const fields = await page.getByRole('textbox').all()
  assert.equal(fields.length, 3)
  for (const field of fields) {
    await field.fill('にほん')
    await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
    await field.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 })
    assert.equal(await field.inputValue(), 'にほん')
  }
  const search = page.getByRole('searchbox')
  await search.focus()
  for (const composing of [{ isComposing: true }, { keyCode: 229 }])
    await search.dispatchEvent('keydown', { key: 'Enter', ...composing })
  assert.ok(await hasFocus(search))

  await typeAndSend(noteField(page), '日本')
  await reaches(page, '日本', 'Queued')
  assert.equal(stored(world, 'comment').length + stored(world, 'answer').length, 1)
})

test(
  'what is sent while the watcher is down is kept, and stored once when it is back',
  withBrowser,
  async (t) => {
    const review = await startReview(t)
    const { world, project, page } = review
    await project.ask('Which?', AGENT)
    const otherTab = await page.context().newPage()
    await otherTab.goto(page.url())
    await option(page, 'B').click()
    await noteField(otherTab).waitFor()
    await stopWatcher(review)

    await page.getByRole('button', { name: 'Send answer' }).click()
    await typeAndSend(noteField(page), 'From the first tab')
    await reaches(page, 'b.png', 'Not sent yet')
    await reaches(otherTab, 'From the first tab', 'Not sent yet')
    await typeAndSend(noteField(otherTab), 'From a tab that closed')
    await reaches(page, 'From a tab that closed', 'Not sent yet')
    await otherTab.close()

    await restartWatcher(review)
    await reaches(page, 'From a tab that closed', 'Queued')
    await page.reload()
    await reaches(page, 'b.png', 'Queued')
    assert.equal(await page.locator('.remark').count(), 3)
    assert.equal(stored(world, 'answer').length, 1)
    assert.match(stored(world, 'comment').join('\n'), /^.*From the first tab\n.*From a tab that closed$/)
  },
)

test('a send whose acknowledgement was lost is not stored again after a reload', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await project.show('Cape', AGENT)
  let losing = true
  let acknowledgements = 0
  await page.routeWebSocket(/live/, (tab) =>
    tab.connectToServer().onMessage((message) => {
      const acknowledges = JSON.parse(String(message)).type === 'stored'
      if (acknowledges) acknowledgements++
      if (!(acknowledges && losing)) tab.send(message)
    }),
  )
  await page.reload()
  await typeAndSend(noteField(page), 'Only once')
  await until(() => acknowledgements > 0)

  losing = false
  acknowledgements = 0
  await page.reload()
  await until(() => acknowledgements > 0)
  await reaches(page, 'Only once', 'Queued')
  assert.equal(stored(world, 'comment').length, 1)
})

test('a note that is too long, or that the watcher refuses, is given back', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await project.show('Cape', AGENT)
  const tooLong = 'word '.repeat(LIMITS.textLength / 5) + 'more'
  await typeAndSend(noteField(page), tooLong)
  await page.getByRole('alert').getByText('the limit is 50,000').waitFor()
  assert.equal(await noteField(page).inputValue(), tooLong)

  // The watcher sees a note on a post that it does not have, as after that post's removal.
  await page.routeWebSocket(/live/, (tab) => {
    const watcher = tab.connectToServer()
    tab.onMessage((message) => watcher.send(String(message).replace(/p_\w+/, 'p_00000000000000')))
  })
  await page.reload()
  await typeAndSend(noteField(page), 'Keep these words')
  await page.getByRole('alert').getByText('no longer in the store').waitFor()
  assert.equal(await noteField(page).inputValue(), 'Keep these words')
  assert.deepEqual(stored(world, 'comment'), [])
})
