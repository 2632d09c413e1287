import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { needs, succeeds } from '../support/needs.ts'
import { BIN, createWorld, until } from '../support/world.ts'

function assertWhole(world) {
  const report = world.storeGit('fsck', '--strict', '--full', '--no-dangling')
  assert.equal(report, '')
}

test('16 processes × 25 posts, with random kills and a looping git gc, lose nothing acknowledged', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('first')
  const acknowledged = new Map()
  let [killed, collections, writing] = [0, 0, true]

  const collector = (async () => {
    for (; writing; collections++)
      await world.start('git', ['--git-dir', join(world.data, 'store.git'), 'gc', '--quiet']).done
  })()
  // A kill is timed as a share of the last whole run, so that it lands inside a write on any machine.
  let typicalMs = 500
  const writers = Array.from({ length: 16 }, async (_, writer) => {
    const dice = fc.sample(fc.noBias(fc.integer({ min: 0, max: 599 })), { seed: writer, numRuns: 200 })
    for (let post = 0, attempt = 0; post < 25; attempt++) {
      const text = `writer ${writer}, attempt ${attempt}`
      const started = Date.now()
      const { child, done } = project.start([
        'show',
        project.write(`${writer}.txt`, text),
        '--title',
        text,
        '--json',
      ])
      const killer =
        dice[attempt] < 100
          ? setTimeout(() => child.kill('SIGKILL'), (typicalMs * dice[attempt]) / 100)
          : undefined
      const { status, signal, stdout, stderr } = await done
      clearTimeout(killer)
      if (signal) killed++
      else {
        assert.equal(status, 0, stderr)
        acknowledged.set(JSON.parse(stdout).post.id, text)
        typicalMs = Date.now() - started
        post++
      }
    }
  })
  await Promise.all(writers).finally(() => (writing = false))
  await collector
  t.diagnostic(`${killed} kills, ${collections} runs of git gc`)

  assert.equal(acknowledged.size, 400)
  assert.ok(killed > 10 && collections > 1)
  assertWhole(world)
  const [ref] = world.storeGit('for-each-ref', '--format=%(refname)').split('\n')
  const files = world.storeGit('grep', '^writer', ref, '--', '*.txt')
  const listed = new Set((await project.json(['list', '--limit', '1000'])).map(({ id }) => id))
  for (const [id, text] of acknowledged) {
    assert.match(files, new RegExp(`/${id}/\\d+\\.txt:${text}$`, 'm'))
    assert.ok(listed.has(id), `${id} is in the index`)
  }
  assert.equal(world.storeGit('rev-list', '--merges', ref), '')
})

test('a writer that is paused while it holds the lock is displaced, and then tries again', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('first')
  world.storeGit('gc', '--quiet')
  await project.ok(['stop'])
  // The tip is packed, so the writer asks git for it under the lock. This git answers only when told to.
  const gate = join(world.folder, 'gate')
  const slow = join(world.folder, 'slow')
  mkdirSync(slow)
  writeFileSync(
    join(slow, 'git'),
    `#!/bin/sh\n: > ${gate}.asked\nuntil [ -e ${gate} ]; do sleep 0.05; done\nPATH=${world.env.PATH} exec git "$@"\n`,
    { mode: 0o755 },
  )
  const paused = project.start(['show', 'a.png', '--title', 'paused'], {
    env: { PATH: `${slow}:${world.env.PATH}` },
  })
  await until(() => existsSync(`${gate}.asked`))

  await project.show('overtaking')
  writeFileSync(gate, '')
  assert.equal((await paused.done).status, 0)
  assert.deepEqual(world.subjects(), ['show: paused', 'show: overtaking', 'show: first'])
  assertWhole(world)
})

test('a lock that a killed writer left behind is broken', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('first')
  const lock = join(
    world.data,
    'store.git',
    `${world.storeGit('for-each-ref', '--format=%(refname)').trim()}.lock`,
  )
  writeFileSync(lock, '')
  utimesSync(lock, 1, 1)
  await project.show('second')
  assert.deepEqual(world.subjects(), ['show: second', 'show: first'])
})

test('a kill in the middle of a large write leaves the store whole, and the next write works', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('first')
  const objects = () => readdirSync(join(world.data, 'store.git/objects'), { recursive: true }).length
  const before = objects()
  project.write('big.bin', Buffer.alloc(200 * 2 ** 20, 'no two chunks are alike.'.repeat(37)))
  const { child, done } = project.start(['show', 'big.bin'])
  while (objects() < before + 3) await sleep(1)
  child.kill('SIGKILL')
  assert.equal((await done).signal, 'SIGKILL')
  await project.show('second')
  assert.deepEqual(world.subjects(), ['show: second', 'show: first'])
  assertWhole(world)
})

const canMount = succeeds('unshare', '--map-root-user', '--mount', 'mount', '-t', 'tmpfs', 'none', '/mnt')

test(
  'a full disk gives a clear error at every stage of a write, and loses nothing',
  needs('a private mount (unshare)', canMount),
  async (t) => {
    const world = createWorld(t)
    const project = world.project()
    project.write('a.png')
    const disk = join(world.folder, 'disk')
    mkdirSync(disk)
    // Each round leaves one more page free, so the write gets one step further before it fails.
    // As in a sandbox, those writes start no watcher, which would use the disk too.
    const script = `
    mount -t tmpfs -o size=2m none ${disk} && ${BIN} show a.png -t first >/dev/null 2>&1 && ${BIN} stop >/dev/null || exit 1
    for pages in 0 1 2 3 4 5 6 7 8 9; do
      cat /dev/zero >${disk}/filler 2>/dev/null
      truncate -s -$((pages * 4096)) ${disk}/filler
      echo $pages >new.txt
      SANDBOX_RUNTIME=1 ${BIN} show new.txt -t "with $pages" >/dev/null && echo "stored with $pages"
      rm ${disk}/filler
    done
    ${BIN} show a.png -t last >/dev/null && ${BIN} stop >/dev/null && ${BIN} git fsck --strict --no-dangling && ${BIN} list --limit 20`
    const options = { cwd: project.path, env: { DAILIES_HOME: join(disk, 'dailies') } }
    const { status, stdout, stderr } = await world.start(
      'unshare',
      ['--map-root-user', '--mount', 'sh', '-c', script],
      options,
    ).done
    assert.equal(status, 0, stderr)
    const stored = stdout.match(/(?<=^stored )with \d/gm) ?? []
    assert.equal(stderr.match(/The disk is full/g).length, 10 - stored.length)
    assert.ok(stored.length < 5)
    assert.deepEqual(stdout.match(/(?<=now +)(first|last|with \d)/g), [
      'last',
      ...stored.toReversed(),
      'first',
    ])
  },
)

test('with umask 022, nothing in the store can be read by others', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  project.write('a.png')
  const script = `umask 022; ${BIN} show a.png && ${BIN} context && ${BIN} git gc --quiet && ${BIN} stop`
  assert.equal(
    (await world.start('sh', ['-c', script], { cwd: project.path, env: { DAILIES_SESSION: 's' } }).done)
      .status,
    0,
  )
  const paths = ['', ...readdirSync(world.data, { recursive: true })]
  assert.deepEqual(
    paths.filter((path) => statSync(join(world.data, path)).mode & 0o077),
    [],
  )
})
