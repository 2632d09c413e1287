// How a note gets to its session: once, and only when it was really written out.
import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createWorld, until } from '../support/world.ts'

const A = { session: 'a' }

async function setUp(t) {
  const world = createWorld(t)
  const project = world.project()
  await project.hook('SessionStart', 'a')
  const waiters = join(world.data, 'state/waiters')
  const waiting = async (args, options = A) => {
    const command = project.start(args, options)
    await until(
      () =>
        existsSync(waiters) && readdirSync(waiters).some((name) => name.startsWith(`${command.child.pid}-`)),
    )
    return command
  }
  const told = async (hook, options) => (await project.hook(hook, 'a', {}, options)).told
  return { world, project, waiting, told }
}

test('wait prints its post’s earlier note with the answer, and leaves other posts’ notes pending', async (t) => {
  const { project, waiting, told } = await setUp(t)
  const [p, q] = [await project.show('P', A), await project.ask('Q?', A)]
  await project.ok(['comment', p.id, 'about P'])
  await project.ok(['comment', q.id, 'about Q'])
  const wait = await waiting(['wait', q.id])
  await project.ok(['answer', q.id, 'B'])
  assert.deepEqual((await wait.done).stdout.match(/(Note|Answer)\b.*/g), [
    'Note on the whole post with a.png v2: about Q',
    'Answer: B (b.png)',
  ])
  assert.deepEqual((await told('Stop')).match(/(Note|Answer)\b.*/g), [
    'Note on a.png v1 (the newest is v2): about P',
  ])
})

test('wait holds a sheet’s answers until the last, and hooks leave them to it', async (t) => {
  const { project, waiting, told } = await setUp(t)
  project.write(
    'sheet.yaml',
    'questions:\n- {text: One, options: [x, y]}\n- {id: size, text: Two, multi: true, options: [x, y]}',
  )
  const wait = await waiting(['ask', '--file', 'sheet.yaml', '--wait', '--json'])
  const [{ id }] = await project.json(['list'])
  await project.ok(['answer', id, 'A'])
  await project.ok(['answer', id, 'B', '--question', '1', '--note', 'changed my mind'])
  assert.deepEqual([await told('UserPromptSubmit'), await told('Stop')], ['', ''])
  await project.ok(['answer', id, 'a,b'])
  const { answers, earlierAnswers } = JSON.parse((await wait.done).stdout)
  assert.deepEqual(
    earlierAnswers.map(({ keys }) => keys),
    [['A']],
  )
  assert.deepEqual(
    [answers.q1.choices, answers.q1.text, answers.size.keys],
    [['o2'], 'changed my mind', ['A', 'B']],
  )
  assert.equal(await told('UserPromptSubmit'), '')
})

test('a new note ends a wait, which says what is still open', async (t) => {
  const { project, waiting } = await setUp(t)
  const post = await project.ask('Which?', A)
  const wait = await waiting(['wait', post.id])
  await project.ok(['comment', `${post.id}:2`, 'Neither'])
  assert.match((await wait.done).stdout, /Note on b\.png: Neither\nStill open: q1/)
})

test('a time-out exits 0, as one JSON document when asked, with the notes that came before', async (t) => {
  const { project, told } = await setUp(t)
  const post = await project.ask('Which?', A)
  assert.equal((await project.json(['watch', '--timeout', '0.1s'], A)).timedOut, true)
  await project.ok(['comment', post.id, 'early'])
  assert.match(
    await project.ok(['wait', post.id, '--timeout', '0.1s'], A),
    /Note: early\nTimed out\. Still open: q1/,
  )
  assert.equal(await told('UserPromptSubmit'), '')
})

test('wait prints every version of an answer', async (t) => {
  const { project } = await setUp(t)
  const post = await project.ask('Which?', A)
  await project.ok(['answer', post.id, 'A', '--note', 'warmer'])
  await project.ok(['answer', post.id, 'B'])
  assert.match(
    await project.ok(['wait', post.id], A),
    /since changed\] Answer: A \(a\.png\)\. Note: warmer\n- \[\w+\] Answer: B/,
  )
})

test('a person’s wait in a terminal takes nothing from the next agent', async (t) => {
  const { project } = await setUp(t)
  const post = await project.ask('Which?', A)
  await project.hook('SessionEnd', 'a')
  await project.ok(['answer', post.id, 'A'])
  assert.match(await project.ok(['wait', post.id]), /Answer: A/)
  assert.match((await project.hook('SessionStart', 'b')).told, /Answer: A/)
})

test('a note that is too long for a hook is cut, with the way to the rest', async (t) => {
  const { project, told } = await setUp(t)
  const post = await project.show('Cape', A)
  await project.ok(['comment', post.id, `${'x'.repeat(12_000)} END`])
  const text = await told('Stop')
  assert.ok(text.length <= 10_000)
  assert.match(text, new RegExp(`dailies feedback ${post.id}[^]*Cut short`))
  assert.match(await project.ok(['feedback', post.id]), /x END/)
})

test('when a waiting command is killed as feedback arrives, the wake delivers it', async (t) => {
  const { project, waiting } = await setUp(t)
  const post = await project.ask('Which?', A)
  const wait = await waiting(['wait', post.id])
  wait.child.kill('SIGSTOP')
  await project.ok(['answer', post.id, 'B'])
  const wake = project.hook('FileChanged', 'a')
  wait.child.kill('SIGKILL')
  assert.deepEqual([(await wake).status, /Answer: B/.test((await wake).told)], [2, true])
})

test('feedback that could not be written out stays pending', async (t) => {
  const { project, waiting, told } = await setUp(t)
  const post = await project.show('Cape', A)
  const watch = await waiting(['watch'])
  watch.child.stdout.destroy()
  await project.ok(['comment', post.id, 'Too dark'])
  assert.notEqual((await watch.done).status, 0)
  assert.match(await told('Stop'), /Too dark/)
})

test('a waiting command that outlives its session takes nothing', async (t) => {
  const { project, waiting } = await setUp(t)
  const post = await project.show('Cape', A)
  const watch = await waiting(['watch'])
  await project.hook('SessionEnd', 'a')
  await project.ok(['comment', post.id, 'Too dark'])
  assert.match((await watch.done).stderr, /session has ended/)
  assert.match((await project.hook('SessionStart', 'b')).told, /Too dark/)
})

test('five notes and every route at once: each note arrives once', async (t) => {
  const { project, told } = await setUp(t)
  const post = await project.show('Cape', A)
  const notes = [1, 2, 3, 4, 5].map((number) => `note-${number}`)
  await Promise.all(notes.map((note) => project.ok(['comment', post.id, note])))
  const hooks = [...notes.map(() => 'FileChanged'), 'Stop', 'UserPromptSubmit'].map((hook) => told(hook))
  const heard = await Promise.all([...hooks, project.ok(['watch', '--timeout', '0.2s'], A)])
  assert.deepEqual(
    heard
      .join()
      .match(/note-\d/g)
      .toSorted(),
    notes,
  )
})

test('in an unattended session a wake starts one turn and delivers nothing', async (t) => {
  const { project, told } = await setUp(t)
  await project.ok(['comment', (await project.show('Cape', A)).id, 'Too dark'])
  const unattended = { env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } }
  assert.match(await told('FileChanged', unattended), /There is feedback/)
  assert.equal(await told('FileChanged', unattended), '')
  assert.match(await told('Stop'), /Too dark/)
})

test('another session may read an answer with wait, but its owner still gets it', async (t) => {
  const { project, told } = await setUp(t)
  const post = await project.ask('Which?', A)
  await project.ok(['answer', post.id, 'A'])
  assert.match(await project.ok(['wait', post.id], { session: 'b' }), /Answer: A/)
  await project.ok(['feedback'], A)
  await project.ok(['context'], A)
  assert.match(await told('Stop'), /Answer: A/)
})

test('a second watch leaves at once', async (t) => {
  const { project, waiting } = await setUp(t)
  const post = await project.show('Cape', A)
  const first = await waiting(['watch', '--json'])
  assert.match(await project.ok(['watch'], A), /already running/)
  await project.ok(['comment', post.id, 'OK'])
  assert.deepEqual(
    JSON.parse((await first.done).stdout).feedback.map(({ type, text }) => [type, text]),
    [['comment', 'OK']],
  )
})

test('what does not fit in a hook’s 10,000 characters stays pending', async (t) => {
  const { project, told } = await setUp(t)
  const post = await project.show('Cape', A)
  for (const letter of 'xyz') await project.ok(['comment', post.id, letter.repeat(4000)])
  const first = await told('UserPromptSubmit')
  assert.ok(first.length <= 10_000)
  assert.match(first, /x{4000}[^]*y{4000}\n1 more note did not fit/)
  assert.match(await told('Stop'), /z{4000}/)
})

test('Stop reminds once for each open question that nothing waits for', async (t) => {
  const { project, waiting, told } = await setUp(t)
  await project.show('Needs no reply', A)
  const [open, awaited] = [await project.ask('Open?', A), await project.ask('Awaited?', A)]
  await waiting(['wait', awaited.id])
  assert.deepEqual((await told('Stop')).match(/p_\w+/g), [open.id])
  assert.equal(await told('Stop'), '')
  await project.ask('Quiet?', A)
  assert.equal(await told('Stop', { env: { DAILIES_AUTO_WATCH: '0' } }), '')
})
