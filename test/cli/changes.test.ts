import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { encodeRecord } from '../../lib/store/encode-record.ts'
import { commitRaw, idAt } from '../support/records.ts'
import { createWorld, png, until } from '../support/world.ts'

const paths = (changes) => changes.map(({ path }) => path)

async function editedProject(t) {
  const project = createWorld(t).project()
  project.write('src/a.txt', 'one\ntwo\nthree\n')
  await project.record('SessionStart', 'first-session', { source: 'startup' })
  await project.edit('first-session', 'src/a.txt', 'one\nTWO\nthree\n')
  await project.edit('other-session', 'b.txt', 'new\n')
  await project.edit('first-session', 'src/a.txt', 'one\nTWO\n3\n')
  return project
}

test('changes lists, filters and compares edits', async (t) => {
  const project = await editedProject(t)
  const side = project.worktree('side')
  await side.edit('side-session', 'c.txt', 'c\n')
  const list = async (...args) => paths(await project.json(['changes', ...args]))
  const [newest, added, oldest] = await project.json(['changes'])

  await t.test('this worktree comes first, and the filters narrow it', async () => {
    assert.deepEqual(await list(), ['src/a.txt', 'b.txt', 'src/a.txt'])
    assert.deepEqual(await list('--all', '-2'), ['c.txt', 'src/a.txt'])
    assert.deepEqual(await list('--session', 'othe'), ['b.txt'])
    assert.deepEqual(await list('--session', 'side'), ['c.txt'])
    assert.deepEqual(await list('--since', added.time), ['src/a.txt', 'b.txt'])
    assert.deepEqual(await list('--', 'src'), ['src/a.txt', 'src/a.txt'])
    assert.deepEqual([added.action, added.file], ['added', join(project.path, 'b.txt')])
  })

  await t.test('the end of an id gives that edit’s diff', async () => {
    assert.match(
      await project.ok(['changes', oldest.id.slice(-6)]),
      /^f_\w{6} \S+ \S+ M src\/a.txt \+1 -1 \(Write, session first-session\)\n--- a\/src\/a.txt\n\+\+\+ b\/src\/a.txt\n@@ -1,3 \+1,3 @@\n one\n-two\n\+TWO\n three\n\n$/,
    )
    assert.ok((await project.ok(['changes', added.id, '--color'])).includes('\u001b[32m+new\u001b[m'))
  })

  await t.test('a file’s edits add up to one diff', async () => {
    const [whole, other] = await project.json(['changes', '--by-file', '-p'])
    assert.equal(whole.patch, '@@ -1,3 +1,3 @@\n one\n-two\n-three\n+TWO\n+3')
    assert.deepEqual([whole.edits, other.edits], [[newest.id, oldest.id], [added.id]])
    assert.deepEqual(await project.json(['changes', oldest.id, '--by-file']), [whole])
  })

  await t.test('quickfix has each file once, at its last change', async () => {
    assert.equal(
      await project.ok(['changes', '--quickfix']),
      `${project.path}/src/a.txt:3:1: +2 -2 (2 edits)\n${project.path}/b.txt:1:1: +1 -0 (Write, session other-session)\n`,
    )
  })

  await t.test('marks and clears change the queue of this worktree alone', async () => {
    await project.ok(['changes', '--mark-seen', '--', 'src'])
    assert.deepEqual(await list('--unseen'), ['b.txt'])
    await project.ok(['changes', '--mark-unseen', newest.id])
    assert.deepEqual(await list('--unseen'), ['src/a.txt', 'b.txt'])
    assert.deepEqual(await project.json(['changes', '--clear', added.id]), { ids: [added.id, oldest.id] })
    assert.deepEqual(await list(), ['src/a.txt'])
    assert.match(await project.ok(['changes', '--clear']), /^Cleared 1 edit\./)
    assert.deepEqual([await list(), await list('--all')], [[], ['c.txt']])
    assert.equal((await list('--cleared')).length, 3)
  })
})

test('--follow starts with what is there, and tells of each edit, mark and clear', async (t) => {
  const project = await editedProject(t)
  const following = project.start(['changes', '--follow', '--json'])
  const inWords = project.start(['changes', '-f', '-n', '1'])
  const events = () =>
    following.output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
  const counts = (edits, unseen) =>
    until(() => events().at(-1)?.edits === edits && events().at(-1).unseen === unseen)
  const ofType = (wanted) => events().filter(({ type }) => type === wanted)
  await counts(3, 3)
  await until(() => inWords.output.stdout)
  assert.deepEqual(events().at(-1), { type: 'counts', edits: 3, files: 2, unseen: 3 })

  await Promise.all(['w', 'x', 'y'].map((name) => project.edit(`session-${name}`, name, `${name}\n`)))
  await counts(6, 6)
  const told = ofType('edit').map(({ edit }) => edit)
  assert.deepEqual(paths(told.slice(0, 3)), ['src/a.txt', 'b.txt', 'src/a.txt'])
  assert.deepEqual(paths(told.slice(3)).toSorted(), ['w', 'x', 'y'])
  await until(() => inWords.output.stdout.split('\n').length === 5)

  await project.ok(['changes', '--mark-seen', told[0].id])
  await counts(6, 5)
  assert.deepEqual(ofType('seen'), [{ type: 'seen', ids: [told[0].id], seen: true }])
  await project.ok(['changes', '--clear'])
  await counts(0, 0)
  assert.deepEqual(new Set(ofType('clear')[0].ids), new Set(told.map(({ id }) => id)))
  await until(() => inWords.output.stdout.endsWith('6 edits left the queue.\n'))
})

test('names and contents stay text, and what is not text is described', async (t) => {
  const project = createWorld(t).project()
  project.write('gone.txt', 'bye\n')
  await project.record('SessionStart', 's', { source: 'startup' })
  await project.edit('s', 'two\nlines\u001b[2J.txt', '\u001b]0;title\u0007\n')
  project.write('a.png', png(8, 4))
  await project.shell('s', 'rm gone.txt')

  const text = await project.ok(['changes', '-p'])
  assert.ok(!text.includes('\u001b'))
  assert.match(text, /A two\\u000alines\\u001b\[2J.txt /)
  assert.match(text, /A a.png image \(outside the edit tools.*\nA picture, which the page shows: 8×4 /)
  assert.match(text, /D gone.txt \+0 -1 .*\n--- a\/gone.txt\n\+\+\+ \/dev\/null\n/)
  assert.equal((await project.ok(['changes', '--quickfix'])).trim().split('\n').length, 2)
})

test('a change that a diff cannot show is said in words', async (t) => {
  const project = createWorld(t).project()
  const setting = (start) => `API_KEY = "${start}${'x9Qz'.repeat(4)}"\n`
  project.write('conf.py', setting('a'))
  project.write('crlf.txt', 'a\r\n'.repeat(3000))
  await project.record('SessionStart', 's', { source: 'startup' })
  await project.edit('s', 'conf.py', setting('b'))
  await project.edit('s', 'crlf.txt', 'a\n'.repeat(3000))
  await project.edit('s', 'empty', '')
  const text = await project.ok(['changes', '-p'])
  assert.match(
    text,
    /M conf.py redacted .*\nThe change is in text that is not kept, such as a redacted secret/,
  )
  assert.match(text, /M crlf.txt .*\nOnly line endings changed\.\n\n/)
  assert.match(text, /A empty \+0 -0 .*\nAn empty file/)
})

test('an empty queue says where the edits are, when there are some', async (t) => {
  const project = createWorld(t).project()
  const hint = async (...args) => (await project.run(['changes', ...args])).stderr
  await project.edit('s', 'a.txt', 'a\n')
  await project.shell('s', 'git checkout -qb fix')
  assert.equal(
    await hint(),
    'No edits here, but other branches or worktrees have some: main. --all lists them.\n',
  )
  assert.equal(await hint('--', 'other.txt'), 'No edits.\n')
  await project.ok(['changes', '--all', '--clear'])
  assert.equal(await hint(), 'No edits.\n')
  assert.equal(await hint('--all'), 'No edits. --cleared lists those that were cleared.\n')
})

test('changes says what is wrong with a line, and an empty queue is no error', async (t) => {
  const project = createWorld(t).project()
  assert.deepEqual(await project.json(['changes']), [])
  for (const [args, cause] of [
    [['abcdef'], /No edit has the id "abcdef"/],
    [['a', 'b'], /Put -- before paths/],
    [['--session', 'nobody'], /No session "nobody"/],
    [['--since', 'soon'], /is not a time/],
    [['--follow', '--quickfix'], /--follow or --quickfix, not both/],
    [['--clear', '--', 'src'], /--clear or paths, not both/],
  ]) {
    const { status, stdout, stderr } = await project.run(['changes', ...args])
    assert.deepEqual([status, stdout], [1, ''])
    assert.match(stderr, cause)
  }
})

test('the hook approves a list of changes, and no form that prints files or changes the queue', async (t) => {
  const project = createWorld(t).project()
  const decision = async (words) => {
    const fields = { tool_name: 'Bash', tool_input: { command: `dailies changes ${words}` } }
    return (await project.hook('PreToolUse', 's', fields)).output.hookSpecificOutput?.permissionDecision
  }
  assert.equal(await decision('--by-file --json -- src'), 'allow')
  for (const words of ['-p', '-fp', 'abcdef', '--clear', '--mark-seen', '--mark-unseen'])
    assert.equal(await decision(words), undefined, words)
})

test('an untrusted author’s edit is marked for the person, opens no file, and is kept from an agent', async (t) => {
  const project = createWorld(t).project()
  await project.edit('s', 'a.txt', 'mine\n')
  const id = idAt('f', Date.now())
  const envelope = {
    format: 1,
    id,
    kind: 'edit',
    time: new Date().toISOString(),
    by: 'agent',
    clock: 0,
    text: '',
  }
  const who = { author: 'stranger', machine: 'other', writer: 'other', session: 's' }
  const what = { project: 'game', lane: 'main', path: '../.profile', via: 'tool', form: 'large', after: {} }
  const { project: projectId } = await project.json(['status'])
  commitRaw(
    project.world,
    projectId,
    id,
    encodeRecord({ ...envelope, ...who, ...what }),
    'other',
    'refs/peer-sessions/origin',
  )

  assert.match(await project.ok(['changes']), /^f_abcdef \[untrusted: stranger\]/)
  assert.equal((await project.json(['changes']))[0].file, undefined)
  assert.deepEqual(paths(await project.json(['changes'], { session: 's' })), ['a.txt'])
  assert.match((await project.run(['changes', id], { session: 's' })).stderr, /No edit has the id/)
})
