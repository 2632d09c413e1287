import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { generateSource } from '../../scripts/bench/import.ts'
import { png, until } from '../support/world.ts'
import { ELSEWHERE, setUp } from './source.ts'

const titles = (posts) => posts.map(({ title }) => title)
const refs = (world) => world.storeGit('for-each-ref')

test('posts, notes, verdicts and every answer keep their ids, times and order', async (t) => {
  const { world, project, source, list, run } = setUp(t)
  const post = source.ask('Which?', { note: 'Look', tags: ['cape'] })
  const item = post.items[0].id
  const note = source.comment(post, 'Too dark', { item })
  const verdict = source.event('verdict', { post: post.id, item, verdict: 'adopted', by: 'human' })
  const reply = source.comment(post, 'On it', { item, by: 'agent' })
  const answers = [source.answer(post, 'o1'), source.answer(post, 'o2', { text: 'もう少し' })]
  await run()

  const [found] = await list()
  assert.deepEqual([found.id, found.at, found.note, found.tags], [post.id, post.at, 'Look', ['cape']])
  assert.deepEqual(
    found.comments.map((one) => [one.id, one.at, one.by, one.item, one.text, one.state]),
    [
      [note.id, note.at, 'human', item, 'Too dark', 'open'],
      [verdict.id, verdict.at, 'human', item, 'Adopted', 'remark'],
      [reply.id, reply.at, 'agent', item, 'On it', undefined],
    ],
  )
  assert.deepEqual([found.answers.q1.id, found.answers.q1.text], [answers[1].id, 'もう少し'])
  assert.match(await project.ok(['feedback', post.id]), new RegExp(`${answers[0].id}.*since changed`))
  assert.deepEqual(world.subjects().toReversed(), [
    'ask: Which?',
    'comment: Too dark',
    'verdict: adopted a.png',
    'reply: On it',
    'answer: A to Which?',
    'answer: B to Which?',
  ])
  assert.equal(
    world.storeGit('log', '--all', '-1', '--format=%ae %at%n%b').trim(),
    `dev@devbox ${Math.floor(Date.parse(answers[1].at) / 1000)}\nRecord: ${answers[1].id}\nAbout: ${post.id}`,
  )
  world.storeGit('fsck', '--strict')
})

test('files are probed, chunked and versioned as by show, and no absolute path is stored', async (t) => {
  const { world, project, source, list, run } = setUp(t)
  const large = randomBytes(9 * 2 ** 20)
  const items = [
    source.item('a.jpg', png(30, 20)),
    source.item('big "one".bin', large),
    source.item('.git', png(), { source: '/home/someone/private/x' }),
  ]
  source.post('From a subfolder', { items, cwd: `${ELSEWHERE}/src/main` })
  const linked = '/home/someone/trees/cape'
  source.post('From a worktree', {
    cwd: linked,
    lane: 'cape',
    items: [source.item('b.png', png(), { source: `${linked}/out/b.png` })],
  })
  source.post('From Windows', {
    cwd: 'C:\\Users\\someone\\game',
    items: [source.item('c.png', png(), { source: 'C:\\Users\\someone\\game\\out\\c.png' })],
  })
  await run()

  const posts = await list()
  assert.deepEqual(
    posts.flatMap((post) => post.items.map((item) => item.source)),
    ['out/c.png', 'out/b.png', 'out/a.jpg', 'out/big "one".bin', undefined],
  )
  const { mime, width, height } = posts[2].items[0]
  assert.deepEqual([mime, width, height], ['image/png', 30, 20])
  assert.ok(readFileSync((await project.ok(['get', items[1].id])).trim()).equals(large))
  assert.match(world.storeGit('log', '--all', '--name-only'), /\.bin\/0001/)
  assert.doesNotMatch(world.storeGit('log', '--all', '-p'), /someone/)
  project.write('out/a.jpg')
  assert.equal((await project.json(['show', 'out/a.jpg'])).post.items[0].version, 2)
  world.storeGit('fsck', '--strict')
})

test('only what was pending reaches the next session, once', async (t) => {
  const { project, source, run } = setUp(t)
  const post = source.post('Cape', { session: 'a/b' })
  source.deliver(source.comment(post, 'Heard before'), 'a_b')
  source.comment(post, 'Still waiting')
  source.comment(source.post('By hand', { session: undefined }), 'For nobody')
  source.answer(source.ask('Self'), 'o1', { by: 'agent' })
  assert.equal((await run()).queued, 1)

  const start = (session) =>
    project.hook(
      'SessionStart',
      session,
      { source: 'startup' },
      { env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } },
    )
  assert.deepEqual((await start('next')).told.match(/(?<=^- \[.*: ).*/gm), ['Still waiting'])
  await project.hook('SessionEnd', 'next')
  await run()
  assert.doesNotMatch((await start('later')).told, /Still waiting/)
})

test('a second import changes nothing, and a grown source adds only its new part', async (t) => {
  const { world, source, list, run } = setUp(t)
  const post = source.ask('Which?', { issue: 'GAME-1' })
  const earlier = new Date(source.time + 1).toISOString()
  const answer = source.answer(post, 'o2')
  source.event('issue', { key: 'game-1', title: 'Cape', by: 'agent' })
  await run()
  const before = refs(world)
  assert.equal((await run()).alreadyHere, 3)
  assert.equal(refs(world), before)

  source.deliver(answer)
  source.answer(post, 'o1', { at: earlier })
  source.post('Later')
  const { added } = await run()
  assert.deepEqual(
    Object.entries(added).filter(([, count]) => count),
    [
      ['posts', 1],
      ['answers', 1],
      ['receipts', 2],
    ],
  )
  assert.equal(world.subjects().length, 7)
  const { id, delivery } = (await list())[1].answers.q1
  assert.deepEqual([id, delivery], [answer.id, 'delivered'])
})

test('a remove event keeps its post and thread out', async (t) => {
  const { world, source, list, run } = setUp(t)
  const [kept, gone] = [
    source.post('Kept'),
    source.post('MARKER', { items: [source.item('m.txt', Buffer.from('MARKER'))] }),
  ]
  source.comment(gone, 'MARKER')
  source.append(`${JSON.stringify({ type: 'remove', targets: [{ which: gone.id }] })}\n`, 'laptop')
  assert.deepEqual((await run()).problems, { removedThere: { count: 1, examples: [gone.id] } })
  assert.deepEqual(titles(await list()), ['Kept'])
  assert.doesNotMatch(world.storeGit('cat-file', '--batch-all-objects', '--batch'), /MARKER/)

  source.event('remove', { post: kept.id })
  assert.deepEqual((await run()).problems.removedThereButHere.examples, [kept.id])
})

test('a post that was removed here stays away, with what was said on it since', async (t) => {
  const { world, project, source, list, run } = setUp(t)
  const post = source.post('Secret')
  await run()
  await project.ok(['remove', post.id, '--yes'])

  source.deliver(source.comment(post, 'Also secret'))
  assert.equal((await run()).problems.removedHere.count, 1)
  assert.deepEqual(await list(), [])
  assert.doesNotMatch(world.storeGit('cat-file', '--batch-all-objects', '--batch'), /secret/i)
})

test('posts go to the checkout in which they were made, and otherwise to the project of that name', async (t) => {
  const { world, project, source, list, run } = setUp(t)
  const [web, twin] = [world.project('a/web'), world.project('b/web')]
  mkdirSync(join(web.path, 'src'))
  source.post('Web', { project: 'web', cwd: join(web.path, 'src') })
  source.post('Twin', { project: 'web', cwd: twin.path })
  source.post('Deleted worktree', { project: 'web', cwd: join(world.home, 'gone') })
  source.post('Far', { project: 'far', cwd: web.path, issue: 'FAR-1' })
  source.post('Game')
  source.event('issue', { key: 'FAR-1', title: 'Far away' })
  source.event('issue', { key: 'UNUSED-1', title: 'Nowhere' })
  const said = await project.ok(['import', source.path])

  assert.deepEqual(titles(await web.json(['list'])), ['Deleted worktree', 'Web'])
  assert.deepEqual(titles(await twin.json(['list'])), ['Twin'])
  assert.deepEqual(titles(await project.json(['list'])), ['Game'])
  project.write('a.png')
  const { projectId } = (await project.json(['show', 'a.png', '--project', 'far'])).post
  assert.deepEqual(said.match(/dailies join .*/g), [`dailies join ${projectId}`])
  const holders = world.storeGit('log', '--all', '--source', '--grep=^issue', '--format=%S %s')
  assert.deepEqual(
    holders
      .trim()
      .split('\n')
      .map((line) => line.replace(/^refs\/dailies\/(.*)-\w+\/\w+/, '$1')),
    ['agent-dailies issue: UNUSED-1 Nowhere', 'far issue: FAR-1 Far away'],
  )

  source.post('Far again', { project: 'far', cwd: web.path })
  await world.project('far').ok(['import', source.path])
  assert.equal((await list()).find(({ title }) => title === 'Far again').projectId, projectId)
  assert.equal((await run()).alreadyHere, 8)
})

test('a kill midway leaves a clean store, which the next run completes', async (t) => {
  const { world, project, source, run } = setUp(t)
  generateSource(source.path, project.path, 7000)
  const { child, done } = project.start(['import', source.path])
  const hasRefs = () => {
    try {
      return refs(world)
    } catch {
      return false
    }
  }
  await until(hasRefs, 'the first batch', 120_000)
  child.kill('SIGKILL')
  assert.equal((await done).signal, 'SIGKILL')
  world.storeGit('fsck', '--strict')

  const { added, alreadyHere, queued } = await run()
  assert.ok(added.posts > 0 && alreadyHere > 0)
  assert.equal(queued, 0)
  assert.equal((await world.status()).posts, 7000)
  const ids = world.storeGit('log', '--all', '--format=%b').match(/^Record: .*/gm)
  assert.deepEqual([ids.length, new Set(ids).size], [12_600, 12_600])
})
