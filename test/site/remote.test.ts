import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { needs, onPath } from '../support/needs.ts'
import { connectTab } from '../support/tab.ts'
import { BIN, createWorld, until } from '../support/world.ts'

const [SSH, SSHD] = [onPath('ssh'), onPath('sshd', '/usr/sbin/sshd')]

/** A real sshd on loopback, whose sessions see only `remote`'s home. `local` reaches it as "box". */
async function sshBetween(local, remote) {
  const file = (name) => join(remote.folder, name)
  for (const key of ['host', 'user'])
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file(key)])
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')

  const variables = Object.entries({ ...remote.env, SHELL: '/bin/sh' }).map(
    ([name, value]) => `${name}=${value}`,
  )
  writeFileSync(join(remote.home, '.profile'), `echo Welcome; PATH=${remote.env.PATH}`)
  const server = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${file('host')}`,
    `AuthorizedKeysFile ${file('user.pub')}`,
    'StrictModes no',
    'PidFile none',
    'PermitUserRC no',
    `SetEnv HOME=${remote.home}`,
    `ForceCommand env -i ${variables.join(' ')} sh -c "$SSH_ORIGINAL_COMMAND"`,
  ]
  writeFileSync(file('sshd_config'), server.join('\n'))
  // As root, it refuses to start without this.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true })
  const sshd = remote.start(SSHD, ['-D', '-e', '-f', file('sshd_config')])
  await until(() => sshd.output.stderr.includes('Server listening'))

  const client = [
    'Host box',
    'HostName 127.0.0.1',
    `Port ${port}`,
    `User ${userInfo().username}`,
    `IdentityFile ${file('user')}`,
    'IdentitiesOnly yes',
    `UserKnownHostsFile ${file('known')}`,
    'StrictHostKeyChecking no',
    'LogLevel error',
  ]
  writeFileSync(file('ssh_config'), client.join('\n'))
  local.stub('ssh', `exec ${SSH} -F ${file('ssh_config')} "$@"`)
}

test(
  'open --ssh forwards a free port, signs in, and leaves no ssh behind',
  needs('ssh and sshd', SSH && SSHD),
  async (t) => {
    const [local, remote] = [createWorld(t), createWorld(t)]
    await sshBetween(local, remote)
    const post = await remote.project().show('On the box')
    const laptop = local.project()
    assert.match((await laptop.run(['open', '--ssh', 'box'])).stderr, /not on the PATH of its login shell/)

    remote.stub('dailies', `exec ${BIN} "$@"`)
    const open = laptop.start(['open', '--ssh', 'box'])
    const link = await until(() => /http\S+/.exec(open.output.stdout)?.[0])
    assert.notEqual(new URL(link).port, new URL(post.url).port)
    const tab = await connectTab(local, link)
    assert.equal((await tab.data('feed/all/latest')).posts[0].title, 'On the box')
    open.child.kill('SIGINT')
    assert.equal((await open.done).status, 0)
    await until(() => local.processes().length === 0)
  },
)

test(
  'on another address, the page is still behind the token',
  needs('a second loopback address', process.platform === 'linux'),
  async (t) => {
    const world = createWorld(t, { DAILIES_HOST: '127.0.0.2' })
    const { url } = await world.project().show('Cape')
    assert.equal(new URL(url).hostname, '127.0.0.2')
    assert.equal((await fetch(new URL('data/overview.js', url))).status, 401)
    assert.equal((await (await connectTab(world, url)).data('overview')).projects.length, 1)
  },
)
