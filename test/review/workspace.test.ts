import assert from 'node:assert/strict'
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readChange } from '../../lib/review/scope/change.ts'
import { resolveScope } from '../../lib/review/scope/scope.ts'
import { withWorkspace } from '../../lib/review/scope/workspace.ts'
import { commitAll, optionsFor, projectWith, world, writeAll } from '../support/review-scope.ts'
import { Project, ROOT, until } from '../support/world.ts'

const worktreesOf = (project) => project.git('worktree', 'list', '--porcelain').match(/^worktree /gm).length
const read = (folder, name) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined

function runOf(project, name, more) {
  const options = optionsFor(project, more)
  const args = [resolveScope(options), options, join(world.folder, 'runs', name)]
  return { args, options, within: (job) => withWorkspace(...args, async (workspace) => job(workspace)) }
}

test('a temporary worktree holds the uncommitted work and the copies, runs no hook, and comes back as it was left', async () => {
  const project = projectWith({
    '.gitignore': '.env\nforced\n',
    'a.js': 'one\n',
    'b.js': 'two\n',
    'c.js': 'three\n',
    'conf/kept': 'kept\n',
  })
  rmSync(join(project.path, 'b.js'))
  writeAll(project, {
    'a.js': 'mine\n',
    'b.js/in': 'new\n',
    '.env': 'A=1\n',
    'conf/local': 'local\n',
    'data/x': 'x\n',
  })
  project.git('add', '-f', project.write('forced', 'in spite\n'))
  for (const hook of ['post-checkout', 'reference-transaction', 'post-index-change'])
    chmodSync(project.write(`.git/hooks/${hook}`, `#!/bin/sh\ntouch "${world.home}/hook-ran"\n`), 0o755)
  const run = runOf(project, 'first', { worktree: true, copy: ['.env', 'conf', 'data'] })

  let left
  const failing = run.within((workspace) => {
    const { folder } = workspace
    assert.deepEqual(
      ['.env', 'conf/local', 'data/x'].map((name) => read(folder, name)),
      ['A=1\n', 'local\n', 'x\n'],
    )
    const { files, unread } = readChange(workspace, run.options)
    assert.deepEqual([files.map(({ path }) => path), unread], [['a.js', 'b.js', 'b.js/in', 'forced'], []])
    const tree = new Project(world, folder)
    writeAll(tree, { 'a.js': 'fixed\n', image: Buffer.from([0, 1]) })
    tree.git('-c', 'core.hooksPath=/dev/null', 'commit', '-qm', 'Fix', 'a.js')
    rmSync(join(folder, 'c.js'))
    mkdirSync(join(folder, 'locked/in'), { recursive: true })
    chmodSync(join(folder, 'locked'), 0o500)
    left = { folder, head: tree.git('rev-parse', 'HEAD'), change: readChange(workspace, run.options) }
    throw new Error('tests failed')
  })
  await assert.rejects(failing, /tests failed/)
  assert.deepEqual(
    [existsSync(left.folder), worktreesOf(project), read(project.path, 'a.js')],
    [false, 1, 'mine\n'],
  )

  project.git('prune', '--expire=now')
  project.write('a.js', 'later\n')
  await run.within((workspace) => {
    const head = new Project(world, workspace.folder).git('rev-parse', 'HEAD')
    assert.deepEqual({ folder: workspace.folder, head, change: readChange(workspace, run.options) }, left)
  })
  assert.ok(!existsSync(join(world.home, 'hook-ran')))
})

test('another branch gets none of the uncommitted work, and no copy goes through its links', async () => {
  const project = projectWith({ 'a.js': 'one\n' })
  const outside = join(world.home, 'outside')
  mkdirSync(outside)
  symlinkSync(outside, join(project.path, 'conf'))
  commitAll(project, 'Link', { 'own.txt': 'theirs\n' })
  const inPlace = runOf(project, 'in-place')
  assert.equal(await inPlace.within(({ folder }) => folder), project.path)

  project.git('checkout', '-q', 'main')
  await assert.rejects(inPlace.within(assert.fail), /began on work/)
  writeAll(project, { 'a.js': 'mine\n', 'conf/local': 'x\n', 'own.txt': 'mine\n' })
  await runOf(project, 'other', { branch: 'work', copy: ['conf/local', 'conf', 'own.txt'] }).within(
    ({ folder }) =>
      assert.deepEqual(
        [read(folder, 'a.js'), read(folder, 'own.txt'), readdirSync(outside)],
        ['one\n', 'theirs\n', []],
      ),
  )
  const [scope, options, runFolder] = runOf(project, 'pull-request', { branch: 'work' }).args
  await withWorkspace(scope, { ...options, branch: undefined }, runFolder, async ({ folder }) =>
    assert.equal(read(folder, 'a.js'), 'one\n'),
  )
})

test('after a kill, our worktree is saved and cleared at once, and no other', async (t) => {
  const project = projectWith({ 'a.js': 'one\n' })
  rmSync(project.worktree('on-an-unplugged-disk').path, { recursive: true })
  const killed = runOf(project, 'killed', { worktree: true })
  const script = `
    import { writeFileSync } from 'node:fs'
    import { withWorkspace } from './lib/review/scope/workspace.ts'
    await withWorkspace(...${JSON.stringify(killed.args)}, ({ folder }) => {
      writeFileSync(folder + '/a.js', 'fixed')
      console.log('ready')
      return new Promise(() => {})
    })`
  const { child, output, done } = world.start(
    process.execPath,
    ['--import=tsx', '--input-type=module', '-e', script],
    { cwd: ROOT },
  )
  t.after(() => child.kill('SIGKILL'))
  await until(() => output.stdout || child.exitCode !== null)
  const next = runOf(project, 'next')
  assert.equal(await next.within(() => worktreesOf(project)), 3, output.stderr)

  child.kill('SIGKILL')
  await done
  await until(() => worktreesOf(project) === 2)
  assert.equal(await killed.within(({ folder }) => read(folder, 'a.js')), 'fixed')

  await killed.within(() => rmSync(killed.args[2], { recursive: true }))
  assert.deepEqual(
    [worktreesOf(project), existsSync(killed.args[2])],
    [2, false],
    'an erased run stays erased',
  )
})
