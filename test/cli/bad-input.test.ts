import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { LIMITS } from '../../schemas/limits.ts'
import { createWorld } from '../support/world.ts'

async function assertRefusals(project, cases, options) {
  for (const [args, cause] of cases) {
    const { status, stdout, stderr } = await project.run(args, options)
    assert.deepEqual([status, stdout], [1, ''], args.join(' ').slice(0, 80))
    assert.match(stderr, /^dailies: .*\n$/)
    assert.match(stderr, cause)
  }
}

test('a bad post is refused by its cause, and nothing is stored', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  project.write('a.png')
  execFileSync('mkfifo', [join(project.path, 'pipe')])
  truncateSync(project.write('huge.mp4'), LIMITS.fileBytes + 1)
  const many = Array.from({ length: LIMITS.filesPerPost + 1 }, (_, index) => `${index}.png`)
  await assertRefusals(project, [
    [['show', 'a.png', 'missing.png', '--json'], /missing\.png: there is no such file/],
    [['show', 'a.png', 'pipe'], /pipe \(FIFO\)/],
    [['show', '/dev/zero'], /device/],
    [['show', 'huge.mp4'], /over the limit of 4096 MiB/],
    [['show', ...many], /Files in one post: 1001 is over the limit of 1000/],
    [['show', 'a.png', '--note', 'x'.repeat(LIMITS.textLength + 1)], /the note: 50001 is over the limit/],
    [['show', 'a.png', '--titel', 'x'], /no flag --titel/],
    [['show', 'a.png', '--title'], /--title needs a value/],
    [['show', 'a.png', '--title', '--json'], /--title needs a value/],
    [['show', '--title', 'x'], /file to show is missing/],
    [['ask', 'Which?'], /no options/],
    [['ask', 'a.png', 'a.png', 'a.png'], /question comes first/],
    [['ask', ' ', '-o', 'x'], /blank/],
    [['ask', 'Good?', 'a.png', '-o', 'No'], /--about/],
    [['ask', 'Good?', '-o', 'Yes', '--wait', '--timeout', 'soon'], /not a duration/],
    [['ask', '--file', 'pipe'], /pipe \(FIFO\)/],
    [['wait', 'p_mye0vm5q8dbf14'], /No post, file or note has the id/],
    [['get', '../../etc/passwd'], /No post, file or note has the id/],
    [['watch'], /needs a session/],
    [['list', '--limit', '1.5'], /whole number/],
    [['log', '--session', 'nobody'], /No session "nobody"/],
    [['export', ''], /folder is missing/],
    [['list', 'extra'], /did not expect "extra"/],
    [['feedback', '--since', 'soon'], /not a time/],
    [['hook', 'nonsense'], /no hook/],
    [['constructor'], /no command/],
    [['help', 'devlog', 'lst'], /Did you mean "devlog list"/],
    [['review', '-b', 'gpt'], /--backend is "gpt"\. It takes claude or codex/],
    [['sessions', '--project', 'nowhere'], /no project "nowhere"/],
  ])
  await assertRefusals(project, [[['show', 'a.png'], /absolute path/]], { env: { DAILIES_HOME: 'here' } })
  assert.ok(!existsSync(join(world.data, 'store.git')))
})

test('bad feedback is refused by its cause, and an agent cannot speak for the person', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const [{ id }, shown] = [await project.ask('Which?'), await project.show('Cape')]
  await assertRefusals(project, [
    [['answer', id, 'C'], /"C" is not an option\. Pick from A \(a\.png\), B \(b\.png\)/],
    [['answer', id, 'A', 'B'], /takes one option/],
    [['answer', id], /Pick an option, or answer in words/],
    [['answer', id, 'A', '-q', 'size'], /no question "size"/],
    [['answer', shown.id, 'A'], /asks nothing/],
    [['comment', id, '  '], /no text/],
    [['comment', `${id}:3`, 'x'], /has 2 files/],
    [['reply', id], /text is missing/],
    [['get', id], /POST:N/],
  ])
  await assertRefusals(project, [[['comment', id, '-'], /not text in UTF-8/]], {
    input: Buffer.from('Café', 'latin1'),
  })
  for (const env of [{ CLAUDECODE: '1' }, { CODEX_SESSION_ID: 'x' }, { DAILIES_SESSION: 'x' }]) {
    await assertRefusals(
      project,
      [
        [['answer', id, 'A'], /agent's shell/],
        [['comment', id, 'OK'], /agent's shell/],
      ],
      { env },
    )
  }
  assert.equal(world.subjects().length, 2)
})

test('a run that fails once it has begun still prints one JSON document', async (t) => {
  const world = createWorld(t)
  world.stub('claude', 'exit 1')
  const { status, stdout, stderr } = await world.project().run(['review', '--no-archive', '--json'])
  const { run, error } = JSON.parse(stdout)
  assert.equal(status, 1)
  assert.match(error.message, /nothing to review/)
  assert.ok(stderr.includes(`Run ${run}`))
})
