// Who gets a note.
import assert from 'node:assert/strict'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { commentOn, commitRaw, idAt } from '../support/records.ts'
import { connectTab } from '../support/tab.ts'
import { BIN, createWorld, Project, until } from '../support/world.ts'

const prompt = async (project, session) => (await project.hook('UserPromptSubmit', session)).told
const start = async (project, session, fields, options) =>
  (await project.hook('SessionStart', session, { source: 'startup', ...fields }, options)).told

async function postedByA(t) {
  const world = createWorld(t)
  const project = world.project()
  await start(project, 'a')
  return { world, project, post: await project.show('Cape', { session: 'a' }) }
}

test('a note follows its session into a worktree, and no other live session gets it', async (t) => {
  const { project, post } = await postedByA(t)
  await start(project, 'b')
  const worktree = project.worktree('cape')
  await project.hook('CwdChanged', 'a', { new_cwd: worktree.path })
  await project.ok(['comment', post.id, 'Too dark'])

  assert.doesNotMatch(await start(worktree, 'c'), /Too dark/)
  assert.doesNotMatch(await start(project, 'd'), /Too dark/)
  assert.deepEqual([await prompt(project, 'b'), await prompt(worktree, 'c')], ['', ''])
  assert.match(await prompt(worktree, 'a'), /Too dark/)
  assert.equal(await prompt(worktree, 'a'), '')
})

for (const where of ['the post was made in', 'the session ended in']) {
  test(`once its session has ended, the next one in the worktree that ${where} gets a note`, async (t) => {
    const { project, post } = await postedByA(t)
    await start(project, 'beside')
    const [worktree, elsewhere] = [project.worktree('cape'), project.worktree('other')]
    await project.hook('CwdChanged', 'a', { new_cwd: worktree.path })
    await worktree.hook('SessionEnd', 'a', { reason: 'other' })
    await project.ok(['comment', post.id, 'Too dark'])

    assert.equal(await prompt(project, 'beside'), '')
    assert.doesNotMatch(await start(elsewhere, 'stranger'), /Too dark/)
    const place = where.includes('post') ? project : worktree
    assert.match(await start(place, 'next'), /Too dark/)
    assert.doesNotMatch(await start(place, 'later'), /Too dark/)
    await project.ok(['comment', post.id, 'And too small'])
    assert.match(await prompt(place, 'next'), /And too small/)
  })
}

test('a session that is already the next one gets a later note at once', async (t) => {
  const { project, post } = await postedByA(t)
  await project.hook('SessionEnd', 'a', { reason: 'other' })
  await start(project, 'next')
  await project.ok(['comment', post.id, 'Too dark'])
  assert.match((await project.hook('FileChanged', 'next')).told, /Too dark/)
})

test('a session whose client was killed counts as ended', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const client = world.start('sleep', ['600'])
  await start(project, 'a', {}, { env: { CLAUDE_PID: String(client.child.pid) } })
  const post = await project.show('Cape', { session: 'a' })
  await project.ok(['comment', post.id, 'Too dark'])
  assert.doesNotMatch(await start(project, 'b'), /Too dark/)
  client.child.kill('SIGKILL')
  await client.done
  assert.match(await start(project, 'c'), /Too dark/)
})

test('/clear passes the inbox on, and a resumed session takes its posts back', async (t) => {
  const { project, post } = await postedByA(t)
  await project.ok(['comment', post.id, 'before'])
  await project.hook('SessionEnd', 'a', { reason: 'clear' })
  assert.match(await start(project, 'fresh', { source: 'clear' }), /before/)
  await project.ok(['comment', post.id, 'after'])
  assert.match(await prompt(project, 'fresh'), /after/)
  await start(project, 'a', { source: 'resume' })
  await project.ok(['comment', post.id, 'resumed'])
  assert.equal(await prompt(project, 'fresh'), '')
  assert.match(await prompt(project, 'a'), /resumed/)
})

test('two sessions that start together do not both get an unread note', async (t) => {
  const project = createWorld(t).project()
  const post = await project.show('From a terminal')
  await project.ok(['comment', post.id, 'Too dark'])
  const told = await Promise.all(['a', 'b', 'c', 'd'].map((session) => start(project, session)))
  assert.equal(told.filter((text) => text.includes('Too dark')).length, 1)
})

test('a lost inbox is refilled from the store, less what was delivered', async (t) => {
  const { world, project, post } = await postedByA(t)
  await project.ok(['stop'])
  await project.ok(['comment', post.id, 'delivered'])
  await prompt(project, 'a')
  await until(() => world.subjects()[0].startsWith('delivered:'), 'a receipt, with no watcher running')
  await project.ok(['comment', post.id, 'stranded'])
  world.forget('state/sessions', 'cache')
  assert.deepEqual((await start(project, 'a', { source: 'resume' })).match(/Note: \w+/g), ['Note: stranded'])
})

test('feedback with an earlier time, or within one millisecond, is all delivered, in order', async (t) => {
  const { world, project, post } = await postedByA(t)
  await project.ok(['comment', post.id, 'first'])
  assert.match(await prompt(project, 'a'), /first/)
  const [lastYear, now] = [Date.now() - 365 * 86_400_000, Date.now()]
  const late = [idAt('c', now, 'ffffff'), idAt('c', now, '000000'), idAt('c', lastYear)]
  for (const [index, id] of late.entries()) {
    commitRaw(world, post.projectId, id, commentOn(post, id, { clock: 10 + index, text: `late${index}` }))
  }
  await project.ok(['comment', post.id, 'last'])
  const told = await start(project, 'a', { source: 'compact' })
  assert.deepEqual(told.match(/(?<=Note: )\w+/g), ['late0', 'late1', 'late2', 'last'])
})

test('a note that a session was offered is delivered by its first turn, and not by merely opening it', async (t) => {
  const { project, post } = await postedByA(t)
  await project.hook('SessionEnd', 'a')
  await project.ok(['comment', post.id, 'Too dark'])
  const delivery = async () => (await project.json(['list']))[0].comments[0].delivery

  assert.match(await start(project, 'exits'), /Too dark/)
  assert.equal((await project.hook('FileChanged', 'exits')).status, 0)
  await project.hook('SessionEnd', 'exits')
  assert.match(await start(project, 'clears'), /Too dark/)
  await project.hook('SessionEnd', 'clears', { reason: 'clear' })
  assert.match(await start(project, 'works', { source: 'clear' }), /Too dark/)
  assert.equal(await delivery(), 'queued')
  assert.equal(await prompt(project, 'works'), '')
  await until(async () => (await delivery()) === 'delivered')
})

test('an ended session’s notes go post by post to their own repository, worktree and clone', async (t) => {
  const world = createWorld(t)
  const origin = 'git@example.com:team/app.git'
  const [app, clone, secret] = [
    world.project('app', { origin }),
    world.project('clone', { origin }),
    world.project('app-secret'),
  ]
  const places = { app, worktree: app.worktree('cape'), secret }
  await start(app, 'a')
  const posts = []
  for (const [name, place] of Object.entries(places)) posts.push(await place.show(name, { session: 'a' }))
  await secret.hook('SessionEnd', 'a')
  for (const { id, title } of posts) await app.ok(['comment', id, `for-${title}`])

  assert.doesNotMatch(await start(clone, 'in-clone'), /for-/)
  for (const [name, place] of Object.entries(places))
    assert.deepEqual((await start(place, name)).match(/for-\w+/g), [`for-${name}`])
})

test('after a crash, and after a short run that took the post over, the live session gets later notes', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const client = world.start('sleep', ['600'])
  await start(project, 'a', {}, { env: { CLAUDE_PID: String(client.child.pid) } })
  const post = await project.show('Cape', { session: 'a' })
  client.child.kill('SIGKILL')
  await client.done
  await start(project, 'short')
  await start(project, 'long')
  await project.ok(['comment', post.id, 'first'])
  assert.match(await prompt(project, 'short'), /first/)
  await project.hook('SessionEnd', 'short')
  await project.ok(['comment', post.id, 'second'])
  assert.match(await prompt(project, 'long'), /second/)
})

test('a client that was started from the other’s shell posts as itself', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  project.write('a.png')
  // Each stays as the parent of what it runs, as a client does.
  world.stub('claude', 'CLAUDE_PID=$$ CLAUDE_CODE_SESSION_ID=of-claude "$@"; exit')
  world.stub('codex', 'CODEX_SESSION_ID=of-codex "$@"; exit')
  for (const [outer, inner] of [
    ['claude', 'codex'],
    ['codex', 'claude'],
  ]) {
    const { stdout } = await world.start(outer, [inner, BIN, 'show', 'a.png', '--json'], {
      cwd: project.path,
    }).done
    assert.equal(JSON.parse(stdout).post.session, `of-${inner}`)
  }
})

test('a note from a terminal rings again, for a session that was not watching yet', async (t) => {
  const project = createWorld(t).project()
  await project.hook('SessionStart', 'a')
  const post = await project.show('Cape', { session: 'a' })
  await (await connectTab(project.world, post.url)).data('overview')
  await project.ok(['comment', post.id, 'Wider'])
  const inbox = join(project.world.data, 'state/sessions/a/inbox')
  const rungAt = () => statSync(join(inbox, readdirSync(inbox)[0])).mtimeMs
  const first = rungAt()
  await until(() => rungAt() > first)
})

test('notes and versions stay with a worktree that is moved', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const before = project.worktree('cape')
  await start(before, 'a')
  const post = await before.show('Cape', { session: 'a' })
  await before.hook('SessionEnd', 'a')
  await before.ok(['comment', post.id, 'Too dark'])
  const moved = new Project(world, join(world.home, 'cloak'))
  project.git('worktree', 'move', before.path, moved.path)
  assert.doesNotMatch(await start(project, 'b'), /Too dark/)
  assert.match(await start(moved, 'c'), /Too dark/)
  assert.match(await moved.ok(['feedback']), /Too dark/)
  assert.equal((await moved.show('Cloak')).items[0].version, 2)
})

test('a withdrawal goes to the session that has the note, though the post’s maker is back', async (t) => {
  const { world, project, post } = await postedByA(t)
  await project.hook('SessionEnd', 'a')
  const [note] = /c_\w+/.exec(await project.ok(['comment', post.id, 'Too dark']))
  assert.match(await start(project, 'b'), /Too dark/)
  await prompt(project, 'b')
  await until(() => world.subjects().some((subject) => subject.startsWith('delivered')))
  await start(project, 'a', { source: 'resume' })
  const tab = await connectTab(world, post.url)
  const on = { projectId: post.projectId, post: post.id, note }
  await tab.send({ ...on, type: 'amend', key: 'the-withdrawal', action: 'withdraw', text: '' })
  assert.equal(await prompt(project, 'a'), '')
  assert.match(await prompt(project, 'b'), /Withdrawn.*Too dark/)
})
