import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { useDataHome } from '../../lib/config/paths.ts'
import { createPost } from '../../lib/feed/create-post.ts'
import { placeOf } from '../../lib/project/place.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld, png } from '../support/world.ts'

function setUp(t) {
  const world = createWorld(t)
  const project = world.project('game', { branch: 'game-12-cape' })
  let renders = 0
  const show = async (path, ...flags) => {
    project.write(path, png(++renders, 4))
    const { post, url } = await project.json(['show', path, ...flags])
    return { ...post.items[0], post, url }
  }
  return { world, project, show }
}

test('the same path in the same issue or branch is the next version', async (t) => {
  const { world, project, show } = setUp(t)
  const numbers = async (...paths) => {
    const versions = []
    for (const path of paths) versions.push((await show(path)).version)
    return versions
  }
  const outside = join(world.env.TMPDIR, 'shot.png')
  assert.deepEqual(
    await numbers('out/a.png', './out/../out/a.png', 'a.png', outside, outside),
    [1, 2, 1, 1, 2],
  )
  project.git('checkout', '-q', '-b', 'dev/GAME-12')
  assert.deepEqual(await numbers('out/a.png'), [3])
  project.git('checkout', '-q', 'main')
  assert.deepEqual(await numbers('out/a.png', 'out/a.png'), [1, 2])
  assert.match(await project.ok(['show', 'out/a.png']), /a\.png v3 [^]*a\.png is identical to v2/)
})

test('a page whose style sheet changed is not identical', async (t) => {
  const { project } = setUp(t)
  project.write('page.html', '<link rel="stylesheet" href="a.css">')
  const unchanged = []
  for (const css of ['p {}', 'b {}', 'b {}']) {
    project.write('a.css', css)
    unchanged.push((await project.json(['show', 'page.html'])).post.items[0].unchanged)
  }
  assert.deepEqual(unchanged, [undefined, undefined, true])
})

test('--revises joins another path to a series, with its open notes, and --from records a source', async (t) => {
  const { world, project, show } = setUp(t)
  const sketch = await show('sketch.png')
  const first = await show('cape.png', '--from', sketch.id)
  assert.deepEqual(first.post.from, [{ post: sketch.post.id, item: sketch.id }])
  await project.ok(['comment', first.post.id, 'Too dark'])
  const later = [
    await show('final.png', '--revises', first.post.id),
    await show('final.png'),
    await show('cape.png'),
  ]
  assert.deepEqual(
    later.map(({ version }) => version),
    [2, 3, 4],
  )

  const tab = await connectTab(world, first.url)
  const { versions, notes } = await tab.data(`series/${first.post.projectId}/${first.series}`)
  assert.deepEqual(
    versions.map(({ item }) => item),
    [first, ...later].map(({ id }) => id),
  )
  assert.deepEqual(
    notes.map(({ text, state, post }) => [text, state, post]),
    [['Too dark', 'open', first.post.id]],
  )
  assert.equal((await tab.data(`post/${later[1].post.id}`)).items[0].version.number, 3)

  const refusals = [
    [['--revises', 'cape.png'], /not a path/],
    [['--revises', first.id, '--revises', sketch.id], /more often/],
    [['--from', 'i_00000000000000'], /No post/],
  ]
  for (const [flags, cause] of refusals)
    assert.match((await project.run(['show', 'cape.png', ...flags])).stderr, cause)
})

test('an open note names its version, and follows its file to another branch', async (t) => {
  const { project, show } = setUp(t)
  const first = await show('a.png')
  await project.ok(['comment', first.post.id, 'Too dark'])
  assert.match(await project.ok(['feedback', '--open']), /Note: Too dark/)
  await project.ok(['comment', (await show('other.png')).post.id, 'Elsewhere'])
  project.git('checkout', '-q', '-b', 'game-12-hem')
  await project.ok(['comment', (await show('a.png')).post.id, 'Too light'])
  const open = await project.ok(['feedback', '--open'])
  assert.match(open, /a\.png v2: Too light[^]*a\.png v1 \(the newest is v2\): Too dark/)
  assert.doesNotMatch(open, /Elsewhere/)
  assert.match(await project.ok(['feedback', '--lane', 'game-12-cape']), /Elsewhere/)
})

test('posts, versions and open notes stay with a branch that is renamed, until its old name is taken', async (t) => {
  const { world, project, show } = setUp(t)
  project.git('checkout', '-q', '-b', 'cape')
  await project.ok(['comment', (await show('a.png', '--title', 'First')).post.id, 'Too dark'])
  await show('b.png')
  project.git('branch', '-m', 'cape/red')
  project.git('branch', '-m', 'game-7-cape')
  for (const args of [['feedback'], ['feedback', '--open'], ['show', 'a.png']])
    assert.match(await project.ok(args), /Too dark/, args.join(' '))
  assert.match(await project.ok(['list']), /First/)
  project.git('branch', '-c', 'copy')
  project.git('checkout', '-q', 'copy')
  assert.deepEqual(await project.json(['list']), [])
  project.git('checkout', '-q', 'game-7-cape')
  project.git('branch', '-m', 'cloak')
  project.git('branch', 'cape')
  assert.deepEqual([(await show('a.png')).version, (await show('b.png')).version], [3, 1])
  assert.doesNotMatch(await project.ok(['list']), /First/)

  const linked = world.project('other').worktree('side')
  await linked.show('Before it had an issue')
  linked.git('branch', '-m', 'game-9-hat')
  assert.equal((await linked.show('After')).items[0].version, 2)
})

test('an open note is named for the next thirty versions, and after that only listed', async (t) => {
  const { world, project, show } = setUp(t)
  await project.ok(['comment', (await show('a.png')).post.id, 'Too dark'])
  useDataHome(world.data)
  const draft = { tags: [], files: [join(project.path, 'a.png')], questions: [] }
  for (let version = 2; version <= 30; version++) await createPost(draft, placeOf(project.path))
  assert.match(await project.ok(['show', 'a.png']), /v31[^]*Still open.*Too dark/)
  assert.doesNotMatch(await project.ok(['show', 'a.png']), /Still open/)
  assert.match(await project.ok(['feedback', '--open']), /Too dark/)
})

test('--resolves counts only open notes that something new addresses', async (t) => {
  const { project, show } = setUp(t)
  for (const name of ['a.png', 'b.png']) project.write(name, png(9, 9))
  const both = ['show', 'a.png', 'b.png']
  const { post } = await project.json(both)
  const noteSaying = async (text: string): Promise<string> =>
    /c_\w+/.exec(await project.ok(['comment', post.id, text]))?.[0] ?? ''
  const [note, ok] = [await noteSaying('Both too dark'), await noteSaying('OK')]
  const same = await project.ok([...both, '--resolves', note])
  assert.doesNotMatch(same, /Resolved/)
  assert.match(same, new RegExp(`Still open on earlier versions: ${note} "Both too dark"\\.`))
  assert.match(await project.ok(['feedback', '--open']), /whole post with a\.png v1 \(the newest is v2\)/)

  project.write('b.png', png(8, 8))
  const changed = await project.ok([...both, '--resolves', note, '--resolves', ok])
  assert.match(changed, new RegExp(`Resolved 1 note\\.\\s+Not open, so nothing to resolve: ${ok}`))
  await show('c.png')
  assert.doesNotMatch(await project.ok(['show', 'c.png', '--resolves', note]), /Resolved/)
  assert.match(await project.ok(['reply', ok, 'Thanks', '--resolve']), /nothing was resolved/)
  for (const more of [[], ['--resolves', note]])
    assert.match((await project.run([...both, '--resolves', '', ...more])).stderr, /--resolves needs/)
})

test('a post cannot hold two versions of one file', async (t) => {
  const { project, show } = setUp(t)
  const { id } = await show('a.png')
  for (const name of ['x.png', 'y.png', 'before/a.png', 'after/a.png']) project.write(name, png(9, 9))
  const twice = await project.run(['show', 'x.png', 'y.png', '--revises', id, '--revises', id])
  assert.match(twice.stderr, /x\.png and y\.png would be versions of the same file/)
  assert.equal((await show('x.png', '--revises', id)).version, 2)
  assert.match((await project.run(['show', 'a.png', 'x.png'])).stderr, /a\.png and x\.png would be/)
  await project.ok(['show', 'before/a.png', 'after/a.png', 'y.png'])
})
