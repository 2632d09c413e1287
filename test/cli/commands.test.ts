import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { COMMANDS, LISTED, parseCommand, splitCommand } from '../../lib/cli/commands.ts'
import { commandHelp, listedFlags } from '../../lib/cli/help.ts'
import { literalWords } from '../../lib/shell/literal-line.ts'
import { createWorld, png, until } from '../support/world.ts'

test('every command has help with an example, and each example parses', async (t) => {
  const project = createWorld(t).project()
  const [brief, full] = [await project.ok(['--help']), await project.ok(['help', '--all'])]
  assert.ok(brief.split('\n').length <= 30)
  assert.equal(await project.ok(['devlog', 'add', '--help']), `${commandHelp('devlog add')}\n`)
  for (const name of LISTED) {
    assert.match(brief, new RegExp(` ${name.replace(' ', ' \\S*')}\\b`))
    assert.match(full, new RegExp(`^  ${name} `, 'm'))
    assert.match(commandHelp(name), new RegExp(`Example:\\n.*dailies ${name}`))
    for (const words of COMMANDS[name].examples.map(literalWords))
      if (words?.[0] === 'dailies' && name !== 'git') parseCommand(name, splitCommand(words.slice(1))[1])
  }
})

test('a flag has one short form and one kind of value in every command', () => {
  const forms = new Map()
  for (const [name, { short, value }] of LISTED.flatMap(listedFlags))
    forms.set(name, new Set(forms.get(name)).add(`${short} ${value}`))
  // The model of a review is any name; a transcript may be a folder only for an export.
  assert.deepEqual(
    [...forms]
      .filter(([, kinds]) => kinds.size > 1)
      .map(([name]) => name)
      .toSorted(),
    ['model', 'transcript'],
  )
})

test('show stores its flags, and the size of each picture', async (t) => {
  const project = createWorld(t).project()
  project.write('a.png', png(30, 20))
  project.write('Makefile', 'all:\n')
  project.write('data.bin', Buffer.from([0, 1]))
  project.write('broken.jpg', 'not a picture')
  const flags = [
    '-t',
    'Title',
    '-n',
    '- a list',
    '--tag',
    'x',
    '--tag=y',
    '--issue',
    'GAME-1',
    '--lane',
    'side',
  ]
  const { post, url, viewers, opened } = await project.json([
    'show',
    'a.png',
    'Makefile',
    'data.bin',
    'broken.jpg',
    ...flags,
  ])
  assert.deepEqual(
    [post.title, post.note, post.tags, post.issue, post.lane],
    ['Title', '- a list', ['x', 'y'], 'GAME-1', 'side'],
  )
  assert.deepEqual(
    post.items.map(({ kind, width }) => [kind, width]),
    [
      ['image', 30],
      ['text', undefined],
      ['file', undefined],
      ['image', undefined],
    ],
  )
  assert.deepEqual([new URL(url).hash.includes(post.id), viewers, opened], [true, 0, false])
})

test('text that is saved as UTF-16 is shown and compared as text', async (t) => {
  const project = createWorld(t).project()
  project.write('notes', Buffer.from('\ufeffCafé 工夫\n', 'utf16le'))
  assert.equal((await project.json(['show', 'notes'])).post.items[0].kind, 'text')
  assert.match(await project.ok(['log', '-p']), /^\+.*Café 工夫$/m)
})

test('--project files a post under a known project, or a new one', async (t) => {
  const world = createWorld(t)
  const [game, site] = [world.project('game'), world.project('site')]
  const known = await site.show('Own')
  game.write('a.png')
  assert.equal((await game.json(['show', 'a.png', '--project', 'site'])).post.projectId, known.projectId)
  assert.equal((await game.json(['show', 'a.png', '--project', '../新作'])).post.project, '../新作')
  assert.deepEqual(await game.json(['list']), [])
  assert.equal((await game.json(['list', '--all'])).length, 3)
})

test('ask letters files, patterns and sentences in the order given', async (t) => {
  const project = createWorld(t).project()
  for (const name of 'abcdef') project.write(`${name}.png`)
  const words =
    'Which? a.png --pattern Warm b.png --why Because c.png --about d.png e.png -o Neither -p Cold f.png a.png --multi'
  const { post } = await project.json(['ask', ...words.split(' ')])
  const [question] = post.questions
  const names = (ids) => ids.map((id) => post.items.find((item) => item.id === id).name[0]).join('')
  assert.deepEqual(
    [post.title, question.why, question.multi, names(question.items)],
    ['Which?', 'Because', true, 'd'],
  )
  assert.deepEqual(
    question.options.map(({ key, label = '', items }) => `${key} ${label} ${names(items)}`),
    ['A  a', 'B Warm bc', 'C  e', 'D Neither ', 'E Cold fa'],
  )
})

test('list and feedback keep to this worktree, newest first, unless --all', async (t) => {
  const project = createWorld(t).project()
  const posts = [
    await project.show('one'),
    await project.show('two'),
    await project.worktree('cape').show('three'),
  ]
  for (const post of posts) await project.ok(['comment', post.id, `on ${post.title}`])
  await project.ok(['reply', posts[0].id, '-'], {
    session: 'a',
    input: Buffer.from('\ufeffa reply is\r\nnot feedback\r\n', 'utf16le'),
  })
  const titles = async (...flags) => (await project.json(['list', ...flags])).map(({ title }) => title)
  assert.deepEqual(
    [await titles(), await titles('--all', '--limit', '2')],
    [
      ['two', 'one'],
      ['three', 'two'],
    ],
  )
  assert.deepEqual(
    [await titles('--project', 'game', '-2'), await titles('--lane', 'cape')],
    [['three', 'two'], ['three']],
  )
  assert.deepEqual((await project.json(['feedback', '--until', '1h'])).history, [])
  assert.deepEqual((await project.ok(['feedback'])).match(/on \w+$/gm), ['on two', 'on one'])
  assert.deepEqual(
    (await project.json(['feedback', '--all'])).history.map(({ text }) => text),
    ['on one', 'on two', 'on three'],
  )
  assert.match(await project.ok(['feedback', '--limit', '1']), /on two\nThere is older/)
  assert.match(await project.ok(['feedback', posts[2].id]), /on three/)
  assert.deepEqual((await project.json(['feedback', '--since', 'now'])).history, [])
  assert.equal((await project.json(['list']))[1].comments[1].text, 'a reply is\nnot feedback')
})

test('an empty list says why on standard error, and --limit 0 lists nothing', async (t) => {
  const project = createWorld(t, { DAILIES_NO_OPEN: '1' }).project()
  await project.ok(['devlog', 'add', '-t', 'Cape', '--issue', 'GAME-1', '--commits', 'none'])
  for (const [line, said] of [
    ['list --lane mian', /this project has the lane "mian"\.\nNothing has been shown/],
    ['devlog list --issue GAME-2 --all', /any project has the issue "GAME-2"\.\nNo entry matches/],
    ['log --issue game-1 --lane main --grep hat', /^Nothing matches\.\n$/],
    ['list -n 0', /^$/],
    ['devlog list -n 0', /^$/],
    ['feedback -n 0', /^$/],
  ]) {
    const { status, stdout, stderr } = await project.run(line.split(' '))
    assert.deepEqual([status, stdout], [0, ''], line)
    assert.match(stderr, said, line)
  }
})

test('a post is found by its id, its random end or its link, from any folder', async (t) => {
  const world = createWorld(t)
  const post = await world.project().ask('Which?')
  const elsewhere = world.project('other')
  for (const name of [post.id, post.id.slice(-6), `p_${post.id.slice(-6)}`, post.url]) {
    assert.equal((await elsewhere.json(['comment', name, 'OK'])).comment.post, post.id)
  }
  assert.equal((await elsewhere.json(['comment', post.items[1].id, 'OK'])).comment.item, post.items[1].id)
  await elsewhere.ok(['get', `${post.id}:2`, '--to', 'new/folder/'])
  await elsewhere.ok(['get', post.items[0].id, '--to', 'new/renamed.png'])
  assert.ok(existsSync(join(elsewhere.path, 'new/folder/b.png')))
  assert.deepEqual(readFileSync(join(elsewhere.path, 'new/renamed.png')), png())
})

test('demo posts to a store of its own, which goes when its watcher does', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const { url, home } = await project.json(['demo'])
  const env = { DAILIES_HOME: home }
  world.cleanups.push(() => project.run(['stop'], { env }))
  assert.equal((await fetch(url)).status, 200)
  assert.equal((await project.json(['list', '--all'], { env })).length, 4)
  assert.ok(!existsSync(world.data))
  await project.ok(['stop'], { env })
  await until(() => !existsSync(home))
})
