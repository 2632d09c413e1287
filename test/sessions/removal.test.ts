import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { phrasesOf } from '../../lib/sync/quotes.ts'
import { postOfEdit } from '../../schemas/site-edits.ts'
import { editsIn } from '../support/edits.ts'
import { calls, ClientSession, everythingIn, gives, partsIn, says, user } from '../support/kept.ts'
import { assertWhole, connected, syncAll, tracesOf } from '../support/machines.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld } from '../support/world.ts'

const sweep = (project) => project.json(['devlog', 'sweep', '--all'])

function assertGone(world) {
  assert.doesNotMatch(everythingIn(world), /MARKER/)
  assert.deepEqual(tracesOf(world, 'MARKER'), [])
}

test('parts that quote a removed post go with it, and nothing brings them back', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const [own, reader] = [
    new ClientSession(project, 'own'),
    new ClientSession(world.project('other'), 'reader'),
  ]
  const note = 'The "MARKER" on the left sleeve, MARKER, is far too bright for this scene'
  await own.add(user('Before it')).keep()
  const post = await project.show('MARKER cape', { session: 'own' })
  await project.ok(['comment', post.id, note])
  await own.add(user('Show the MARKER cape'), calls('t1', 'Bash', { command: 'cat .env' })).keep()
  await reader.add(says(`Somebody wrote: ${note}`)).keep()
  const late = new ClientSession(project, 'late').add(user(`What is ${post.id}? MARKER`))

  assert.match(
    await project.ok(['remove', post.id, '--yes']),
    /holds their words or files: 2 transcript parts/,
  )
  assertGone(world)
  world.forget('state', 'cache')
  new ClientSession(project, 'fork').append(readFileSync(own.path))
  await own.add(gives('t1', 'MARKER of a secret file'), says('After it')).keep()
  await sweep(project)
  assertGone(world)
  assert.match(own.kept(), /Before it[^]*After it/)
  assert.equal(late.kept(), '')
  const { steps } = JSON.parse(await project.ok(['sessions', 'export', 'own']))
  assert.deepEqual([steps.at(-1).message, steps.at(-1).extra.line], ['After it', 5])

  writeFileSync(own.path, readFileSync(own.path, 'utf8').replace('Before', 'Long before'))
  await own.keep()
  assertGone(world)
  assertWhole(world)
})

test('the question that every reel asks is no quotation of one of them', () => {
  const questions = [
    { text: 'Is this reel ready to share?', why: 'What a rejected reel told can be told again.' },
  ]
  const reel = {
    kind: 'post',
    title: 'Reel: game, 5 January',
    text: '',
    questions,
    reel: { run: 'r', told: [] },
  }
  assert.deepEqual(
    phrasesOf(reel).map(({ text }) => text),
    [reel.title],
  )
})

test('a short title takes nothing from an unrelated session', async (t) => {
  const project = createWorld(t).project()
  const post = await project.show('Fix the test', { session: 'own' })
  const [own, unrelated, reader] = ['own', 'unrelated', 'reader'].map((id) => new ClientSession(project, id))
  await own.add(user('Fix the testament')).keep()
  for (const session of [own, unrelated, reader]) await session.add(user('Fix the test')).keep()
  await reader.add(says(`That is ${post.id}`)).keep()
  await project.ok(['remove', post.id, '--yes'])
  assert.deepEqual(
    [own, unrelated, reader].map((session) => session.kept().match(/Fix the \w+/g)),
    [['Fix the testament'], ['Fix the test'], null],
  )
})

test('edits and their notes go with the last post that has their bytes, even if a .env value was blanked, and has changed', async (t) => {
  const project = createWorld(t).project()
  await project.edit('s1', 'plan.txt', `MARKER\nDB_PASSWORD=${'x1'.repeat(4)}\n`)
  await project.edit('s1', 'shared.txt', 'used twice\n')
  const value = 'k7Q'.repeat(4)
  project.write('.env', `API_TOKEN=${value}\n`)
  await project.edit('s1', 'steps.txt', `MARKER, then type ${value}\n`)
  const blanked = editsIn(project.world).at(-1)
  assert.ok(!blanked.is.includes(value))
  const { post, url } = await project.json(['show', 'plan.txt', 'shared.txt', 'steps.txt'])
  project.write('.env', '')
  await project.ok(['show', 'shared.txt'])
  const tab = await connectTab(project.world, url)
  const stored = await tab.send({
    type: 'comment',
    key: 'a-note-on-a-line',
    projectId: (await project.json(['status'])).project,
    post: postOfEdit(blanked.id),
    text: 'Why?',
    anchor: { type: 'lines', side: 'after', from: 1, to: 1, quote: blanked.is },
  })
  assert.equal(stored.type, 'stored')
  assert.match(await project.ok(['remove', post.id, '--yes']), /holds their words or files: 2 edits/)
  assert.equal((await project.json(['status'])).kept.edits, 1)
  assertGone(project.world)
})

test('a removed project’s branches, folders and uncommitted files leave this machine’s state', async (t) => {
  const world = createWorld(t)
  const [project, elsewhere] = [world.project('MARKER/game', { branch: 'MARKER' }), world.project('other')]
  project.write('untouched-MARKER.txt', 'MARKER')
  await project.hook('SessionStart', 'stayed')
  await project.record('SessionStart', 'stayed')
  await project.edit('stayed', 'a.txt', 'a')
  await project.ok(['changes', '--clear'])
  await project.show('Cape', { session: 'stayed' })
  await project.show('Hem', { session: 'moved' })
  const post = await elsewhere.show('Menu', { session: 'moved' })
  await elsewhere.ok(['remove', '--project', 'game', '--yes'])
  assertGone(world)
  await elsewhere.ok(['comment', post.id, 'Wider'])
  assert.match((await elsewhere.hook('UserPromptSubmit', 'moved')).told, /Wider/)
})

test('a removal on another machine takes the parts that only this one has', async (t) => {
  const { machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  const post = await laptop.show('MARKER cape', { session: 'own' })
  await new ClientSession(laptop, 'own').add(says('I showed the MARKER cape')).keep()
  await syncAll(laptop, desktop)
  await desktop.ok(['remove', post.id, '--yes'])
  await syncAll(desktop, laptop)
  await sweep(laptop)
  assertGone(laptop.world)
})

for (const [args, words] of [
  [['remove', '--session', 'first'], /Removed 1 kept session and 1 edit\./],
  [['remove', '--project', 'game'], /Removed 1 kept session and 1 edit\./],
  [['prune', '--older-than', '0s', '--all'], /, 1 kept session and 1 edit\./],
]) {
  test(`${args.slice(0, 2).join(' ')} takes a session that has no posts, for good`, async (t) => {
    const world = createWorld(t)
    const [project, elsewhere] = [world.project(), world.project('other')]
    const session = new ClientSession(project, 'first-session').add(user('MARKER'))
    await project.edit(session.id, 'a.txt', 'MARKER\n')
    await session.keep()
    assert.match(await elsewhere.ok([...args, '--yes']), words)
    assertGone(world)
    assert.match(await elsewhere.ok(['prune', '--older-than', '0s', '--all', '--yes']), /Nothing that old/)
    world.forget('state', 'cache')
    await sweep(project)
    assert.deepEqual(partsIn(world), [])
  })
}
