import assert from 'node:assert/strict'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { isRunning } from '../support/processes.ts'
import { connectTab } from '../support/tab.ts'
import { BIN, createWorld, ROOT, until } from '../support/world.ts'

function recordingBrowser(world, afterwards = '') {
  const file = join(world.folder, 'opened')
  world.env.DAILIES_BROWSER = world.stub('browser', `echo "$$" >> ${file}; ${afterwards}`)
  return () => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n').map(Number) : [])
}

test('a tab hears of each post, also after git has packed the refs', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const tab = await connectTab(world, (await project.show('first')).url)
  const heard = (title) => until(() => tab.messages.some(({ post }) => post?.title === title))
  await world.project('new-project').show('second')
  await heard('second')
  world.storeGit('gc', '--quiet')
  await project.ask('third')
  await heard('third')
  const counts = ({ projects }) =>
    projects.map(({ label, posts, waiting }) => `${label} ${posts} ${waiting}`).join()
  await until(() =>
    tab.messages.some(({ overview }) => overview && counts(overview) === 'game 2 1,new-project 1 0'),
  )
})

test('pages of a feed join up without a gap or a repeat', async (t) => {
  const world = createWorld(t)
  const projects = [world.project('a'), world.project('b')]
  const posts = []
  for (let index = 0; index < 23; index++) posts.unshift(await projects[index % 2].show(`post ${index}`))
  const tab = await connectTab(world, posts[0].url)
  const first = await tab.data('feed/all/latest')
  const second = await tab.data(`feed/all/${first.next}`)
  assert.deepEqual(
    [...first.posts, ...second.posts].map(({ id }) => id),
    posts.map(({ id }) => id),
  )
  assert.equal(second.next, undefined)
})

test('context reports its own project’s selection or newest post', async (t) => {
  const world = createWorld(t)
  const [x, y] = [world.project('x'), world.project('y')]
  const [inY, chosen] = [await y.show('in y'), await x.ask('chosen in x')]
  await x.show('newest in x')
  const tab = await connectTab(world, inY.url)
  tab.socket.send(
    JSON.stringify({
      type: 'select',
      projectId: chosen.projectId,
      post: chosen.id,
      item: chosen.items[1].id,
    }),
  )
  await until(async () => (await x.json(['context'])).selected)
  assert.match(await x.ok(['context']), /^Selected.*chosen in x[^]*b\.png \(selected\)/)
  await x.ok(['stop'])
  const { post, selected } = await y.json(['context'])
  assert.deepEqual([post.id, selected, existsSync(post.items[0].path)], [inY.id, false, true])
})

test('the browser opens only when no tab is connected, and never twice', async (t) => {
  const world = createWorld(t)
  const openings = recordingBrowser(world)
  const project = world.project()
  project.write('a.png')
  const show = (...flags) => project.json(['show', 'a.png', ...flags])
  assert.equal((await show('--no-open')).opened, false)
  await project.ok(['stop'])
  const burst = await Promise.all([show(), show(), show(), show()])
  assert.equal(burst.filter(({ opened }) => opened).length, 1)
  assert.equal(new Set(burst.map(({ url }) => new URL(url).port)).size, 1)
  assert.equal((await show()).opened, false, 'the first tab is still on its way')

  const { url } = burst[0]
  await connectTab(world, url)
  assert.equal((await show()).viewers, 1)
  await world.killWatcher()
  assert.equal((await show()).opened, false, 'the tab will reconnect')
  const tab = await connectTab(world, url)
  assert.equal(openings().length, 1)

  tab.socket.close()
  await until(async () => (await world.status()).viewers === 0)
  await show()
  await until(() => openings().length === 2, 'an opening once the tab is really gone')
})

test('over SSH, with a browser command that never exits, show returns with the link and a hint', async (t) => {
  const world = createWorld(t, { SSH_CONNECTION: '192.0.2.1 50000 192.0.2.2 22' })
  const project = world.project()
  project.write('a.png')
  assert.match(
    await project.ok(['show', 'a.png']),
    /http:\/\/127\.0\.0\.1:(\d+)\/#post=[^]*No tab is open[^]*ssh -L \1:127\.0\.0\.1:\1/,
  )
  const openings = recordingBrowser(world, 'exec sleep 600')
  assert.match(await project.ok(['show', 'a.png']), /ssh -L/)
  const pid = await until(() => openings()[0])
  assert.ok(isRunning(pid))
  process.kill(pid)
})

test('the watcher leaves after the idle time, unless a tab is open or a live session awaits an answer', async (t) => {
  const world = createWorld(t, { DAILIES_IDLE_TIMEOUT: '1s' })
  const project = world.project()
  const staysFor = async (pid) => {
    await sleep(2500)
    return isRunning(pid)
  }
  const post = await project.ask('Which?', { session: 'a' })
  const { pid } = await world.status()
  assert.ok(world.processes().length > 0)
  assert.ok(await staysFor(pid), 'for the open question')
  const tab = await connectTab(world, post.url)
  world.storeGit('gc', '--quiet')
  await project.hook('SessionEnd', 'a')
  assert.ok(await staysFor(pid), 'for the tab')
  tab.socket.close()
  await until(() => !isRunning(pid))
  await until(() => world.processes().length === 0, 'no process of ours to be left')
})

test('a busy port is named, and the post is stored all the same', async (t) => {
  const world = createWorld(t)
  const squatter = createServer().listen(0, '127.0.0.1')
  await once(squatter, 'listening')
  t.after(() => squatter.close())
  const project = world.project()
  project.write('a.png')
  const { status, stdout, stderr } = await project.run(['show', 'a.png'], {
    env: { DAILIES_PORT: String(squatter.address().port) },
  })
  assert.equal(status, 0)
  assert.match(stderr, /stored, but cannot be shown yet\. Port \d+ is in use/)
  assert.doesNotMatch(stdout, /http/)
  assert.equal(world.subjects().length, 1)
})

test('serve runs in the foreground until stop', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const server = project.start(['serve', '--port', '0'])
  await connectTab(world, await until(() => /http\S+/.exec(server.output.stdout)?.[0]))
  assert.match((await project.run(['serve'])).stderr, /has a watcher already/)
  await project.ok(['stop'])
  assert.equal((await server.done).status, 0)
})

test('the watcher starts again after a rebuild, stays through an update, and leaves after an uninstall', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const versions = join(world.home, '.claude/plugins/cache/dailies/dailies')
  const program = project.write(join(versions, '1/dist/dailies.cjs'), readFileSync(BIN))
  for (const folder of ['program', 'viewer'])
    symlinkSync(join(ROOT, 'dist', folder), join(versions, '1/dist', folder))
  await world.start(process.execPath, [program, 'open'], { cwd: project.path }).done
  const first = await world.status()

  project.write(join(versions, '2/package.json'), '{}')
  project.write(join(versions, '1/.orphaned_at'), '')
  appendFileSync(program, '// Another build')
  await until(() => !isRunning(first.pid))
  const { pid } = await until(async () => {
    const status = await world.status()
    return status.pid && status
  })

  project.write(join(versions, '2/.orphaned_at'), '')
  await until(() => !isRunning(pid))
  await until(() => world.processes().length === 0, 'no other to be started')
})
