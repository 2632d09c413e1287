// The real client edits files, and everything that it did can be reviewed.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { editRows, lineField, lineNumber, paneOf, tabLink } from '../browser/changes-page.ts'
import { reaches, typeAndSend } from '../browser/page.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { Claude, withTerminal } from '../support/claude.ts'
import { editsIn } from '../support/edits.ts'
import { tracesOf } from '../support/machines.ts'
import { bash, say } from '../support/model.ts'
import { createWorld, png, until } from '../support/world.ts'

const twoAreLoaded = (pictures) => pictures.filter((picture) => picture.naturalWidth > 0).length === 2

test(
  'every change by Claude Code is recorded and shown, without its secrets, and a note on a line wakes it',
  { ...withTerminal, ...withBrowser },
  async (t) => {
    const world = createWorld(t)
    const project = world.project()
    const files = {
      'sum.js': 'export function sum(a, b) {\n\treturn a - b // wrong\n}\n',
      'notes.md': 'Old notes\r\nTwo lines\r\n',
      'theme.css': 'a { color: red }\n',
      'art.png': png(),
    }
    for (const [name, content] of Object.entries(files)) project.write(name, content)
    project.git('add', '.')
    project.git('commit', '-qm', 'Files')
    project.write('../blue.png', png(64, 48, [0, 0, 200]))
    const claude = await Claude.in(project, { permissions: { allow: ['Bash', 'Edit', 'Write', 'Read'] } })
    const tool = (name, file, input = {}) => ({
      tool: name,
      input: { file_path: join(project.path, file), ...input },
    })
    claude.model.will(
      tool('Read', 'sum.js'),
      tool('Edit', 'sum.js', { old_string: 'a - b', new_string: 'a + b' }),
      tool('Edit', 'sum.js', { old_string: ' // wrong', new_string: '' }),
      tool('Read', 'notes.md'),
      tool('Write', 'notes.md', { content: 'New notes\n' }),
      bash('sed -i.bak s/red/green/ theme.css && rm theme.css.bak'),
      bash('cp ../blue.png art.png; exit 3'),
      tool('Write', '.env', { content: 'ANYTHING=MARKER-in-env\n' }),
      bash('cat .env'),
      say('ALL-EDITED'),
    )
    const terminal = await claude.interactive()
    await terminal.type('Fix the sum')
    await terminal.shows(/ALL-EDITED/)
    await until(async () => {
      const [session] = await project.json(['sessions', 'sum'])
      return session && (await project.ok(['sessions', 'export', session.id])).includes('ALL-EDITED')
    }, 'the whole turn to be kept')

    const onDisk = (name) => project.git('hash-object', name)
    const edits = editsIn(world)
    assert.deepEqual(
      edits.map(({ path, tool: by, was, unattributed }) => [path, by, was, unattributed]),
      [
        ['sum.js', 'Edit', files['sum.js'], undefined],
        ['sum.js', 'Edit', files['sum.js'].replace('-', '+'), undefined],
        ['notes.md', 'Write', files['notes.md'], undefined],
        ['theme.css', 'Bash', files['theme.css'], undefined],
        ['art.png', 'Bash', undefined, undefined],
        ['.env', 'Write', undefined, undefined],
      ],
    )
    for (const { path, is } of edits.slice(1, 4))
      assert.equal(onDisk(project.write('../kept', is)), onDisk(path), path)
    assert.deepEqual(tracesOf(world, 'MARKER'), [])
    assert.doesNotMatch(terminal.screen(), /hook/i, 'recording says nothing')

    const page = await openTab(world, (await project.json(['open'])).url)
    await tabLink(page, 'Changes').click()
    const open = (path, nth = 0) => editRows(page).filter({ hasText: path }).nth(nth).click()
    await open('art.png')
    await until(() => paneOf(page, 'art.png').locator('img').evaluateAll(twoAreLoaded), 'both pictures')
    for (const [path, nth, ...texts] of [
      ['theme.css', 0, 'color: red', 'color: green'],
      ['notes.md', 0, 'Two lines', 'New notes'],
      ['sum.js', 1, 'a - b // wrong', 'a + b // wrong'],
      ['sum.js', 0, 'a + b // wrong'],
    ]) {
      await open(path, nth)
      for (const hasText of texts) await paneOf(page, path).locator('.diff-row', { hasText }).waitFor()
    }

    claude.model.will(say('NOTE-READ'))
    await lineNumber(page, 'after', 2).click()
    await typeAndSend(lineField(page), 'Test this')
    await terminal.shows(/NOTE-READ/)
    assert.match(
      claude.model.heard.at(-1).news,
      /sum.js, line 2 after the edit: Test this\n.*> \s*return a \+ b/,
    )
    await reaches(paneOf(page, 'sum.js'), 'Test this', 'Delivered')
  },
)
