import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import {
  button,
  editRows,
  lineField,
  lineNumber,
  listed,
  marksAre,
  paneOf,
  SESSION,
  startWithEdit,
  tabLink,
  WIDER_CAPE,
} from './changes-page.ts'
import {
  AGENT,
  hasFocus,
  pressKeys,
  reaches,
  restartWatcher,
  stopWatcher,
  stored,
  topOf,
  typeAndSend,
} from './page.ts'

test(
  'a note on lines reaches the agent with the code, and its reply comes under them',
  withBrowser,
  async (t) => {
    const { project, page } = await startWithEdit(t)
    await lineNumber(page, 'after', 4).hover()
    await page.mouse.down()
    await lineNumber(page, 'after', 6).hover()
    await page.mouse.up()
    assert.ok(await hasFocus(lineField(page)))
    await project.edit(SESSION, 'hood.ts', 'hood\n')
    await page.getByText('2 edits').waitFor()
    await typeAndSend(lineField(page), 'Why ten times?')
    const thread = page.getByRole('group', { name: 'Lines 4–6, after the edit' })
    await reaches(thread, 'Why ten times?', 'Queued')
    const top = await topOf(thread)
    assert.ok(
      (await topOf(lineNumber(page, 'after', 6))) < top && top < (await topOf(lineNumber(page, 'after', 7))),
    )

    const { told } = await project.hook('UserPromptSubmit', SESSION)
    const [, post, note] = /On (p_\w+) "Edit of cape.ts":\n- \[(c_\w+)\]/.exec(told) ?? []
    const said =
      'Note on src/cape.ts, lines 4-6 after the edit: Why ten times?\n  > const fold4 = 4\n  > const fold5 = 50\n  > const fold6 = 6'
    assert.ok(told.endsWith(said), told)
    await reaches(thread, 'Why ten times?', 'Delivered')
    assert.ok((await project.ok(['feedback'], AGENT)).includes(said))
    assert.match(await project.ok(['log', '--session', SESSION]), /src\/cape.ts, lines 4-6 after the edit/)
    assert.deepEqual(await project.json(['list']), [])

    await project.ok(['reply', note, 'It was a typo'], AGENT)
    await thread.getByText('It was a typo').waitFor()
    await editRows(page).getByRole('img', { name: 'Has notes' }).waitFor()
    await assertAccessible(page, 'a thread')
    await thread.getByRole('button', { name: 'Resolve' }).click()
    await thread.getByText('Resolved').waitFor()

    await tabLink(page, 'Feed').click()
    await page.getByRole('searchbox').fill('typo')
    await page.getByText('Nothing found').waitFor()
    await page.evaluate((id) => (location.hash = `post=${id}`), post)
    await thread.waitFor()

    await project.ok(['remove', post, '--yes'])
    await listed(page, 'hood.ts')
  },
)

test('a note by keyboard survives a reload and a dead watcher, and is sent once', withBrowser, async (t) => {
  const review = await startWithEdit(t)
  const { world, project, page } = review
  await pressKeys(page, 'n', 'ArrowLeft', 'Shift+ArrowDown', 'c')
  await page.keyboard.type('Keep this')
  await lineField(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  await page.reload()
  assert.equal(await lineField(page).inputValue(), 'Keep this')

  await stopWatcher(review)
  await lineField(page).press('Enter')
  const thread = page.getByRole('group', { name: 'Lines 5–6, before the edit' })
  await reaches(thread, 'Keep this', 'Not sent yet')
  await restartWatcher(review)
  await reaches(thread, 'Keep this', 'Queued')
  assert.deepEqual(stored(world, 'comment'), ['comment: Keep this'])
  assert.match(
    await project.ok(['watch'], AGENT),
    /lines 5-6 before the edit: Keep this\n {2}> const fold5 = 5\n/,
  )
})

test(
  'after a click in the list the arrows choose lines, and `c` waits for its edit',
  withBrowser,
  async (t) => {
    const { project, page } = await startWithEdit(t)
    await project.edit(SESSION, 'src/hat.ts', 'const brim = 1\n')
    await paneOf(page, 'src/hat.ts').getByText('brim').waitFor()
    await editRows(page).first().click()
    await pressKeys(page, 'ArrowDown', 'c')
    assert.ok(await hasFocus(lineField(page)))
    await pressKeys(page, 'Escape')

    let release!: () => void
    const released = new Promise<void>((resolve) => (release = resolve))
    await page.route('**/media/**', (route) => released.then(() => route.continue()))
    await pressKeys(page, 'j', 'c')
    release()
    await page.locator('.edit-composer textarea:focus').waitFor()
  },
)

test('a review holds notes on both ends of a file’s edits, and on a whole edit', withBrowser, async (t) => {
  const { world, project, page } = await startWithEdit(t)
  await project.edit(SESSION, 'src/cape.ts', WIDER_CAPE.replace('= 50', '= 500'))
  await pressKeys(page, 'a')
  await marksAre(page, '5', '500', '35', '350')
  await lineNumber(page, 'after', 3).click()
  await pressKeys(page, 'Escape')
  await lineField(page).waitFor({ state: 'detached' })

  await lineNumber(page, 'before', 5).click()
  await lineField(page).fill('Was right')
  await lineField(page).press('Control+Enter')
  await lineNumber(page, 'after', 5).click()
  await typeAndSend(lineField(page), 'Is wrong')
  await typeAndSend(page.getByRole('textbox', { name: 'Note on this edit' }), 'Go back')
  await button(page, 'Send review').click()
  await reaches(paneOf(page, 'src/cape.ts'), 'Go back', 'Queued')
  const { told } = await project.hook('Stop', SESSION)
  assert.match(told, /line 5 before the edit: Was right\n {2}> const fold5 = 5\n/)
  assert.match(
    told,
    /line 5 after the edit: Is wrong\n {2}> const fold5 = 500\n.*Note on src\/cape.ts: Go back/,
  )
  await until(() => world.subjects().filter((subject: string) => subject.startsWith('notes:')).length === 2)
})

test('by file, the diff runs to the last edit, whichever was being read', withBrowser, async (t) => {
  const { project, page } = await startWithEdit(t)
  for (const brim of [5, 500]) await project.edit(SESSION, 'src/hat.ts', `const brim = ${brim}\n`)
  await paneOf(page, 'src/hat.ts').getByText('500').waitFor()
  await pressKeys(page, 'j')
  await paneOf(page, 'src/hat.ts').getByText('500').waitFor({ state: 'detached' })
  await pressKeys(page, 'a')
  await paneOf(page, 'src/hat.ts').getByText('500').waitFor()
})
