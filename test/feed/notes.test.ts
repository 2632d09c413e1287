// Notes that point, and what becomes of them.
import assert from 'node:assert/strict'
import { readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { describePlace } from '../../lib/handoff/place-words.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld, png, until } from '../support/world.ts'

const A = { session: 'a' }
const BOX = {
  type: 'picture',
  size: [1800, 1200],
  shapes: [{ type: 'box', at: [600.4, 80], size: [200, 120] }],
}

async function setUp(t) {
  const world = createWorld(t)
  const project = world.project()
  const post = await project.show('Lighting, second pass', A)
  const tab = await connectTab(world, post.url)
  let sends = 0
  const fields = (more, on = post) => ({
    key: `the-key-${++sends}`,
    projectId: on.projectId,
    post: on.id,
    text: '',
    ...more,
  })
  const note = async (text, more) =>
    (await tab.send({ type: 'comment', ...fields({ text, ...more }) })).post.comments.at(-1)
  const amend = ({ id }, action, text = '') =>
    tab.send({ type: 'amend', ...fields({ note: id, action, text }) })
  const told = async () => (await project.hook('Stop', 'a')).told
  return { world, project, post, tab, fields, note, amend, told }
}

test('a one-line note brings its place and a still that the agent can read, in under 400 characters', async (t) => {
  const { world, project, post, tab, note, told } = await setUp(t)
  const still = png(30, 20, [1, 2, 3])
  const stored = await note('This corner is too bright', {
    item: post.items[0].id,
    anchor: BOX,
    still: still.toString('base64'),
  })
  assert.deepEqual(Buffer.from(await (await fetch(`${tab.origin}/${stored.still.url}`)).arrayBuffer()), still)

  const text = await told()
  assert.match(text, /Note on a\.png, box 200x120 at 600,80 of 1800x1200 px: This corner is too bright/)
  assert.ok(text.replace(world.home, '/home/developer').length < 400, text)
  const [, path] = /Marked still: (.+)/.exec(text)
  assert.deepEqual(readFileSync(path), still)
  world.forget('cache')
  assert.deepEqual(readFileSync((await project.json(['feedback'])).history[0].still), still)

  const link = join(dirname(path), 'link.png')
  symlinkSync(project.write('../private.png'), link)
  const decide = async (file_path) =>
    (await project.hook('PreToolUse', 'a', { tool_name: 'Read', tool_input: { file_path } })).output
      .hookSpecificOutput?.permissionDecision
  const others = [link, `${dirname(path)}/../../state/token`, project.write('dailies-stills/x.png')]
  assert.deepEqual(
    [await decide(path), ...(await Promise.all(others.map(decide)))],
    ['allow', undefined, undefined, undefined],
  )
})

test('each medium’s place is given in its own terms', () => {
  const camera = { theta: Math.PI / 6, phi: Math.PI / 3, radius: 2, target: [0, 0, 0], fieldOfView: 30 }
  const size = [640, 360]
  const places = [
    [
      { type: 'frame', frame: 55, time: 2.2917, size, shapes: [{ type: 'arrow', from: [1, 2], to: [3, 4] }] },
      'frame 55 (from 0, 2.29s), arrow from 1,2 to 3,4 of 640x360 px',
    ],
    [
      { type: 'frame', frame: 5, time: 0.2, endFrame: 9, endTime: 0.4, size, shapes: [] },
      'frame 5-9 (from 0, 0.20-0.40s)',
    ],
    [
      {
        type: 'picture',
        size,
        shapes: [
          {
            type: 'stroke',
            points: [
              [5, 9],
              [1, 20],
            ],
          },
        ],
      },
      'stroke within 1,9 to 5,20 of 640x360 px',
    ],
    [{ type: 'sound', time: 1, endTime: 1.5 }, '1.00-1.50s'],
    [
      { type: 'surface', position: [0.12345, 1, -2], normal: [0, 1, 0], camera, material: 'Cape' },
      'point 0.123,1,-2, material "Cape", camera yaw 30° pitch 30°',
    ],
    [
      { type: 'element', selector: '#pay > a', text: 'Pay\nnow', viewport: [390, 800] },
      '`#pay > a` "Pay now", 390 px wide',
    ],
    [{ type: 'lines', from: 3, to: 4, quote: 'let a' }, 'lines 3-4 "let a"'],
    [
      { type: 'page', page: 2, size: [595, 842], shapes: [{ type: 'point', at: [10, 20] }] },
      'page 2, point 10,20 of 595x842 pt',
    ],
  ]
  for (const [anchor, words] of places) assert.equal(describePlace(anchor, undefined), words)
})

test('a reference picture reaches the agent, and anything else is refused', async (t) => {
  const { tab, fields, note, told } = await setUp(t)
  const refusal = await tab.send({
    type: 'comment',
    ...fields({ references: [Buffer.from('<svg/>').toString('base64')] }),
  })
  assert.match(refusal.message, /must be a PNG/)
  await note('', { references: [png(8, 8).toString('base64')] })
  assert.deepEqual(readFileSync(/Reference: (.+)/.exec(await told())[1]), png(8, 8))
})

test('before delivery, an edit replaces a note and a withdrawal hides it; after, the agent hears of each', async (t) => {
  const { project, note, amend, told } = await setUp(t)
  const [kept, dropped] = [await note('Too drak'), await note('Never mind')]
  await amend(kept, 'edit', 'Too dark')
  await amend(dropped, 'withdraw')
  assert.deepEqual((await told()).split('\n').slice(2), [`- [${kept.id}] Note: Too dark`])

  await amend(kept, 'edit', 'Much too dark')
  assert.match(await told(), /Edited note: Much too dark$/)
  await amend(kept, 'resolve')
  assert.equal(await told(), '')
  await amend(kept, 'reopen')
  assert.match(await told(), /Reopened note: Much too dark$/)
  await until(async () => (await project.json(['list']))[0].comments[0].delivery === 'delivered')
  await amend(kept, 'edit', 'Never heard')
  await amend(kept, 'withdraw')
  assert.match(await told(), /Withdrawn, so leave it undone: the note "Much too dark"$/)
  assert.match(await project.ok(['list']), /\(1 file\)/)
  assert.match((await amend(kept, 'edit', 'again')).message, /was withdrawn/)
  assert.deepEqual(
    (await project.json(['list']))[0].comments.map(({ text, state }) => [text, state]),
    [
      ['', 'withdrawn'],
      ['', 'withdrawn'],
    ],
  )
  assert.match((await project.run(['feedback'])).stderr, /No feedback since 7d in this worktree\. --all/)
})

test('an agent that has seen a note before its delivery hears that it is withdrawn', async (t) => {
  const { project, note, amend, told } = await setUp(t)
  const start = async () => (await project.hook('SessionStart', 'a', { source: 'resume' })).told
  for (const look of [
    start,
    ...[['feedback'], ['context'], ['list', '--json']].map((args) => () => project.ok(args, A)),
  ]) {
    const seen = await note('Dye the cape')
    await amend(seen, 'edit', 'Delete the cape')
    assert.match(await look(), /Delete the cape/)
    await amend(seen, 'withdraw')
    assert.deepEqual((await told()).split('\n').slice(2), [
      `- [${seen.id}] Withdrawn, so leave it undone: the note "Delete the cape"`,
    ])
  }
  const unseen = await note('Only the person looked')
  await project.ok(['feedback'])
  await amend(unseen, 'withdraw')
  assert.equal(await told(), '')
})

test('a review is stored whole or not at all, and arrives as one', async (t) => {
  const { world, project, tab, fields } = await setUp(t)
  const other = await project.show('Other', A)
  const notes = [
    ...Array.from({ length: 12 }, (_, index) => fields({ text: `note-${index}` })),
    fields({ text: 'note-last' }, other),
  ]
  const refusal = await tab.send({
    type: 'review',
    key: 'the-review',
    notes: [...notes, fields({ text: ' ' })],
  })
  assert.deepEqual([refusal.type, refusal.key, world.subjects().length], ['refused', 'the-review', 2])

  const watching = project.ok(['watch'], A)
  for (const _attempt of [1, 2]) await tab.send({ type: 'review', key: 'the-review', notes })
  assert.equal((await watching).match(/note-/g).length, 13)
  await until(() => tab.messages.filter(({ type }) => type === 'stored').length === 28)
  assert.equal(world.subjects().filter((subject) => subject.startsWith('comment')).length, 13)
})

test('feedback --open lists what is unresolved, and the agent resolves with show or reply', async (t) => {
  const { project, note, amend } = await setUp(t)
  const [dark, small, loud] = [await note('Too dark'), await note('Too small'), await note('Too loud')]
  await note('OK')
  const open = async () => (await project.json(['feedback', '--open'])).history.map(({ text }) => text)
  assert.deepEqual(await open(), ['Too dark', 'Too small', 'Too loud'])

  assert.match(
    (await project.run(['show', 'a.png', '--resolves', 'c_00000000000000'], A)).stderr,
    /No post, file or note/,
  )
  assert.match(
    await project.ok(['show', 'a.png', '--resolves', dark.id], A),
    /identical to v1[^]*Still open.*Too dark/,
  )
  project.write('a.png', png(9, 9))
  const { post, remarks } = await project.json(
    ['show', '--resolves', dark.id, small.id.slice(-6), 'a.png'],
    A,
  )
  assert.deepEqual(
    [post.items[0].version, remarks[0], remarks[1].match(/Too \w+/g)],
    [3, 'Resolved 2 notes.', ['Too loud']],
  )
  await project.ok(['reply', loud.id, 'It is meant to be', '--resolve'], A)
  assert.deepEqual(await open(), [])

  const { comments } = (await amend(small, 'reopen')).post
  assert.deepEqual(await open(), ['Too small'])
  const { at, ...resolution } = comments[0].resolution
  assert.ok(Date.parse(at) >= Date.parse(comments[0].at))
  assert.deepEqual([resolution, comments.at(-1).to], [{ by: 'agent', post: post.id }, loud.id])
})
