import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { anonymousUrlOf } from '../../lib/sync/public-remote.ts'
import { CREDENTIALS, GitHost } from '../support/git-host.ts'
import { assertWhole, filesUnder, machine, syncAll, titlesOn, tracesOf } from '../support/machines.ts'
import { until } from '../support/world.ts'

const MiB = 2 ** 20

test('a host that anyone can read is refused, whatever credentials the user has, unless they insist', async (t) => {
  const laptop = machine(t, 'laptop')
  const host = await GitHost.start(laptop.world)
  await laptop.show('Cape')
  const withPassword = host.url.replace('//', `//${CREDENTIALS}@`)
  assert.match((await laptop.run(['sync', '--remote', host.url, '--yes'])).stderr, /credential helper/)

  host.signIn(laptop.world)
  host.isPublic = true
  for (const url of [host.url, withPassword]) {
    const { status, stderr } = await laptop.run(['sync', '--remote', url, '--yes'])
    assert.equal(status, 1)
    assert.match(stderr, /can be read without credentials/)
    assert.doesNotMatch(stderr, /password/)
  }
  assert.deepEqual(host.refs(), [])
  await laptop.ok(['sync', '--remote', host.url, '--yes', '--allow-public'])
  assert.equal(host.refs().length, 1)

  host.isPublic = false
  writeFileSync(
    join(laptop.world.home, '.netrc'),
    `machine 127.0.0.1 login ${CREDENTIALS.replace(':', ' password ')}\n`,
  )
  assert.doesNotMatch(await laptop.ok(['sync', '--remote', withPassword, '--yes']), /password/)
  assert.doesNotMatch(JSON.stringify(await laptop.world.status()), /password/)

  host.isPublic = true
  const [state] = filesUnder(join(laptop.world.data, 'state/sync/remotes'))
  writeFileSync(state, readFileSync(state, 'utf8').replace(/"at":\d+/, '"at":0'))
  assert.match((await laptop.run(['sync'])).stderr, /can now be read without credentials/)
})

test('an SSH remote is checked at the address where its host would show it to strangers', () => {
  const urls = {
    'git@example.com:studio/store.git': 'https://example.com/studio/store.git',
    'ssh://git@example.com/studio/store.git': 'https://example.com/studio/store.git',
    'git://example.com/store.git': 'git://example.com/store.git',
    'https://token@example.com/store.git': 'https://example.com/store.git',
    'devbox:store.git': undefined,
    'dev@example.com:/srv/store.git': undefined,
    'ssh://dev@127.0.0.1:2222/srv/store.git': undefined,
    '/mnt/backup/store.git': undefined,
  }
  for (const [url, anonymous] of Object.entries(urls)) assert.equal(anonymousUrlOf(url), anonymous, url)
})

test('over HTTP, a 120 MB file gets past the host’s limit, an interrupted push loses nothing, and a removal follows', async (t) => {
  const [laptop, desktop] = [machine(t, 'laptop'), machine(t, 'desktop')]
  const host = await GitHost.start(laptop.world)
  for (const one of [laptop, desktop]) {
    host.signIn(one.world)
    await one.ok(['sync', '--remote', host.url, '--yes'])
  }
  // Each part of it differs, and it compresses well enough to be quick.
  const clip = Buffer.concat(Array.from({ length: 15 }, () => Buffer.concat([randomBytes(MiB)], 8 * MiB)))
  laptop.write('clip.mp4', clip)
  laptop.git('add', 'clip.mp4')
  laptop.git('commit', '-qm', 'Whole')
  const whole = await laptop.world.start('git', ['push', host.url, 'main'], { cwd: laptop.path }).done
  assert.match(whole.stderr, /over the limit of 100 MB/)

  const { post } = await laptop.json(['show', 'clip.mp4', '--title', 'Clip'])
  const doomed = await laptop.show('MARKER')
  host.cutAfter = 5 * MiB
  const cut = await laptop.run(['sync'])
  assert.equal(cut.status, 1)
  assert.match(cut.stderr, /Cannot push to http:.*Nothing (?:here )?is lost/)
  assert.deepEqual(host.refs(), [])

  Object.assign(host, { cutAfter: Infinity, stallMs: 5000 })
  assert.match(
    (await laptop.run(['sync'])).stderr,
    /Writing objects: +\d+%/,
    'a long transfer shows progress',
  )
  await syncAll(desktop)
  assert.ok(readFileSync((await desktop.ok(['get', post.id])).trim()).equals(clip))

  host.bytesReceived = 0
  await desktop.ok(['remove', doomed.id, '--yes'])
  await syncAll(desktop, laptop)
  assert.ok(host.bytesReceived < MiB, 'what came before the removed post is not sent again')
  assert.deepEqual(
    [await titlesOn(laptop), tracesOf(laptop.world, 'MARKER'), host.holds('MARKER')],
    [['Clip'], [], false],
  )
  for (const { world } of [laptop, desktop]) assertWhole(world)
})

test('in the background, sync never asks for a password, and says what is wrong', async (t) => {
  const laptop = machine(t, 'laptop', { DAILIES_SYNC_INTERVAL: '15s' })
  const { world } = laptop
  const host = await GitHost.start(world)
  host.signIn(world)
  await laptop.ok(['sync', '--remote', host.url, '--yes'])
  rmSync(join(world.home, '.git-credentials'))
  const asked = join(world.folder, 'asked')
  const askpass = world.stub('askpass', `touch ${asked}; sleep 5`)
  await laptop.hook('UserPromptSubmit', 's1', {}, { env: { GIT_ASKPASS: askpass, SSH_ASKPASS: askpass } })
  const { problem } = await until(async () => (await world.status()).remotes.find((remote) => remote.problem))
  assert.match(problem, /run "dailies sync" in a terminal/)
  assert.equal(existsSync(asked), false)
})
