import assert from 'node:assert/strict'
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ClientSession, user } from '../support/kept.ts'
import {
  assertWhole,
  BareRemote,
  connected,
  machine,
  ORIGIN,
  postsOn,
  syncAll,
  titlesOn,
} from '../support/machines.ts'
import { createWorld, until } from '../support/world.ts'

test('a remote is set only after a yes, for one project, and a new machine gets the history', async (t) => {
  const [laptop, desktop] = [machine(t, 'laptop'), machine(t, 'desktop')]
  const remote = new BareRemote(laptop.world)
  const post = await laptop.show('Cape')
  await laptop.ok(['comment', post.id, 'Too dark'])
  const secret = laptop.world.project('secret')
  await secret.show('Not for the remote')

  assert.match(
    (await laptop.run(['sync'])).stderr,
    /No remote is set, and your project’s own origin is never used/,
  )
  for (const input of ['', 'n\n']) {
    const declined = await laptop.run(['sync', '--remote', remote.path], { input })
    assert.equal(declined.status, 1)
    assert.match(declined.stderr, /Nothing was changed/)
    assert.match(declined.stdout, /game: 1 post so far[^]*Sessions and their transcripts are not sent/)
    assert.deepEqual(remote.refs(), [])
    assert.equal((await laptop.run(['sync'])).status, 1)
  }
  await laptop.ok(['sync', '--remote', remote.path], { input: 'y\n' })
  assert.match(await secret.ok(['sync']), /This project \(secret\) has no remote/)
  assert.equal(remote.holds('Not for the remote'), false)

  await desktop.ok(['sync', '--remote', remote.path, '--yes'])
  const [copy] = await desktop.json(['list'])
  assert.deepEqual([copy.id, copy.machine, copy.comments[0].text], [post.id, 'laptop', 'Too dark'])
  assert.equal(
    desktop.world.storeGit('for-each-ref', 'refs/dailies'),
    '',
    'its own refs hold only what it wrote',
  )

  await laptop.show('By plain git')
  laptop.world.storeGit('push')
  desktop.world.storeGit('fetch', desktop.world.storeGit('remote').trim())
  assert.deepEqual(await titlesOn(desktop), ['By plain git', 'Cape'])
  assert.equal(remote.holds('Not for the remote'), false)

  await laptop.ok(['sync', '--forget'])
  assert.match((await laptop.run(['sync'])).stderr, /No remote is set/)
  await secret.ok(['sync', '--remote', remote.path, '--all', '--yes'])
  await laptop.world.project('later').show('Started later')
  await laptop.ok(['sync'])
  await desktop.ok(['sync', '--remote', remote.path, '--all', '--yes'])
  assert.deepEqual(await titlesOn(desktop), ['By plain git', 'Cape', 'Not for the remote', 'Started later'])

  const second = new BareRemote(laptop.world, 'second.git')
  const plan = await desktop.ok(['sync', '--remote', second.path, '--yes'])
  assert.match(
    plan,
    /0 posts so far, and not the 2 from other machines[^]*It also still goes to .*remote\.git/,
  )
})

test('a bad remote is refused with its cause, and nothing is set', async (t) => {
  const laptop = machine(t, 'laptop')
  const ran = join(laptop.world.folder, 'ran')
  for (const [url, cause] of [
    ['origin', /git init --bare/],
    ['', /is not a git URL/],
    ['.', /a project’s own repository/],
    [join(laptop.world.data, 'store.git'), /a Dailies store/],
    [`--upload-pack=touch ${ran}`, /is not a git URL/],
    [`ext::touch ${ran}`, /not allowed/],
  ]) {
    const { status, stderr } = await laptop.run(['sync', `--remote=${url}`, '--yes'])
    assert.equal(status, 1)
    assert.match(stderr, cause)
  }
  assert.throws(() => rmSync(ran), /ENOENT/)
  assert.equal(laptop.world.storeGit('remote'), '')
})

test('a remote that uses SHA-256 is named as the cause', async (t) => {
  const laptop = machine(t, 'laptop')
  const remote = join(laptop.world.folder, 'long-hashes.git')
  laptop.git('init', '-q', '--bare', '--object-format=sha256', remote)
  await laptop.show('Cape')
  assert.match((await laptop.run(['sync', '--remote', remote, '--yes'])).stderr, /--object-format=sha1/)
})

test('sessions reach no remote unless asked for, and nothing leaves with the project’s own push', async (t) => {
  const { remote, machines } = await connected(t, {})
  const [laptop] = machines
  await laptop.show('Cape')
  const session = new ClientSession(laptop)
  await laptop.edit(session.id, '.env', 'KEY=MARKER-in-env\n')
  await laptop.edit(session.id, 'cape.ts', '// MARKER-in-edit\n')
  await session.add(user('MARKER-in-transcript')).keep()
  const origin = new BareRemote(laptop.world, 'origin.git')
  laptop.git('push', '-q', '--mirror', origin.path)
  for (const scope of [[], ['--all']]) {
    await laptop.ok(['sync', '--remote', remote.path, '--yes', ...scope])
    laptop.world.storeGit('push')
  }
  assert.deepEqual(
    [origin.holds('MARKER'), origin.holds('Cape'), remote.holds('MARKER'), remote.holds('Cape')],
    [false, false, false, true],
  )

  assert.match(
    await laptop.ok(['sync', '--remote', remote.path, '--sessions', '--yes']),
    /transcripts, are sent too/,
  )
  assert.deepEqual(
    ['transcript', 'edit', 'env'].map((place) => remote.holds(`MARKER-in-${place}`)),
    [true, true, false],
  )
  await laptop.ok(['prune', '--older-than', '0s', '--yes'])
  await laptop.ok(['sync'])
  assert.deepEqual([remote.holds('MARKER'), remote.holds('Cape')], [false, true])
})

test('a removal reaches the sessions that a remote was sent earlier, and brings no later one along', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  const keep = async (words) => {
    const session = new ClientSession(laptop)
    await session.add(user(`MARKER-${words}`)).keep()
    return session.id
  }
  const held = () =>
    ['first', 'second', 'third', 'kept', 'later'].filter((words) => remote.holds(`MARKER-${words}`))
  const setRemote = (one, ...flags) => one.ok(['sync', '--remote', remote.path, '--yes', ...flags])
  const [first, second, third] = [
    await keep('first'),
    await keep('second'),
    await keep('third'),
    await keep('kept'),
  ]
  for (const flags of [['--sessions'], []]) for (const one of machines) await setRemote(one, ...flags)
  await keep('later')

  assert.match(await laptop.ok(['remove', '--session', first, '--yes']), /Sessions are not synced here/)
  await laptop.ok(['sync'])
  assert.deepEqual(held(), ['second', 'third', 'kept'])
  await desktop.ok(['remove', '--session', second, '--yes'])
  await syncAll(desktop, laptop)
  assert.deepEqual(held(), ['third', 'kept'])
  await laptop.ok(['remove', '--session', third, '--yes'])
  await laptop.ok(['sync'])
  assert.deepEqual(held(), ['kept'])
  await setRemote(laptop, '--sessions')
  assert.deepEqual(held(), ['kept', 'later'])
  assert.equal(remote.refs().filter((ref) => ref.startsWith('refs/sessions/')).length, 1)
})

test('no setting says that sessions stay while an earlier one still sends them', async (t) => {
  const { remote, machines } = await connected(t, {})
  const [laptop] = machines
  const setRemote = ({ path }, ...flags) => laptop.run(['sync', '--remote', path, '--yes', ...flags])
  await setRemote(remote, '--all', '--sessions')
  assert.match((await setRemote(remote)).stderr, /is sent the sessions of every project/)
  await setRemote(remote, '--sessions')
  assert.match((await setRemote(remote, '--all')).stdout, /transcripts are not sent/)
  await new ClientSession(laptop).add(user('MARKER')).keep()
  await laptop.ok(['sync'])
  assert.equal(remote.holds('MARKER'), false)

  await setRemote(remote, '--sessions')
  const second = new BareRemote(laptop.world, 'second.git')
  assert.match(
    (await setRemote(second, '--all')).stdout,
    /Also still sent to \S+remote\.git, with sessions: game-/,
  )
  const other = laptop.world.project('other')
  await other.show('Hat')
  assert.match(await other.ok(['join', 'game', '--yes']), /remote\.git, and so will the sessions/)
})

test('another author’s removal of a session is named before it counts', async (t) => {
  const { remote, machines } = await connected(t, { DAILIES_AUTHOR: 'ann' }, { DAILIES_AUTHOR: 'bob' })
  const [ann, bob] = machines
  const session = new ClientSession(ann)
  await session.add(user('MARKER')).keep()
  for (const one of machines) await one.ok(['sync', '--remote', remote.path, '--sessions', '--yes'])
  assert.match(await bob.ok(['remove', '--session', session.id, '--yes']), /only once they trust you/)
  await syncAll(bob, ann)
  assert.match(await ann.ok(['trust', 'bob']), /already removed, or pruned, 1 kept session by others/)
  assert.equal((await ann.json(['sessions'])).length, 1)
  await ann.ok(['trust', 'bob', '--yes'])
  await ann.ok(['sync'])
  assert.equal(remote.holds('MARKER'), false)
})

test('an answer given on another machine reaches the waiting agent by itself, and is then shown as delivered', async (t) => {
  const auto = { DAILIES_SYNC_INTERVAL: '1s' }
  const [laptop, desktop] = (await connected(t, auto, auto)).machines
  await laptop.hook('SessionStart', 's1')
  const post = await laptop.ask('Which?', { session: 's1' })
  const waiting = laptop.start(['wait', post.id], { session: 's1' })
  await until(async () => {
    // The same session id there must not take what is this machine's to deliver.
    assert.equal((await desktop.hook('UserPromptSubmit', 's1')).told, '')
    return (await postsOn(desktop)).length === 1
  }, 'a prompt to fetch the question')
  await laptop.ok(['stop'])
  assert.match(
    await desktop.ok(['answer', post.id, 'B', '--note', 'Warmer']),
    /Queued for its agent, on machine-1/,
  )
  assert.match((await waiting.done).stdout, /B \(b\.png\)\. Note: Warmer/)
  await until(async () => {
    assert.equal((await desktop.hook('SessionStart', 's2')).told.includes('Warmer'), false)
    return (await postsOn(desktop))[0].answers.q1.delivery === 'delivered'
  }, 'the receipt to come back')
})

test('notes from a machine whose clock is a year behind or ahead all arrive, in order', async (t) => {
  const [laptop, desktop] = (await connected(t, {}, {})).machines
  await laptop.hook('SessionStart', 's1')
  const post = await laptop.ask('Which?', { session: 's1' })
  await laptop.ok(['comment', post.id, 'first'])
  assert.match((await laptop.hook('UserPromptSubmit', 's1')).told, /first/)
  await syncAll(laptop, desktop)
  const shifted = (days) => {
    const script = desktop.write(
      `../clock${days}.cjs`,
      `const now = Date.now; Date.now = () => now() + ${days} * 86400000`,
    )
    return { env: { NODE_OPTIONS: `--require ${script}` } }
  }
  await desktop.ok(['answer', post.id, 'A'], shifted(365))
  await desktop.ok(['comment', post.id, 'second'], shifted(365))
  await desktop.ok(['comment', post.id, 'third'], shifted(-365))
  await desktop.ok(['answer', post.id, 'B'], shifted(-365))
  await syncAll(desktop, laptop)
  assert.match(
    (await laptop.hook('UserPromptSubmit', 's1')).told,
    /since changed\] Answer: A[^]*second[^]*third[^]*Answer: B/,
  )
  assert.deepEqual((await postsOn(laptop))[0].answers.q1.keys, ['B'])
})

test('a copied disk and a restored backup lose nothing, even across a removal', async (t) => {
  const { machines } = await connected(t, {})
  const [original] = machines
  const doomed = await original.show('Removed later')
  await original.show('Before the copy')
  await syncAll(original)
  await original.world.rest()
  const [copy, backup] = [machine(t, 'copy'), join(original.world.folder, 'backup.git')]
  cpSync(original.world.data, copy.world.data, { recursive: true })
  cpSync(join(original.world.data, 'store.git'), backup, { recursive: true })

  await original.show('On the original')
  await copy.show('On the copy')
  await copy.ok(['remove', doomed.id, '--yes'])
  await syncAll(original, copy, original, copy)
  await copy.show('On the copy again')
  await syncAll(copy, original)
  const all = ['Before the copy', 'On the copy', 'On the copy again', 'On the original']
  assert.deepEqual([await titlesOn(original), await titlesOn(copy)], [all, all])

  await original.world.rest()
  rmSync(join(original.world.data, 'store.git'), { recursive: true })
  cpSync(backup, join(original.world.data, 'store.git'), { recursive: true })
  await original.show('Restored')
  await syncAll(original, copy)
  assert.deepEqual(
    [await titlesOn(original), await titlesOn(copy)],
    [
      [...all, 'Restored'],
      [...all, 'Restored'],
    ],
  )
  assert.doesNotMatch(await original.ok(['sync']), /pushed/, 'it has come to rest')
  for (const { world } of [original, copy]) assertWhole(world)
})

test('a remote that is rewound or wiped takes nothing from any machine', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  for (const title of ['One', 'Two']) await laptop.show(title)
  await syncAll(laptop, desktop)
  const [ref] = remote.refs()
  remote.git('update-ref', ref, `${ref}~1`)
  await syncAll(desktop)
  assert.deepEqual(await titlesOn(desktop), ['One', 'Two'])
  remote.git('update-ref', '-d', ref)
  await syncAll(desktop, laptop, desktop)
  assert.deepEqual([await titlesOn(desktop), remote.holds('Two')], [['One', 'Two'], true])
})

test('a project from before its origin, or without one, can be one project on both machines', async (t) => {
  const env = { DAILIES_SYNC_INTERVAL: 'off' }
  const early = createWorld(t, env).project('game')
  const remote = new BareRemote(early.world)
  const post = await early.show('Before the origin')
  early.git('remote', 'add', 'origin', ORIGIN)
  await early.ok(['sync', '--remote', remote.path, '--yes'])
  const clone = machine(t, 'clone')
  await clone.show('In the clone')
  await clone.ok(['sync', '--remote', remote.path, '--yes'])

  const plain = createWorld(t, env).project('game')
  const hint = await plain.ok(['sync', '--remote', remote.path, '--yes'])
  assert.deepEqual(await titlesOn(plain), [], 'a shared name joins nothing')
  assert.ok(hint.includes(post.projectId) && hint.includes('dailies join'))
  await plain.show('Without an origin')
  await plain.ok(['join', post.projectId, '--yes'])
  await syncAll(plain, early, clone, plain)
  for (const project of [early, clone, plain]) {
    const titles = (await project.json(['list'])).map(({ title }) => title).toSorted()
    assert.deepEqual(titles, ['Before the origin', 'In the clone', 'Without an origin'])
  }
})

test('the user’s git hooks and settings do not change a sync, and a changed store config stops the background one', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  const hooks = join(laptop.world.home, 'hooks')
  mkdirSync(hooks)
  writeFileSync(join(hooks, 'pre-push'), '#!/bin/sh\nexit 1\n', { mode: 0o755 })
  const settings = `[core]\nhooksPath = ${hooks}\n[push]\ngpgSign = true\nfollowTags = true\npushOption = x\n[fetch]\nprune = true\npruneTags = true\n`
  for (const { world } of machines) writeFileSync(join(world.home, '.gitconfig'), settings)
  await laptop.show('Cape')
  for (const one of machines)
    await one.ok(['sync'], { env: { GIT_DIR: join(one.path, '.git'), GIT_NAMESPACE: 'other' } })
  assert.deepEqual(await titlesOn(desktop), ['Cape'])

  const elsewhere = new BareRemote(laptop.world, 'elsewhere.git')
  laptop.world.storeGit('remote', 'set-url', laptop.world.storeGit('remote').trim(), elsewhere.path)
  const background = () => laptop.ok(['background', 'sync'], { env: { DAILIES_SYNC_INTERVAL: '15s' } })
  await background()
  assert.deepEqual(elsewhere.refs(), [])
  await laptop.ok(['sync'])
  await laptop.show('After the yes')
  await background()
  assert.deepEqual([elsewhere.holds('After the yes'), remote.holds('After the yes')], [true, false])
})

/** Beside the ref $1, under $2: a blob, a tag, and five trees that stand for 100 million folders. */
const STRAYS = `git config user.name dev; git config user.email dev@example.com
git update-ref "$2blob" "$(echo x | git hash-object -w --stdin)"
git tag -am x tag "$1"; git update-ref "$2tag" "$(git rev-parse tag)"; git update-ref -d refs/tags/tag
tree=$(git mktree </dev/null)
for level in 1 2 3 4 5; do tree=$(seq 10 49 | awk -v t="$tree" '{ print "040000 tree " t "\\t" $1 }' | git mktree); done
git update-ref "$2trees" "$(git commit-tree -m x "$tree")"`

test('a remote’s ref that is no commit is named, and neither that nor a repeated tree stops the rest', async (t) => {
  const { remote, machines } = await connected(t, {}, {})
  const [laptop, desktop] = machines
  await laptop.show('Cape')
  await syncAll(laptop)
  const [ref] = remote.refs()
  const beside = (name) => ref.replace(/[^/]+$/, name)
  const made = await laptop.world.start('sh', ['-ec', STRAYS, 'sh', ref, beside('')], {
    env: { GIT_DIR: remote.path },
  }).done
  assert.equal(made.stderr, '')

  await desktop.show('Hat')
  const { status, stderr } = await desktop.run(['sync'])
  assert.equal(status, 1)
  assert.ok(stderr.includes(`Delete it there: ${beside('blob')}`), stderr)
  assert.deepEqual(await titlesOn(desktop), ['Cape', 'Hat'])
  assert.equal((await desktop.world.status()).unreadable.length, 40)
  for (const name of ['blob', 'tag']) remote.git('update-ref', '-d', beside(name))
  await syncAll(laptop, desktop)
  assert.deepEqual(await titlesOn(laptop), ['Cape', 'Hat'])
})
