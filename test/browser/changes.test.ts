import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { clearQueue } from '../../lib/sessions/edits/queue.ts'
import { smallEdits, sourceText, writeEdits } from '../../scripts/bench/edit-history.ts'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import {
  button,
  CAPE,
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
import { AGENT, assertStillAt, postTitled, pressKeys, scopeLink, startReview, topOf } from './page.ts'

test('the tab follows the newest edit until the person moves', withBrowser, async (t) => {
  const { project, page } = await startWithEdit(t)
  await page.locator('.diff-row span[style*=keyword]').first().waitFor()
  await project.edit(SESSION, 'hood.ts', 'hood\n')
  await paneOf(page, 'hood.ts').getByText('This file is new.').waitFor()

  await pressKeys(page, 'j')
  await paneOf(page, 'src/cape.ts').waitFor()
  await project.edit(SESSION, 'belt.ts', 'belt\n')
  await listed(page, 'belt.ts', 'hood.ts', 'cape.ts')
  await page.getByText('3 edits in 3 files').waitFor()
  await page.reload()
  await paneOf(page, 'src/cape.ts').waitFor()
  assert.equal(await button(page, 'Follow').getAttribute('aria-pressed'), 'false')
  await pressKeys(page, 'k')
  await paneOf(page, 'hood.ts').waitFor()
  await pressKeys(page, 'p')
  await paneOf(page, 'belt.ts').waitFor()

  await pressKeys(page, '?')
  await page.getByRole('dialog').getByText('Follow the newest, or stop').waitFor()
  await assertAccessible(page, 'the help')
})

test(
  'a diff is unified or split, by edit or by file, and its changes are stepped through',
  withBrowser,
  async (t) => {
    const { project, page } = await startWithEdit(t)
    assert.ok((await topOf(lineNumber(page, 'before', 5))) < (await topOf(lineNumber(page, 'after', 5))))
    await assertAccessible(page, 'unified')
    await pressKeys(page, 'v')
    assert.equal(await topOf(lineNumber(page, 'before', 5)), await topOf(lineNumber(page, 'after', 5)))
    const chosen = page.locator('.chosen')
    await pressKeys(page, 'n', 'n')
    assert.equal(await chosen.innerText(), 'const fold35 = 350')
    await pressKeys(page, 'N', 'ArrowLeft')
    assert.equal(await chosen.innerText(), 'const fold5 = 5')
    await assertAccessible(page, 'split')

    await project.edit(SESSION, 'src/cape.ts', WIDER_CAPE.replace('= 50', '= 500'))
    await pressKeys(page, 'g')
    await marksAre(page, '50', '500')
    await pressKeys(page, 'a')
    await marksAre(page, '5', '500', '35', '350')
    assert.match(await editRows(page).innerText(), /2 edits/)
    await pressKeys(page, 'f')
    await project.edit(SESSION, 'src/cape.ts', CAPE)
    await editRows(page).getByText('3 edits').waitFor()
    await marksAre(page, '5', '500', '35', '350')
    await pressKeys(page, 'f')
    await page.getByText('No line differs from before the first edit.').waitFor()
  },
)

test(
  'edits are marked as seen and cleared, within the scope, here or in the terminal',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t)
    const { project: projectId } = await project.json(['status'])
    const [, , last = ''] = await writeEdits(world.data, projectId, [
      { path: 'a.ts', is: 'a', session: 'first' },
      { path: 'b.ts', is: 'b', session: 'second' },
      { path: 'c.ts', is: 'c', session: 'second', issue: 'GAME-7' },
    ])
    await scopeLink(page, 'game').first().click()
    await listed(page, 'c.ts', 'b.ts', 'a.ts')
    assert.match(await editRows(page).first().innerText(), /GAME-7 · Session second/)
    await pressKeys(page, 'm')
    await page.getByText('2 not seen').waitFor()
    await pressKeys(page, 'm')
    await page.getByText('3 not seen').waitFor()

    await scopeLink(page, 'main').click()
    await listed(page, 'b.ts', 'a.ts')
    await pressKeys(page, 'M')
    await page.getByText('not seen').waitFor({ state: 'detached' })
    await button(page, 'Clear').click()
    await page.getByText('All clear').waitFor()
    await scopeLink(page, 'All posts').click()
    await listed(page, 'c.ts')
    await page.getByText('1 not seen').waitFor()

    clearQueue({}, last)
    await page.getByText('All clear').waitFor()
    await button(page, 'Show cleared').click()
    await listed(page, 'c.ts', 'b.ts', 'a.ts')
  },
)

test('what has no diff is said in words, and a picture is compared', withBrowser, async (t) => {
  const { world, project, page } = await startWithEdit(t)
  const made = [
    [{ path: 'gone.ts', was: 'gone\n' }, 'This file was deleted.'],
    [{ path: '.env', form: 'secret', before: {}, after: {} }, 'holds secrets'],
    [{ path: 'a.bin', form: 'binary', after: { size: 9 } }, 'not text or a picture'],
    [{ path: 'a.log', form: 'large', after: { size: 9e9 } }, 'too large'],
    [{ path: 'old.ts', before: {}, is: 'known now\n' }, 'known now'],
    [{ path: 'crlf.ts', was: 'a\n', is: 'a\r\n' }, 'Only line endings changed.'],
    [{ path: 'bom.ts', was: 'a\n', is: '\ufeffa\n' }, 'A byte order mark was added'],
    [{ path: 'key.ts', was: '[REDACTED]\n', is: '[REDACTED]\n' }, 'such as a redacted secret'],
    [{ path: 'who.ts', is: '', via: 'outside', unattributed: true }, 'Another session, or a person'],
    [{ path: 'sub.ts', is: '<script>1</script>', subagent: 'Explore' }, /Subagent: .Explore/],
  ] as const
  const { project: projectId } = await project.json(['status'])
  await writeEdits(
    world.data,
    projectId,
    made.map(([edit]) => edit),
  )
  await page.getByText('11 edits').waitFor()
  for (const [{ path }, said] of made) {
    await editRows(page).filter({ hasText: path }).click()
    await paneOf(page, path).getByText(said).first().waitFor()
  }

  await pressKeys(page, 'g')
  project.write('hem.png')
  await project.shell(SESSION, 'true')
  await paneOf(page, 'hem.png').getByRole('img', { name: 'After' }).waitFor()
  project.write('hem.png', png(64, 48, [40, 40, 200]))
  await project.shell(SESSION, 'true')
  await paneOf(page, 'hem.png').getByRole('img', { name: 'Before' }).waitFor()
  await paneOf(page, 'hem.png').getByText('Outside the edit tools').waitFor()
  await assertAccessible(page, 'a picture')
  await page.getByRole('button', { name: 'Difference' }).click()
  await page.getByText('100% of pixels changed').waitFor()
})

test(
  'a post links to the edits since the one before, and the feed keeps its place',
  withBrowser,
  async (t) => {
    const { project, page } = await startWithEdit(t)
    await project.show('First', AGENT)
    await project.edit(SESSION, 'hood.ts', 'hood\n')
    await project.edit('another', 'other.ts', 'other\n')
    await project.edit(SESSION, 'belt.ts', 'belt\n')
    await project.show('Second', AGENT)
    await project.edit(SESSION, 'later.ts', 'later\n')
    await pressKeys(page, 't')
    await postTitled(page, 'First').getByRole('link', { name: '1 edit' }).waitFor()
    await page.evaluate(() => scrollTo(0, 120))
    const top = await topOf(postTitled(page, 'First'))
    await pressKeys(page, 't')
    await paneOf(page, 'later.ts').waitFor()
    await tabLink(page, 'Feed').click()
    await assertStillAt(postTitled(page, 'First'), top)

    await postTitled(page, 'Second').getByRole('link', { name: '2 edits' }).click()
    await listed(page, 'belt.ts', 'hood.ts')
    await page.getByRole('link', { name: 'Show all edits' }).click()
    await listed(page, 'later.ts', 'belt.ts', 'hood.ts', 'cape.ts')
  },
)

test(
  'the editor opens at the line, without a shell, or the page says how to name one',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startWithEdit(t)
    const opened = join(world.folder, 'opened')
    const editor = world.stub(
      'my-editor',
      `printf '%s\\n' "$@" > '${opened}.part' && mv '${opened}.part' '${opened}'`,
    )
    const configure = (command: string[]): void => {
      mkdirSync(join(world.home, '.config/dailies'), { recursive: true })
      writeFileSync(join(world.home, '.config/dailies/config.json'), JSON.stringify({ editor: command }))
    }
    configure(['no-such-editor'])
    await pressKeys(page, 'e')
    await page.getByText(/did not start.*config\.json/).waitFor()

    configure([editor, '+{line}'])
    const name = '-a $(b) {line} $&.ts'
    await project.edit(SESSION, name, CAPE)
    await paneOf(page, name).locator('.diff-row').first().waitFor()
    await pressKeys(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'e')
    await until(() => existsSync(opened))
    assert.equal(readFileSync(opened, 'utf8'), `+3\n${join(project.path, name)}\n`)
  },
)

test('a long list and a long diff are on the page only where they are in view', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  const { project: projectId } = await project.json(['status'])
  const long = { path: 'long.txt', was: sourceText(20_000, 1), is: sourceText(20_000, 2) }
  await writeEdits(world.data, projectId, [...smallEdits(400, 400), long])
  await tabLink(page, 'Changes').click()
  await lineNumber(page, 'after', 10).waitFor()
  await page.locator('.diff').evaluate((diff) => (diff.scrollTop = diff.scrollHeight))
  await lineNumber(page, 'after', 20_000).waitFor()
  assert.ok((await page.locator('.diff-row').count()) < 500)
  assert.equal(await page.getByText('too many changes').count(), 0)

  await page.getByRole('listbox').evaluate((list) => (list.scrollTop = list.scrollHeight))
  const row = editRows(page).filter({ hasText: 'part-3.ts' })
  await row.click()
  assert.ok((await editRows(page).count()) < 40)
  const top = await topOf(row)
  await writeEdits(world.data, projectId, smallEdits(3, 1))
  await page.getByText('404 edits').waitFor()
  await assertStillAt(row, top)

  await page.getByRole('listbox').evaluate((list) => (list.scrollTop = 0))
  await editRows(page).filter({ hasText: 'long.txt' }).waitFor()
  await pressKeys(page, 'j')
  await paneOf(page, 'src/part-2.ts').waitFor()
})

test('a purge empties the tab, and an export has none', withBrowser, async (t) => {
  const { world, project, page } = await startWithEdit(t)
  await project.show('Cape', AGENT)
  const folder = join(world.folder, 'site')
  await project.ok(['export', folder])
  const exported = await page.context().newPage()
  await exported.goto(`file://${folder}/index.html#scope=all&tab=changes`)
  await postTitled(exported, 'Cape').waitFor()
  assert.equal(await exported.getByRole('link', { name: /edit|Changes/ }).count(), 0)

  await project.ok(['remove', '--project', 'game', '--yes'])
  await page.getByText('No edits here').waitFor()
})

test('the tab fits a phone, in Japanese', withBrowser, async (t) => {
  const { page } = await startWithEdit(t, {
    locale: 'ja-JP',
    viewport: { width: 390, height: 844 },
    hasTouch: true,
  })
  await page.getByText('1 個のファイルに 1 件の編集').waitFor()
  await lineNumber(page, 'after', 5).tap()
  await page.getByRole('textbox', { name: 'これらの行へのコメント' }).waitFor()
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390)
  const title = page.getByRole('heading', { level: 1 })
  assert.ok(
    await title.evaluate((node) => node.scrollWidth <= node.clientWidth),
    'the tabs leave the title whole',
  )
  await assertAccessible(page, 'a phone')
})

test('the review bar leaves the note field clear, and no label is cut short', withBrowser, async (t) => {
  const { project, page } = await startWithEdit(t)
  await lineNumber(page, 'after', 5).click()
  await lineField(page).fill('Why 50?')
  await pressKeys(page, 'Control+Enter')
  await page.getByText('1 note in your review').waitFor()
  await project.shell(SESSION, 'echo hem > hem.txt')
  await listed(page, 'hem.txt', 'cape.ts')
  for (const width of [1440, 900, 390]) {
    await page.setViewportSize({ width, height: 800 })
    const field = await page.locator('.edit-pane > footer').boundingBox()
    const bar = await page.locator('.review-bar').boundingBox()
    assert.ok(field && bar && field.y + field.height <= bar.y + 1, `the field at ${width}`)
    const whole = await editRows(page)
      .locator('.edit-label')
      .evaluateAll((labels) =>
        labels
          .filter(
            (label) =>
              label.scrollWidth <= label.clientWidth &&
              label.getBoundingClientRect().top < (label.parentElement?.getBoundingClientRect().bottom ?? 0),
          )
          .map((label) => label.textContent),
      )
    assert.deepEqual(whole, ['New', 'Outside tools'], `the labels at ${width}`)
  }
})
