// Narration by code, and the grounding that every line must pass.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { isOrder } from '../../lib/reel/script/verbs.ts'
import { faultsInScript } from '../../lib/reel/gate.ts'
import { evidenceFor } from '../../lib/reel/ground/evidence.ts'
import { ground } from '../../lib/reel/ground/ground.ts'
import { objectionTo } from '../../lib/reel/ground/support.ts'
import { faultsInSubtitles } from '../../lib/reel/review.ts'
import { linesFor } from '../../lib/reel/script/lines.ts'
import { storyboardOf, writeScript } from '../../lib/reel/script/script.ts'
import { isLeftOut } from '../../lib/reel/told.ts'

const story = (kind, title, more) => ({ kind, title, source: kind, key: kind, at: 0, covers: [], ...more })
const entry = story('entry', 'Dash rework', {
  summary:
    'Cut the dash cooldown from 900 ms to 400 ms. The camera no longer jitters on slopes. Mara retimed 12 frames in 3 clips. All tests pass. We might add an air dash later.',
  decided: 'Keep the blue trail instead of sparks.',
  names: [],
})
const decision = story('decision', 'Which lighting suits the cave: warm or cool?', {
  options: [
    { label: 'Warm', picked: true },
    { label: 'Cool', picked: false },
  ],
  comment: 'The torches read better.',
})
const task = story('task', 'Add retries to the uploader in src/net/upload.ts:40, and delete the old queue', {
  report:
    'Done. Added **exponential backoff** to `uploadChunk()` for failed requests. I did not touch the queue.',
  files: [{ path: 'src/net/upload.ts', added: 31, removed: 4 }],
  verified: ['lint'],
})
const landed = story('landed', '', {
  since: 0,
  changes: [
    { title: 'fix(save): handle a full disk (#41)', commit: 'a1b2c3d' },
    { title: 'GAME-7: Speed up loadLevel by caching tiles, see 9fceb02d0', commit: '9fceb02' },
  ],
})
const claim = story('claim', 'All tests pass.', {
  checks: ['tests'],
  run: { command: 'npm test', output: '# fail 2' },
})

const FABRICATED = [
  [entry, 'The dash cooldown was cut to 200 ms.'],
  [entry, 'The dash cooldown was cut from 400 ms to 900 ms.'],
  [entry, 'Mara retimed three frames in twelve clips.'],
  [entry, 'Jonas retimed 12 frames.'],
  [entry, 'The camera jitters on slopes.'],
  [entry, 'The dash cooldown was not cut.'],
  [entry, 'All tests pass.'],
  [entry, 'We added an air dash.'],
  [entry, 'Mara cut the camera.'],
  [entry, 'The decision was to keep sparks instead of the blue trail.'],
  [entry, 'Players love the dash rework.'],
  [decision, 'The pick was cool.'],
  [decision, 'The note said “the torches look fantastic”.'],
  [task, 'The agent deleted the old queue.'],
  [task, 'It touched the queue.'],
  [task, 'The record confirms that the tests passed.'],
  [task, 'It added four lines and removed 31 lines.'],
  [landed, 'Five changes landed.'],
  [landed, 'One change fixes a security hole.'],
  [claim, 'The recorded run had not failed.'],
]
const GENUINE = [
  [entry, 'The dash cooldown was cut from 900 ms to 400 ms.'],
  [entry, 'The dash rework has landed.'],
  [entry, 'Mara retimed twelve frames.'],
  [entry, 'The camera doesn’t jitter on slopes.'],
  [entry, 'We might add an air dash.'],
  [entry, 'The decision was to keep the blue trail.'],
  [entry, 'The cooldown is cut, and the camera no longer jitters.'],
  [decision, 'The question was which lighting suits the cave.'],
  [decision, 'Warm was chosen.'],
  [decision, 'There were two options.'],
  [decision, 'The note said “the torches read better”.'],
  [task, 'The agent was asked to add retries to the uploader.'],
  [task, 'It added exponential backoff for failed requests.'],
  [task, 'It did not touch the queue.'],
  [task, 'Lint passes.'],
  [task, 'It changed one file.'],
  [landed, 'Two changes landed.'],
  [landed, 'Caching tiles speeds up load level.'],
  [claim, 'The agent said: “All tests pass.”'],
  [claim, 'But the run failed.'],
]

const isCut = ([about, line]) => objectionTo(line, [evidenceFor(about)]) !== undefined
const linesOf = (cases) => cases.map(([, line]) => line)

test('twenty fabricated lines are cut, and twenty genuine ones stay', () => {
  assert.deepEqual(linesOf(FABRICATED.filter((one) => !isCut(one))), [])
  assert.deepEqual(linesOf(GENUINE.filter(isCut)), [])
})

test('a prompt that is only conversation is not read aloud', () => {
  const told = (title, more) =>
    linesFor({ ...task, title, report: 'Overview - what it does\nI can go on.', verified: [], ...more }).join(
      ' ',
    )
  assert.equal(told('hm, I think 2 is right. Can you fix that?'), 'The agent changed one file.')
  assert.equal(
    told('more comments...thoughts?', { commit: 'fix: retry a failed upload' }),
    'The agent’s commit retries a failed upload.',
  )
  assert.match(told('ok, can we also cache the tiles?'), /^The agent was asked to cache the tiles\./)
  assert.match(
    told('Implement the following plan:\n\n# Tile Cache Implementation'),
    /^The task: tile cache\./,
  )
})

test('code writes sentences that can be said, and that their evidence supports', () => {
  const stories = [landed, entry, task, decision, claim]
  assert.deepEqual(
    stories.flatMap((one) => linesFor(one)),
    [
      'Two changes landed.',
      'One handles a full disk.',
      'Another speeds up load level by caching tiles.',
      'Dash rework.',
      'It cuts the dash cooldown from 900 ms to 400 ms.',
      'The decision: keep the blue trail instead of sparks.',
      'The agent was asked to add retries to the uploader, and delete the old queue.',
      'It reports that it added exponential backoff to upload chunk for failed requests.',
      'The record confirms that lint passed.',
      'The question was: which lighting suits the cave: warm or cool?',
      'The pick was warm.',
      'It came with a note: the torches read better.',
      'The agent said: “All tests pass.”',
      'But the recorded run had failed.',
    ],
  )
  for (const turn of [0, 1, 2])
    assert.deepEqual(
      linesOf(stories.flatMap((one) => linesFor(one, turn).map((line) => [one, line])).filter(isCut)),
      [],
    )
})

const verdicts = { verified: 2, contradicted: 1, stale: 0, unverifiable: 0 }
const scriptOf = (...stories) =>
  writeScript(
    stories,
    { project: 'game', stories, counts: [{ value: 2, label: 'commit' }] },
    { contradicted: [], verdicts },
  )

test('text on screen is grounded too, and the gate refuses a script that was not', async () => {
  const script = await scriptOf({ ...entry, title: 'All tests pass' }, task, claim)
  const [, , forTask, forClaim] = script.scenes
  forTask.written = {
    heading: 'A flawless uploader',
    lines: [{ text: 'It changed one file.', evidence: ['other'] }],
  }
  forClaim.scene.output = '# fail 200'
  assert.match(faultsInScript(script, []).join(), /fails grounding in 4 places/)

  const grounded = ground(script)
  assert.deepEqual(
    grounded.cuts.map(({ text }) => text),
    ['All tests pass', 'A flawless uploader', 'It changed one file.', '# fail 200'],
  )
  assert.doesNotMatch(JSON.stringify(storyboardOf(grounded)), /tests pass|flawless|fail 200/)
  assert.equal(grounded.scenes[2].scene.lines.length, 3)
  assert.deepEqual(faultsInScript(grounded, []), [])
})

test('the gate knows a secret that narration has respelled, or that only a .env file names', async () => {
  const value = ['tangerine', '93', 'walrus'].join('')
  const script = await scriptOf({ ...task, report: `Set password=${value} for staging.` })
  script.scenes[1].scene.lines = [{ text: `It set the staging password, ${value}.`, evidence: [] }]
  assert.match(faultsInScript(script, []).join(), /^A scene shows or says .* --without task,/)
  assert.match(faultsInScript(await scriptOf(decision), ['torches read']).join(), /secret/)
})

test('subtitles that overlap, or miss their scene, are a fault', () => {
  const storyboard = { scenes: [{ lines: [1] }, { lines: [1] }] }
  const film = {
    seconds: 8,
    scenes: [
      { start: 0, end: 4 },
      { start: 4, end: 8 },
    ],
  }
  const faults = (...cues) =>
    faultsInSubtitles(
      cues.map(([a, b]) => `00:00:0${a},000 --> 00:00:0${b},000`).join('\n'),
      storyboard,
      film,
    ).join()
  assert.equal(faults([0, 3], [4, 8]), '')
  assert.match(faults([0, 5], [4, 8]), /Subtitle 2 overlaps/)
  assert.match(faults([0, 1], [2, 3]), /scene 2/)
})

test('--without takes an id in each form in which it is printed', () => {
  const id = 'p_mye0vm5q8dbf14'
  for (const typed of [id, 'p_mye0', '8dbf14', 'p_8dbf14']) assert.ok(isLeftOut(id, [typed]), typed)
  for (const typed of ['c_8dbf14', 'p_8dbf15']) assert.ok(!isLeftOut(id, [typed]), typed)
})

test('words that may begin with a noun are not taken for an order', () => {
  const nouns = [
    'Build times dropped by half.',
    'Load time fell to 0.9 s',
    'Update checks run daily',
    'Support page',
  ]
  const orders = ['Build the docs', 'Add retries', 'Speed up the search']
  assert.deepEqual([...nouns, ...orders].filter(isOrder), orders)
})
