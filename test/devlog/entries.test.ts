import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { splitSections } from '../../lib/devlog/sections.ts'
import { createWorld, png } from '../support/world.ts'
import { commit, createTeam, SESSION, sh } from './team.ts'

const sidesOf = ({ items, devlog }) =>
  [devlog.before, devlog.after].map((ids) => ids.map((id) => items.find((item) => item.id === id).width))

test('headings in English and Japanese divide a summary, and others stay', () => {
  const text =
    'Red now.\r\n### Details\r\n```\r\n# craft\r\n```\r\n## What Worked:\r\nOne dye\r\n＃＃　苦労：\r\n影\r\n#### **Decisions**\r\nKeep it\r\n##### craft'
  assert.deepEqual(splitSections(text), {
    summary: 'Red now.\n### Details\n```\n# craft\n```',
    craft: 'One dye',
    struggle: '影',
    decided: 'Keep it\n##### craft',
  })
})

test('an entry takes the first and last versions, is corrected by new records, and frees its commits when retracted', async (t) => {
  const { world, project, entry, refusal } = createTeam(t)
  await project.hook('SessionStart', 'agent')
  const work = async (...widths) => {
    const ids = []
    for (const width of widths) {
      project.write('../cape.png', png(width, 10))
      ids.push((await project.json(['show', '../cape.png'], SESSION)).post.items[0].id)
    }
    sh(project, `${commit('a.txt', `Cape ${widths}`)}; git checkout -q main; git merge -q game-1`)
    return ids
  }
  sh(project, 'git checkout -qb game-1')
  const [first, , last] = await work(11, 12, 13)
  assert.match((await project.hook('Stop', 'agent')).told, new RegExp(`--before ${first} --after ${last}\n`))
  const input = '\ufeffRed\r\n## 工夫\r\nDye\r\n## Decided\r\nOverruled'
  const { post } = await project.json(['devlog add', '-s', '-', '--decided', 'Keep'], { ...SESSION, input })
  assert.deepEqual(
    [post.title, post.devlog.sections],
    ['Red', { summary: 'Red', craft: 'Dye', decided: 'Keep' }],
  )
  assert.deepEqual(
    [sidesOf(post), post.from.map(({ item }) => item)],
    [
      [[11], [13]],
      [first, last],
    ],
  )

  project.write('cape.png', png(9, 10))
  const edit = async (...args) => (await project.json(['devlog edit', post.id, ...args])).post
  const edited = await edit(
    '--before',
    'cape.png',
    '--craft',
    '',
    '-t',
    'A red cape',
    '--reason',
    'Wrong before',
  )
  assert.deepEqual(
    [edited.title, edited.devlog.sections.craft, sidesOf(edited)],
    ['A red cape', undefined, [[9], [13]]],
  )
  assert.deepEqual([edited.devlog.after, edited.corrections[0].reason], [post.devlog.after, 'Wrong before'])
  for (const [position, width] of [9, 13].entries()) {
    const path = (await project.ok(['get', edited.items[position].id])).trim()
    assert.deepEqual(readFileSync(path), png(width, 10))
  }
  assert.deepEqual(sidesOf(await edit('--no-before')), [[], [13]])

  await project.ok(['devlog', 'retract', post.id, '--reason', 'Too early'])
  assert.match((await project.run(['devlog', 'edit', post.id, '-t', 'x'])).stderr, /is retracted.*--undo/)
  assert.match((await project.run(['devlog', 'retract', post.id])).stderr, /retracted already/)
  await project.ok(['devlog', 'retract', post.id, '--undo'])
  assert.match(await refusal([], SESSION), /not in an entry already/)
  await project.ok(['devlog', 'retract', post.id])
  assert.deepEqual(await entry([], SESSION), ['GAME-1', 'Cape 11,12,13'])

  // The next piece of work on the issue starts where the last entry ended.
  sh(project, 'git checkout -q game-1')
  await work(14)
  assert.deepEqual(sidesOf((await project.json(['devlog add', '-t', 'Again'], SESSION)).post), [[13], [14]])
  world.storeGit('fsck', '--strict')
})

test('a mistake is refused by name and stores nothing, and hostile words stay words', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const shown = await project.show('A post')
  const hostile = '---js\n<script>../\u001b[2J$(touch ran)'
  project.write(`${hostile.replace('../', '')}.png`)
  const words = ['devlog', 'add', '--commits', 'none', '-t', hostile, '-s', hostile, '--issue', hostile]
  const said = await project.ok([...words, '--after', `./${hostile.replace('../', '')}.png`])
  assert.ok(!said.includes('\u001b') && said.includes('\\u001b'))
  const [id] = /p_\w+/.exec(said)
  const { post } = await project.json(['devlog edit', id, '--craft', hostile])
  assert.deepEqual([post.title, post.devlog.sections], [hostile, { summary: hostile, craft: hostile }])

  sh(project, 'git checkout -qb side')
  project.git('commit', '-q', '--allow-empty', '-m', 'Not yet')
  const before = world.subjects()
  const add = ['add', '-t', 'T', '--commits']
  for (const [args, message, input] of [
    [['add', '--craft', 'x'], /needs a title or a summary/],
    [[...add, 'main..side'], /main\.\.side has 1 commit that main lacks/],
    [[...add, 'nothing..HEAD'], /git does not know/],
    [['add', '-t', 'T', '--commits=--output=x'], /git does not know/],
    [[...add, 'none', '--before', 'gone.png'], /gone\.png/],
    [[...add, 'none', '--after', 'i_00000000000000'], /No post, file or note has the id/],
    [[...add, 'none', '-s', '-'], /not text in UTF-8/, Buffer.from('Café', 'latin1')],
    [[...add, 'none', '-s', 'x'.repeat(50_001)], /over the limit/],
    [['edit', id], /as it is/],
    [['edit', id, '-s', '-'], /Standard input is empty/],
    [['edit', id, '-t', '', '-s', ''], /needs a title or a summary/],
    [['edit', id, '--after', 'a.png', '--no-after'], /not both/],
    [['edit', shown.id, '-t', 'T'], /no devlog entry/],
    [['retract', id, '--undo'], /not retracted/],
    [['ad'], /no command "devlog ad"/],
  ]) {
    const { status, stderr } = await project.run(['devlog', ...args], { input })
    assert.equal(status, 1, args.join(' '))
    assert.match(stderr, message)
  }
  assert.deepEqual(world.subjects(), before)
})
