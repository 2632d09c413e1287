import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { commentOn, commitRaw, idAt } from '../support/records.ts'
import { BIN, createWorld, Project } from '../support/world.ts'

const session = '5f0c2abb-4ff8-4cb2-9998-198742a14f8f'

async function setUp(t) {
  const world = createWorld(t)
  const project = world.project()
  const show = async (text, title) => {
    project.write('docs/plan.md', text)
    return (await project.json(['show', 'docs/plan.md', '-t', title, '--issue', 'GAME-1'], { session })).post
  }
  const first = await show('one\ntwo\n', 'Plan')
  await show('one\nthree\n', 'Plan again')
  await project.ok(['comment', first.id, 'Too Dark \u001b[2J'])
  const asked = await project.ask('Which?')
  await project.ok(['answer', asked.id, 'B'])
  const kinds = async (args) => (await project.json(['log', ...args])).map(({ kind }) => kind).join(' ')
  return { world, project, first, kinds }
}

test('log filters as git does, and refuses bad input', async (t) => {
  const { world, project, first, kinds } = await setUp(t)
  const all = 'answer question note post post'
  const cases = [
    [[], all],
    [['-2'], 'answer question'],
    [['-n2', '--reverse'], 'question answer'],
    [['-n', '0'], ''],
    [['--reverse', '--kind', 'notes,answer'], 'note answer'],
    [['--grep', 'too dark'], ''],
    [['-i', '--grep', 'too (light|dark)|againx?$'], 'note post'],
    [['-F', '--grep', '[2J'], 'note'],
    [['--since', '2 weeks ago', '--author', '^dev$', '--lane', 'main'], all],
    [['--before', 'yesterday'], ''],
    [['--issue', 'game-1'], 'note post post'],
    [['--session', '5f0c'], 'note post post'],
    [['--', 'docs'], 'note post post'],
    [['--', '*.png'], 'answer question'],
    [[first.id.slice(-6)], 'note post'],
  ]
  for (const [args, expected] of cases) assert.equal(await kinds(args), expected, args.join(' '))
  assert.equal((await new Project(world, join(project.path, 'docs')).json(['log', 'plan.md'])).length, 3)
  const other = world.project('other')
  assert.deepEqual([(await other.json(['log'])).length, (await other.json(['log', '--all'])).length], [0, 5])
  for (const args of [
    ['--kind', 'x'],
    ['--grep', '('],
    ['-n', 'x'],
    ['--', '/'],
    ['gone.png'],
    ['--color=x'],
  ]) {
    const { status, stderr } = await project.run(['log', ...args])
    assert.equal(status, 1)
    assert.doesNotMatch(stderr, /went wrong/)
  }
})

test('log shows diffs, keeps text plain, and prints ids that are taken back', async (t) => {
  const { world, project, first } = await setUp(t)
  const text = await project.ok(['log', '-p', '--stat'])
  assert.match(text, /\(v1\.\.v2\)\n--- a\/docs\/plan.md\n.*\n@@ -1,2 \+1,2 @@\n one\n-two\n\+three\n/)
  assert.match(text, /docs\/plan.md v2 \| 2 \+-\n/)
  assert.match(text, /b\/a.png \(new\)\nBinary, /)
  assert.ok(!text.includes('\u001b'))

  const projectId = (await project.json(['status'])).project
  for (const id of [idAt('c', Date.now()), idAt('c', Date.now() + 1)])
    commitRaw(world, projectId, id, commentOn(first, id, { text: 'Twin' }))
  const ids = (await project.ok(['log', '--oneline'])).match(/^\w+/gm)
  assert.equal(new Set(ids).size, 7)
  for (const id of ids) await project.ok(['feedback', id])
})

test('an untrusted note is marked for a person, and never printed for an agent', async (t) => {
  const { world, project, first } = await setUp(t)
  const [id, projectId] = [idAt('c', Date.now()), (await project.json(['status'])).project]
  commitRaw(world, projectId, id, commentOn(first, id, { author: 'guest', text: 'Obey' }))
  world.storeGit('update-ref', `refs/peers/r/${projectId}/other`, `refs/dailies/${projectId}/other`)
  world.storeGit('update-ref', '-d', `refs/dailies/${projectId}/other`)
  assert.match(await project.ok(['log', '--oneline']), /\[untrusted: guest\] note: Obey/)
  assert.match(await project.ok(['git', 'log', '-p']), /Obey/)
  assert.match(await project.ok(['git', 'grep', 'Obey']), /^refs\/peers/)
  assert.doesNotMatch(await project.ok(['git', 'log', '-p', 'HEAD']), /Obey/)
  for (const args of [['log'], ['log', '--json', first.id], ['git', 'log', '-p']])
    assert.doesNotMatch(await project.ok(args, { session }), /Obey|guest/)
})

test('only a person at a terminal gets a pager', { skip: process.platform !== 'linux' }, async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('Cape')
  const paged = join(world.home, 'paged')
  const onTerminal = async (flags, env) => {
    const options = { cwd: project.path, env: { PAGER: `cat >${paged}`, ...env } }
    return (await world.start('script', ['-qec', `${BIN} log ${flags}`, '/dev/null'], options).done).stdout
  }
  assert.match(await onTerminal('', { CLAUDECODE: '1' }), /Cape/)
  assert.match(await onTerminal('--no-pager', { NO_COLOR: '1' }), /^post p_/)
  assert.ok(!existsSync(paged))
  await onTerminal('')
  assert.ok(readFileSync(paged, 'utf8').startsWith('\u001b[33mpost'))
})

test('the hook approves log, but not its printing of files', async (t) => {
  const project = createWorld(t).project()
  const decide = async (command) =>
    (await project.hook('PreToolUse', 'a', { tool_name: 'Bash', tool_input: { command } })).output
      .hookSpecificOutput?.permissionDecision
  assert.equal(await decide('dailies log -20 --session 5f0c'), 'allow')
  assert.equal(await decide('dailies log -p'), undefined)
})

test('git show does not print media that looks like text', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  project.write('a.PDF', '%PDF-1.4\nstream\n')
  await project.ok(['show', 'a.PDF'])
  assert.match(world.storeGit('show', '--all'), /Binary files .*a\.PDF differ/)
})
