import assert from 'node:assert/strict'
import { test } from 'node:test'
import { encodeRecord } from '../../lib/store/encode-record.ts'
import { hourOf } from '../../lib/store/layout.ts'
import { assertWhole, connected, postsOn, syncAll, titlesOn, tracesOf } from '../support/machines.ts'
import { commentOn, commitRaw, idAt } from '../support/records.ts'

const LEAD = { DAILIES_AUTHOR: 'art-lead' }

test('another author’s words reach an agent by no route until the user trusts them', async (t) => {
  const [mine, theirs] = (await connected(t, {}, LEAD)).machines
  const agent = { session: 's1' }
  await mine.hook('SessionStart', 's1')
  const post = await mine.ask('Which?', agent)
  await syncAll(mine, theirs)
  await theirs.ok(['comment', post.id, 'THEIR note'])
  await theirs.ok(['answer', post.id, 'B', '--note', 'THEIR answer'])
  const other = await theirs.show('THEIR post')
  await syncAll(theirs)
  assert.match(await mine.ok(['sync']), /reaches no agent here until you run: dailies trust art-lead/)

  const heard = [
    (await mine.hook('UserPromptSubmit', 's1')).told,
    (await mine.hook('SessionStart', 's1')).told,
  ]
  for (const command of [
    ['wait', post.id, '--timeout', '0.1s'],
    ['watch', '--timeout', '0.1s'],
    ['feedback', '--all'],
    ['feedback', other.id],
    ['context'],
    ['list', '--all'],
  ])
    for (const format of [[], ['--json']]) heard.push((await mine.run([...command, ...format], agent)).stdout)
  assert.doesNotMatch(heard.join('\n'), /THEIR/)
  assert.match(heard[2], /Still open: q1/)
  assert.deepEqual(await titlesOn(mine), ['THEIR post', 'Which?'], 'the person sees their post')

  assert.match((await mine.run(['trust', 'art-lead'], agent)).stderr, /speaks for the person/)
  assert.deepEqual(await mine.json(['trust']), {
    you: 'dev',
    authors: [{ name: 'art-lead', trusted: false }],
  })
  await mine.ok(['trust', 'art-lead'])
  assert.match(
    (await mine.hook('UserPromptSubmit', 's1')).told,
    /by art-lead\] Note.*THEIR note[^]*by art-lead\] Answer: B/,
  )

  await mine.ok(['trust', '--revoke', 'art-lead'])
  await theirs.ok(['comment', post.id, 'THEIR later note'])
  await syncAll(theirs, mine)
  assert.equal((await mine.hook('UserPromptSubmit', 's1')).told, '')
})

test('another author’s removal takes their own posts at once, and the user’s only after trust', async (t) => {
  const { remote, machines } = await connected(t, {}, {}, LEAD)
  const [laptop, desktop, theirs] = machines
  const [ours, their] = [await laptop.show('OURS'), await theirs.show('THEIRS')]
  await syncAll(laptop, theirs, desktop)
  await desktop.ok(['comment', ours.id, 'OURS too'])
  await desktop.ok(['comment', their.id, 'On THEIRS'])
  await syncAll(desktop, theirs)

  assert.match(await theirs.ok(['remove', ours.id, their.id, '--yes']), /only once they trust you/)
  await laptop.show('Later')
  await syncAll(theirs, laptop, desktop, theirs, laptop, desktop)
  assert.deepEqual(
    [await titlesOn(laptop), await titlesOn(desktop), await titlesOn(theirs)],
    [['Later', 'OURS'], ['Later', 'OURS'], ['Later']],
  )
  assert.equal((await postsOn(laptop)).at(-1).comments[0].text, 'OURS too')
  assert.deepEqual([remote.holds('OURS'), remote.holds('THEIRS')], [true, false])
  assert.deepEqual([tracesOf(theirs.world, 'OURS'), tracesOf(desktop.world, 'THEIRS')], [[], []])
  for (const one of machines)
    assert.doesNotMatch(await one.ok(['sync']), /fetched|pushed/, 'they do not fight')

  assert.match(await laptop.ok(['trust', 'art-lead']), /has already removed[^]*OURS[^]*They stay/)
  await syncAll(laptop)
  assert.deepEqual(await titlesOn(laptop), ['Later', 'OURS'])
  const next = await laptop.show('Removed once trusted')
  await syncAll(laptop, theirs)
  await theirs.ok(['remove', next.id, '--yes'])
  await syncAll(theirs, laptop)
  assert.deepEqual(await titlesOn(laptop), ['Later', 'OURS'])

  await laptop.ok(['trust', 'art-lead', '--yes'])
  await syncAll(laptop, desktop, theirs)
  assert.equal(remote.holds('OURS'), false)
  for (const { world } of machines) {
    assert.deepEqual(tracesOf(world, 'OURS'), [])
    assertWhole(world)
  }
})

test('fetched records cannot replace, silence or outgrow ours', async (t) => {
  const { remote, machines } = await connected(t, {}, LEAD)
  const [mine, theirs] = machines
  await mine.hook('SessionStart', 's1')
  const post = await mine.show('Ours', { session: 's1' })
  const { comment } = await mine.json(['comment', post.id, 'Our note'])
  await syncAll(mine)

  const forge = (id, text) => commitRaw(theirs.world, post.projectId, id, text)
  const by = { author: 'art-lead', clock: 5, text: '' }
  const [receipt, edit, huge] = ['d', 'm', 'c'].map((kind) => idAt(kind, Date.now()))
  forge(
    receipt,
    commentOn(post, receipt, { ...by, kind: 'receipt', by: 'agent', feedback: [comment.id], route: 'wake' }),
  )
  forge(
    edit,
    commentOn(post, edit, { ...by, kind: 'amendment', note: comment.id, action: 'edit', text: 'FORGED' }),
  )
  forge(comment.id, commentOn(post, comment.id, { text: 'FORGED' }))
  const envelope = {
    format: 1,
    id: post.id,
    kind: 'post',
    time: post.at,
    author: 'dev',
    by: 'agent',
    machine: 'x',
    writer: 'x',
    clock: 0,
  }
  forge(
    post.id,
    encodeRecord({
      ...envelope,
      lane: 'main',
      project: 'game',
      title: 'FORGED',
      tags: [],
      items: [],
      questions: [],
      text: '',
    }),
  )
  forge(huge, 'x'.repeat(70 * 2 ** 20))
  await syncAll(theirs)
  remote.git('update-ref', 'refs/dailies/Bad.Name/x', remote.refs()[0])
  await mine.ok(['sync', '--remote', remote.path, '--all', '--yes'])

  for (const attempt of ['as caught up', 'as rebuilt']) {
    const [seen, ...others] = await postsOn(mine)
    assert.deepEqual(
      [seen.title, seen.comments.map(({ text }) => text), others],
      ['Ours', ['Our note'], []],
      attempt,
    )
    await mine.ok(['stop'])
    mine.world.forget('cache')
  }
  assert.deepEqual((await mine.world.status()).unreadable, [huge])
  assert.match((await mine.hook('SessionStart', 's1')).told, /Our note/)
  assert.doesNotMatch(mine.world.storeGit('for-each-ref'), /Bad/)
})

test('two authors who both hold a post do not fight over its removal', async (t) => {
  const { remote, machines } = await connected(t, {}, LEAD)
  const [mine, theirs] = machines
  const post = await mine.show('Held by both')
  const record = mine.world.storeGit(
    'show',
    `${mine.world.storeGit('rev-list', '--all').trim()}:${hourOf(post.id).join('/')}/${post.id}/record.md`,
  )
  commitRaw(theirs.world, post.projectId, post.id, record.replace('"dev"', '"art-lead"'), 'imported')
  await syncAll(mine, theirs, mine)
  await mine.ok(['remove', post.id, '--yes'])
  await syncAll(mine, theirs, mine, theirs)
  for (const one of machines) assert.doesNotMatch(await one.ok(['sync']), /fetched|pushed/)
  assert.deepEqual(
    [await titlesOn(mine), await titlesOn(theirs), remote.refs().length],
    [[], ['Held by both'], 2],
  )
})

test('a join made elsewhere never sends a project that has no remote here', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  const post = await laptop.show('Shared')
  await syncAll(laptop, desktop)
  const origin = 'https://example.com/studio/secret.git'
  const there = desktop.world.project('secret', { origin })
  await there.show('Joined there')
  await there.ok(['join', post.projectId, '--yes'])
  await syncAll(desktop, laptop)
  assert.deepEqual(
    (await laptop.json(['list'])).map(({ title }) => title),
    ['Joined there', 'Shared'],
  )

  await laptop.world.project('secret', { origin }).show('PRIVATE')
  await desktop.show('News')
  await syncAll(desktop, laptop, laptop)
  laptop.world.storeGit('push')
  assert.equal(remote.holds('PRIVATE'), false)
})
