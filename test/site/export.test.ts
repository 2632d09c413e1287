import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createScrubber } from '../../lib/site/export/anonymous.ts'
import { createWorld } from '../support/world.ts'

function textOf(folder) {
  const files = ['data', 'media'].flatMap((part) =>
    readdirSync(join(folder, part), { recursive: true }).map((name) => join(folder, part, name)),
  )
  return files
    .map((path) => path.slice(folder.length) + (statSync(path).isFile() ? readFileSync(path, 'latin1') : ''))
    .join('\n')
}

test('an export holds what was chosen, and no token, path, account or other post', async (t) => {
  const world = createWorld(t, { USER: 'the-account', DAILIES_MACHINE: 'the-machine' })
  const [game, other] = [world.project('game', { branch: 'game-12-cape' }), world.project('unchosen-project')]
  await other.show('unchosen-title')
  const post = await game.show(`Saved in ${game.path}/out`, { session: 'the-session' })
  await game.ok(['comment', post.id, `See ${world.env.TMPDIR}/shot.png, /api/users and https://a.test/tmp/b`])
  await game.ok(['comment', post.id, `Compare ${world.home}/Desktop/ref.png with ${post.url}`])
  game.git('checkout', '-q', '-b', 'unchosen-branch')
  game.write('unchosen.txt', 'unchosen-content')
  await game.ok(['show', 'unchosen.txt'])

  const { folder, posts } = await game.json(['export', '../site', '--issue', 'game-12'])
  const text = textOf(folder)
  assert.equal(posts, 1)
  assert.match(text, /Saved in \.\/out/)
  assert.ok(text.includes(Buffer.from('Compare …/ref.png').toString('latin1')))
  assert.ok(
    text.includes(Buffer.from('See …/shot.png, /api/users and https://a.test/tmp/b').toString('latin1')),
  )
  const secrets = [
    readFileSync(join(world.data, 'state/token'), 'utf8'),
    post.url.split('code=')[1],
    world.folder,
    'the-account',
    'the-session',
    'the-machine',
    'unchosen',
  ]
  assert.deepEqual(
    secrets.filter((secret) => text.includes(secret)),
    [],
  )

  assert.equal(
    (await game.json(['export', '../site', '--all', '--since', '1h', '--until', 'today'])).posts,
    3,
  )
  game.write('../site/.git/HEAD', 'kept')
  await game.ok(['export', '../site', '--lane', 'game-12-cape'])
  assert.ok(!textOf(folder).includes('unchosen'), 'an earlier, wider export is gone')
  assert.ok(existsSync(join(folder, '.git/HEAD')))
})

test('an export never writes among other files, or when nothing matches', async (t) => {
  const project = createWorld(t).project()
  await project.show('Cape')
  project.write('docs/index.html', 'mine')
  assert.match((await project.run(['export', 'docs'])).stderr, /holds other files/)
  assert.match((await project.run(['export', 'new', '--until', 'yesterday'])).stderr, /No post matches/)
  assert.match((await project.run(['export', 'new', '--project', 'none'])).stderr, /no project "none"/)
  assert.match((await project.run(['export', 'a.png'])).stderr, /Cannot write the export/)
  assert.deepEqual(
    [readdirSync(join(project.path, 'docs')), existsSync(join(project.path, 'new'))],
    [['index.html'], false],
  )
})

test('a path outside the project keeps only its last name, on any system', () => {
  const scrub = createScrubber('/srv/game')
  const cut = {
    'In /srv/game/art/a.png': 'In ./art/a.png',
    'From ~/clients/acme/brief.pdf.': 'From …/brief.pdf.',
    'From "~/Client Work 2/acme/brief.pdf"': 'From "…/brief.pdf"',
    '/Users/someone/client\\ work/brief.pdf': '…/brief.pdf',
    'file:///home/someone/a.png': '…/a.png',
    'At C:\\Users\\someone\\x.png, d:/work/acme/y.png': 'At …/x.png, …/y.png',
    '/tmp/a.png and src/b.ts': '…/a.png and src/b.ts',
  }
  for (const [text, wanted] of Object.entries(cut)) assert.equal(scrub(text), wanted)
  for (const text of [
    '~/.bashrc',
    '#!/usr/bin/env bash',
    'ls 2>/dev/null',
    'GET /api/users/1',
    'https://a.test/tmp/b',
    'About ~3/4/5',
    'A:B/C/D',
  ])
    assert.equal(scrub(text), text)
})
