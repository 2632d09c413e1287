import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { useDataHome } from '../../lib/config/paths.ts'
import { EditData } from '../../lib/site/edits/edit-data.ts'
import { SiteData } from '../../lib/site/site-data.ts'
import { png } from '../support/world.ts'
import { setUp } from './source.ts'

test('an entry reads as corrected, and the files that it dropped can still be had', async (t) => {
  const { project, source, list, run } = setUp(t)
  const pictures = [png(1, 1), png(2, 2), png(3, 3)]
  const [wrong, after, right] = pictures.map((bytes, nth) => source.item(`${nth}.png`, bytes))
  const commits = [{ sha: 'ddef37be02', subject: 'Thicken it', at: '2026-03-01T10:00:00+09:00' }]
  const devlog = {
    summary: 'Thick now',
    struggle: 'Clipping',
    before: [wrong.id],
    after: [after.id],
    commits,
  }
  const entry = source.entry('Cape', devlog, { items: [wrong, after] })
  await run()
  source.event('amend', {
    post: entry.id,
    devlog: { struggle: '', before: [right.id, 'i_unknown'] },
    items: [right],
    reason: 'Wrong before',
  })
  source.event('amend', {
    post: entry.id,
    title: 'Thick cape',
    devlog: { decided: 'Keep it' },
    at: '2026-01-01T00:00:00.000Z',
  })
  await run()

  const [found] = await list()
  assert.equal(found.title, 'Thick cape')
  assert.equal(
    found.note,
    'What changed: Thick now\nDecided: Keep it\nBefore: 2.png\nAfter: 1.png\nCommit ddef37b: Thicken it',
  )
  assert.deepEqual(
    found.items.map(({ id, width, version }) => [id, width, version]),
    [
      [right.id, 3, undefined],
      [after.id, 2, undefined],
    ],
  )
  assert.deepEqual(
    found.corrections.map(({ reason }) => reason),
    ['', 'Wrong before'],
  )
  assert.equal(found.devlog.commits[0].time, '2026-03-01T01:00:00.000Z')
  assert.match(await project.ok(['list']), /Thick cape \(devlog entry, corrected, 2 files\)/)
  for (const [nth, { id }] of [wrong, after, right].entries())
    assert.deepEqual(readFileSync((await project.ok(['get', id])).trim()), pictures[nth])
})

test('a retracted entry is in no list, and a moved one is under its new issue', async (t) => {
  const { world, project, source, run } = setUp(t)
  source.post('Stays', { issue: 'GAME-1' })
  const [moved, back, gone] = ['Moved', 'Back', 'Gone'].map((title) =>
    source.entry(title, { summary: 'Harbour' }, { issue: 'GAME-1' }),
  )
  source.event('amend', { post: moved.id, issue: 'GAME-2' })
  for (const { id } of [back, gone]) source.event('retract', { post: id, reason: 'Mistake' })
  source.event('retract', { post: back.id, undo: true })
  await run()
  const titles = (posts) => posts.map(({ title }) => title)
  assert.deepEqual(titles(await project.json(['list', '--limit', '2'])), ['Back', 'Moved'])

  await project.ok(['export', 'site', '--issue', 'GAME-1'])
  const exported = readdirSync(join(project.path, 'site'), { recursive: true }).join()
  assert.deepEqual(
    [moved, back, gone].map(({ id }) => exported.includes(id)),
    [false, true, false],
  )

  useDataHome(world.data)
  const nowhere = () => ''
  const site = new SiteData(
    { file: nowhere, derived: nowhere, picture: nowhere, archive: nowhere },
    new EditData(nowhere),
  )
  const page = async (name, query = '') => {
    const script = await site.script(`${name}/latest`, query)
    return titles(JSON.parse(JSON.parse(/JSON\.parse\((.*)\)\)\n$/.exec(script)[1])).posts)
  }
  const [{ key, children }] = (await site.overview()).projects
  const scopes = []
  for (const scope of children)
    scopes.push([scope.label, scope.posts, scope.entries, await page(`feed/devlog_${scope.key}`)])
  assert.deepEqual(scopes.toSorted(), [
    ['GAME-1', 1, 1, ['Back']],
    ['GAME-2', 0, 1, ['Moved']],
  ])
  assert.deepEqual(await page(`feed/${key}`), ['Stays'])
  assert.deepEqual(await page(`search/${key}`, 'harbour'), [])
  assert.deepEqual(await page(`search/devlog_${key}`, 'harbour'), ['Back', 'Moved'])
})

test('removing a corrected, retracted entry leaves nothing of it', async (t) => {
  const { world, project, source, run } = setUp(t)
  const [entry, file] = [source.entry('MARKER'), source.item('a.txt', Buffer.from('MARKER'))]
  source.post('Stays')
  source.event('amend', { post: entry.id, issue: 'GAME-2', devlog: { after: [file.id] }, items: [file] })
  source.event('retract', { post: entry.id, reason: 'MARKER' })
  await run()
  assert.match(world.storeGit('log', '--all', '--format=%b'), /^Reason\n {2}MARKER$/m)
  await project.ok(['get', file.id])
  assert.match(JSON.stringify(await project.run(['remove', entry.id, '--yes'])), /MARKER/)
  await run()

  assert.doesNotMatch(world.storeGit('cat-file', '--batch-all-objects', '--batch'), /MARKER/)
  assert.equal((await world.start('grep', ['-rli', 'MARKER', world.data]).done).stdout, '')
})
