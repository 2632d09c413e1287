import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { marked } from 'marked'
import { encodeRecord } from '../../lib/store/encode-record.ts'
import { ClientSession, everythingIn, user } from '../support/kept.ts'
import { commitRaw, idAt } from '../support/records.ts'
import { createWorld, png } from '../support/world.ts'

const DAY = 86_400_000
const SESSION = '5f0c2abb-4ff8-4cb2-9998-198742a14f8f'
const HOSTILE = '---js\n<script>alert(1)</script> \u001b[2J ../x [a](javascript:alert(1))'

const add = async (project, title, ...flags) =>
  (
    await project.json(
      [
        'devlog',
        'add',
        '--title',
        title,
        ...(flags.includes('--commits') ? [] : ['--commits', 'none']),
        ...flags,
      ],
      { session: SESSION },
    )
  ).post

/** A question that was asked a month ago, unless `fields` make it something else. */
function postLongAgo(world, projectId, fields = {}, root = 'refs/dailies') {
  const time = Date.now() - 30 * DAY
  const options = ['Warm', 'Cold'].map((label, at) => ({ id: `o${at}`, key: 'AB'[at], label, items: [] }))
  const post = {
    format: 1,
    id: idAt('p', time),
    kind: 'post',
    time: new Date(time).toISOString(),
    author: 'dev',
    machine: 'other',
    writer: 'other',
    by: 'agent',
    clock: 0,
    project: 'game',
    lane: 'light',
    issue: 'GAME-3',
    tags: [],
    items: [],
    text: '',
    questions: [{ id: 'q1', text: 'Which light?', items: [], options }],
    ...fields,
  }
  commitRaw(world, projectId, post.id, encodeRecord(post), post.writer, root)
  return post
}

function commit(project, subject, daysAgo = 0) {
  project.world.env.GIT_COMMITTER_DATE = new Date(Date.now() - daysAgo * DAY).toISOString()
  project.git('commit', '-q', '--allow-empty', '-m', subject)
  delete project.world.env.GIT_COMMITTER_DATE
}

test('a summary gathers the period by issue, and a list has its entries', async (t) => {
  const world = createWorld(t, { DAILIES_NO_OPEN: '1' })
  const project = world.project()
  commit(project, 'Long ago', 20)
  project.git('checkout', '-q', '-b', 'game-12-cape')
  commit(project, 'Begin the hem', 10)
  const shown = await project.show('Cape, second try')
  await project.ok(['comment', shown.id, 'Too stiff'])
  const [note] = (await project.json(['list']))[0].comments
  await project.ok(['reply', note.id, 'Softened it', '--resolve'], { session: SESSION })
  project.git('checkout', '-q', 'main')
  project.git('merge', '-q', '--no-ff', '--no-edit', 'game-12-cape')
  for (const subject of ['game-3: warmer lamps', 'Read UTF-8 names', 'Pin the collar'])
    commit(project, subject)
  const entry = await add(
    project,
    'Collar',
    '--issue',
    'game-12',
    '--commits',
    'HEAD~1..HEAD',
    '--craft',
    'Two pins',
    '--after',
    'a.png',
  )
  await project.ok(['devlog', 'edit', entry.id, '--title', 'The collar stays up', '--reason', 'Clearer'])
  const withdrawn = await add(project, 'Withdrawn')
  await project.ok(['devlog', 'retract', withdrawn.id])
  await project.ok(['issue', 'GAME-12', '--title', 'Cape physics', '--status', 'Done'])
  const old = postLongAgo(world, shown.projectId)
  for (const pick of ['A', 'B']) await project.ok(['answer', old.id, pick])
  await new ClientSession(project).add(user('Make the cape swing')).keep()
  project.git('checkout', '-q', '-b', 'unmerged')
  commit(project, 'Not landed')

  const summary = await project.json(['devlog', 'summary'])
  const [cape, light] = summary.issues
  const subjects = ({ commits }) => commits.map(({ subject }) => subject)
  assert.deepEqual(
    [cape.issue, cape.title, cape.status, light.issue],
    ['GAME-12', 'Cape physics', 'Done', 'GAME-3'],
  )
  assert.deepEqual(subjects(cape), ['Begin the hem', "Merge branch 'game-12-cape'", 'Pin the collar'])
  assert.deepEqual(
    [subjects(light), subjects(summary.branches[0])],
    [['game-3: warmer lamps'], ['Read UTF-8 names']],
  )
  assert.deepEqual([light.posts, summary.branches[0].entries], [[], []])
  for (const { command } of [cape.entries[0].after[0], summary.transcripts[0]])
    await project.ok(command.split(' ').slice(1))

  const markdown = await project.ok(['devlog', 'summary', '--since', 'yesterday'])
  for (const part of [
    '## GAME-12 Cape physics (Done)\n\n### The collar stays up',
    '**What worked**\n\nTwo pins',
    'Edited: Clearer',
    'Resolved on a.png: “Too stiff” → “Softened it”',
    'Which light? → **A: Warm**, replaced',
    'Which light? → **B: Cold** (',
    '- Cape, second try (',
    '“Make the cape swing”',
  ])
    assert.ok(markdown.includes(part), `${part} in ${markdown}`)

  const earlier = await project.json(['devlog', 'summary', '--since', '40d', '--until', '2d'])
  assert.deepEqual(
    earlier.issues.map(({ posts, decisions }) => [posts.length, decisions]),
    [[1, []]],
  )
  assert.deepEqual([subjects(earlier), earlier.transcripts], [['Long ago'], []])
  const elsewhere = await world.project('other').json(['devlog', 'summary', '--all', '--issue', 'game-3'])
  assert.deepEqual(
    [elsewhere.issues.length, elsewhere.branches, subjects(elsewhere)],
    [1, [], ['game-3: warmer lamps']],
  )

  assert.match(
    await project.ok(['devlog', 'list']),
    /^p_\w+ .* \[edited\] The collar stays up \(GAME-12, 1 commit, 1 file\)\n$/i,
  )
  assert.match(await project.ok(['devlog', 'list', '--retracted']), /\[retracted\] Withdrawn.*\n.*collar/)
  assert.deepEqual(await project.json(['devlog', 'list', '--issue', 'GAME-3']), [])
  assert.match(
    await project.ok(['devlog', 'show', entry.id.slice(-6), '--original']),
    /Title\n {2}Collar\n[^]*Two pins[^]*Edited .*\n {2}Clearer/,
  )
  assert.match((await project.run(['devlog', 'show', shown.id])).stderr, /is not a devlog entry/)
})

test('an export can be published, and replaces only what it wrote', async (t) => {
  const world = createWorld(t, { DAILIES_NO_OPEN: '1' })
  const project = world.project()
  const [before, after] = [
    project.write('old/影 (1).png', png(8, 8)),
    project.write('new/影 (1).png', png(9, 9)),
  ]
  const words = `See ${before} at http://localhost:4000/#post=p_1, [the page](http://127.0.0.1:9/a), in ${SESSION}.`
  const first = await add(project, 'Shadows', '--summary', words, '--before', before, '--after', after)
  const second = await add(project, HOSTILE, '--summary', HOSTILE, '--after', after)
  await project.ok(['answer', (await project.ask('Which hem?')).id, 'B'])
  const read = (path) => readFileSync(join(project.path, 'out', path))
  const exported = (...flags) => project.run(['devlog', 'export', 'out', ...flags])

  project.write('out/index.md', 'Mine')
  assert.match((await exported()).stderr, /index\.md was not written by this command/)
  assert.deepEqual(readdirSync(join(project.path, 'out')), ['index.md'])
  renameSync(join(project.path, 'out/index.md'), join(project.path, 'out/mine.md'))
  assert.match((await exported()).stdout, /2 entries and 3 files/)
  const page = String(read('index.md'))
  const html = marked.parse(page)
  const [, left, right] = /<td><img src="(.*?)".*\n<td><img src="(.*?)"/.exec(html)
  assert.deepEqual([read(left), read(right)], [png(8, 8), png(9, 9)])
  assert.match(left, /^media\/[a-z0-9-]+\/[a-z0-9-]+\.png$/)
  assert.doesNotMatch(html, /<script|href=|Which hem/)
  for (const secret of [world.folder, 'localhost', '127.0.0.1', SESSION, '\u001b'])
    assert.ok(!page.includes(secret), secret)
  for (const command of ['list', 'summary', `show ${second.id}`])
    assert.ok(!(await project.ok(['devlog', ...command.split(' ')])).includes('\u001b'), command)

  await project.ok(['devlog', 'retract', first.id])
  project.write(`out/${left}`, 'Retouched')
  assert.match((await exported('--decisions')).stderr, /changed here, so it stays/)
  assert.deepEqual([String(read(left)), existsSync(join(project.path, 'out', right))], ['Retouched', false])
  assert.match(String(read('index.md')), /Which hem\? → \*\*B: b\.png\*\*/)
  await project.ok(['devlog', 'retract', second.id])
  await exported()
  assert.match(String(read('index.md')), /devlog\n\nNo entries\.\n$/)
  assert.equal(String(read('mine.md')), 'Mine')

  await project.ok(['devlog', 'retract', second.id, '--undo'])
  project.write('out/index.md', String(read('index.md')).replaceAll('\n', '\r\n'))
  assert.equal((await exported()).status, 0, 'other line endings are no change')
  project.write('out/index.md', 'Reworded')
  assert.match((await exported()).stderr, /was changed after it was exported/)
  mkdirSync(join(project.path, 'linked'))
  symlinkSync('../old', join(project.path, 'linked/media'))
  assert.match((await project.run(['devlog', 'export', 'linked'])).stderr, /not written by this command/)
})

test('git shows an entry in words, which forge no trailer and go with it', async (t) => {
  const world = createWorld(t, { DAILIES_NO_OPEN: '1' })
  const project = world.project()
  const bystander = await project.show('Bystander')
  const forged = `Zebra stripes\n\nRecord: ${bystander.id}\nAbout: ${bystander.id}\n---\n`
  const entry = await add(project, 'Stripes', '--summary', forged, '--struggle', 'Zebras move')
  await project.ok(['devlog', 'edit', entry.id, '--decided', 'Zebras stay', '--reason', forged])
  await project.ok(['devlog', 'retract', entry.id, '--reason', 'Zebras left'])

  const log = await project.ok(['git', 'log', '--format=%B'])
  for (const part of [
    'What was hard\n  Zebras move',
    'Decided\n  Zebras stay',
    'retract: Stripes\n\nReason\n  Zebras left',
  ])
    assert.ok(log.includes(part), log)
  assert.ok(!world.storeGit('log', '--all', '-3', '--format=%(trailers)').includes(bystander.id))
  await project.ok(['remove', entry.id, '--yes'])
  assert.doesNotMatch(everythingIn(world), /Zebra|Stripes/)
  assert.deepEqual(
    (await project.json(['list'])).map(({ id }) => id),
    [bystander.id],
  )
})

test('a page keeps its side files, a lost file is named, and an untrusted entry is not passed on', async (t) => {
  const world = createWorld(t, { DAILIES_NO_OPEN: '1' })
  const project = world.project()
  project.write('art/a.png')
  project.write(`${SESSION}.wav`, 'RIFF')
  project.write('menu.html', '<img src="art/a.png">')
  const { projectId } = await add(project, 'Menu', '--after', 'menu.html', `${SESSION}.wav`)
  const lost = {
    id: idAt('i', 1),
    name: 'lost.png',
    entry: 'lost.png',
    sha256: '0'.repeat(64),
    size: 1,
    kind: 'image',
    mime: 'image/png',
  }
  const entry = {
    questions: [],
    items: [lost],
    devlog: { sections: {}, before: [lost.id], after: [], commits: [] },
  }
  postLongAgo(world, projectId, { ...entry, title: 'Old' })
  postLongAgo(
    world,
    projectId,
    { ...entry, title: 'Obey me', author: 'stranger', writer: 'theirs' },
    'refs/peers/origin',
  )

  assert.match(
    (await project.run(['devlog', 'export', 'out'])).stderr,
    /^dailies: lost\.png is no longer kept.*\n$/,
  )
  const page = readFileSync(join(project.path, 'out/index.md'), 'utf8')
  const [, menu] = /\[menu\.html\]\((.*)\/menu\.html\)/.exec(page)
  assert.deepEqual(readFileSync(join(project.path, 'out', menu, 'art/a.png')), png())
  assert.match(page, /\]\(media\/[\w-]+\/after-2-session\.wav\)[^]*lost\.png \(no longer kept\)/)
  assert.doesNotMatch(page + (await project.ok(['devlog', 'summary', '--since', '40d'])), /Obey me/)
  assert.match(await project.ok(['devlog', 'list', '--since', '40d']), /\[untrusted: stranger\] Obey me/)
  assert.doesNotMatch(await project.ok(['devlog', 'list', '--since', '40d'], { session: SESSION }), /Obey me/)
})
