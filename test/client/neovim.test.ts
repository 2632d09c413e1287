import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { startNeovim, withNeovim } from '../support/neovim.ts'
import { createWorld, until } from '../support/world.ts'

const FILE = "vim.fn.expand('%:t')"
const TABS = "{ vim.fn.tabpagenr(), vim.fn.tabpagenr('$') }"

test(
  'the review tab shows each edit, follows until the person moves, and opens files',
  withNeovim,
  async (t) => {
    const project = createWorld(t).project()
    await project.edit('s', 'a.txt', 'one\ntwo\n')
    await project.edit('s', 'a.txt', 'one\nTWO\n')
    const neovim = startNeovim(project, '{ width = 25, auto_open = false }')
    await neovim.command('Dailies')
    await neovim.shows('diff', /\n-two\n\+TWO/)
    await neovim.shows('edits', /^• \d\d:\d\d M a.txt\n• \d\d:\d\d A a.txt$/)
    assert.deepEqual(await neovim.get("{ vim.fn.winnr('$'), vim.fn.winwidth(0) }"), [3, 25])

    await project.edit('s', 'b.txt', 'bee\n')
    await neovim.shows('diff', /\+bee/)
    await neovim.press('j')
    await project.edit('s', 'c.txt', 'sea\n')
    await neovim.shows('status', /follow:paused .* edits:4 {2}files:3 {2}unseen:4/)
    await neovim.shows('diff', /\n-two\n\+TWO/)
    await neovim.press('a')
    await neovim.shows('diff', /\n\+one\n\+TWO/)
    await neovim.press('as')
    await neovim.shows('edits', /\n {2}\d\d:\d\d M a.txt/)

    await neovim.press('<CR>')
    assert.deepEqual(await neovim.get(`{ ${FILE}, vim.fn.line('.'), ${TABS} }`), ['a.txt', 2, [1, 2]])
    await neovim.command('Dailies')
    await neovim.press('f')
    await neovim.shows('diff', /\+sea/)
    await neovim.press('c')
    await neovim.shows('edits', /^No edits yet$/)
    assert.deepEqual(await project.json(['changes']), [])
    await neovim.press('q')
    assert.deepEqual(await neovim.get(TABS), [1, 1])
  },
)

test(
  'quickfix, next, previous and last go through the files, whatever their names',
  withNeovim,
  async (t) => {
    const project = createWorld(t).project()
    const odd = '+ `touch ran` %#|$HOME\n*.txt'
    for (const name of ['a.txt', odd, 'é.txt']) await project.edit('s', name, 'text\n')
    const neovim = startNeovim(project)
    const visited = []
    for (const command of ['Last', 'Next', 'Next', 'Next', 'Prev']) {
      await neovim.command(`Dailies${command}`)
      visited.push(await neovim.get(FILE))
    }
    assert.deepEqual(visited, ['é.txt', odd, 'a.txt', 'é.txt', 'a.txt'])

    await neovim.command('DailiesQuickfix')
    assert.deepEqual(
      await neovim.get(
        'vim.tbl_map(function(one) return vim.api.nvim_buf_get_name(one.bufnr) end, vim.fn.getqflist())',
      ),
      ['é.txt', odd, 'a.txt'].map((name) => join(project.path, name)),
    )
    await neovim.command('Dailies')
    await neovim.shows('edits', /`touch ran` %#\|\$HOME\?\*.txt/)
    await neovim.command('help dailies-keys')
    assert.equal(await neovim.get(FILE), 'dailies.txt')
    assert.ok(!existsSync(join(project.path, 'ran')))
  },
)

test(
  'two Neovims open the tab in the background, share the queue, and leave no process',
  withNeovim,
  async (t) => {
    const world = createWorld(t)
    const project = world.project()
    const both = [startNeovim(project), startNeovim(project)]
    for (const neovim of both) {
      await neovim.command('DailiesStatus')
      assert.match(await neovim.get('said[1]'), /game {2}edits:0/)
    }
    await project.edit('s', 'a.txt', 'one\n')
    for (const neovim of both) {
      await neovim.shows('diff', /\+one/)
      assert.deepEqual(await neovim.get(TABS), [1, 2])
    }
    await both[0].command('DailiesClear')
    await both[1].shows('status', /edits:0/)

    for (const { child } of both) child.kill('SIGKILL')
    await until(() => !world.processes().some((line) => line.includes('changes --follow')))
  },
)

test('a missing program is reported', withNeovim, async (t) => {
  const neovim = startNeovim(createWorld(t).project(), "{ command = '/none/dailies' }")
  await neovim.command('DailiesQuickfix')
  assert.match(await neovim.get('said[1]'), /Cannot run \/none\/dailies/)
  await neovim.command('Dailies')
  await neovim.shows('status', /Cannot run/)
})
