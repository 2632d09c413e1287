import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { exportSession } from '../../lib/sessions/atif/export.ts'
import { createNameRemover, userNamesIn } from '../../lib/sessions/atif/user-names.ts'
import { assertValid, editsIn, resultsOf } from './atif-rules.ts'
import {
  calls,
  nested,
  read,
  returns,
  runs,
  says,
  SESSION,
  sidechain,
  sourceOf,
  transcriptOf,
  user,
  varied,
} from './transcripts.ts'
import { fieldsOf } from '../parsers/arbitraries.ts'
import { seeded } from '../support/seeded.ts'

async function exported(records, subagents) {
  const { trajectory } = await exportSession({ source: sourceOf(records, subagents), id: 'unnamed' })
  const written = trajectory && JSON.parse(JSON.stringify(trajectory))
  if (written) assertValid(written)
  return written
}

test('a reply is one step, with its results, edits and tokens', async () => {
  const trajectory = await exported(varied().slice(0, 15))
  const [prompt, editing, delegating, background] = trajectory.steps
  assert.deepEqual(
    [trajectory.session_id, trajectory.agent],
    [SESSION, { name: 'claude-code', version: '2.1.42', model_name: 'opus' }],
  )
  assert.deepEqual([prompt.source, prompt.message, editing.reasoning_content], ['user', 'Fix the cape', 'Hm'])
  assert.deepEqual(editing.metrics, { prompt_tokens: 100, completion_tokens: 5, cached_tokens: 90 })
  assert.deepEqual(editsIn(trajectory)[0], {
    path: '/home/user/game/a',
    change: 'update',
    added: 1,
    removed: 1,
  })
  assert.deepEqual(resultsOf(delegating)[0].subagent_trajectory_ref, [{ trajectory_id: 'a1' }])
  assert.deepEqual(resultsOf(trajectory.subagent_trajectories[0].steps[0])[0].extra, {
    line: 7,
    outcome: 'failed',
    exit_code: 2,
  })
  assert.deepEqual(resultsOf(background)[0].extra.task, { outcome: 'ok' })
  assert.equal(trajectory.final_metrics.total_cost_usd, 0.5)
})

test('repeated ids, stray results and unrecorded subagents still give a valid trajectory', async () => {
  const { steps, subagent_trajectories } = await exported([
    runs('same', 'first'),
    returns('same', 'one'),
    runs('same', 'second', { timestamp: 'soon' }),
    returns('same', 'two', { agentId: 'never recorded' }),
    returns('same', 'again'),
    returns('stray', 'lone \ud83d'),
  ])
  assert.deepEqual(
    steps.map((step) => [step.tool_calls?.[0].arguments.command, resultsOf(step)[0].content]),
    [
      ['first', 'one'],
      ['second', 'two'],
      [undefined, 'again'],
      [undefined, 'lone \ufffd'],
    ],
  )
  assert.equal(subagent_trajectories, undefined)
})

test('a subagent’s subagent lies inside it, and a subagent’s file exports by itself', async () => {
  const outer = [calls('inner', 'Agent', {}, sidechain('a1'))]
  const files = [
    { ...transcriptOf(outer), subagent: 'a1', callId: 'outer' },
    { ...transcriptOf([says('Deep', sidechain('a2'))]), subagent: 'a2', callId: 'inner' },
  ]
  const [child] = (await exported([calls('outer', 'Agent', {})], files)).subagent_trajectories
  assert.equal(child.subagent_trajectories[0].steps[0].message, 'Deep')
  assert.deepEqual(resultsOf(child.steps[0])[0].subagent_trajectory_ref, [{ trajectory_id: 'a2' }])
  assert.equal((await exported(outer)).trajectory_id, 'a1')
})

test('no secret, secret file, image or user name is exported', async () => {
  const [key, pixels] = [`ghp_${'aB3dE6gH9'.repeat(4)}`, 'iVBORw0KGgo'.repeat(20)]
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: pixels } }
  const text = JSON.stringify(
    await exported([
      user([{ type: 'text', text: `Use ${key}` }, image], { cwd: '/Users/the.owner/game' }),
      calls('r', 'Read', { file_path: '/Users/the.owner/game/.env' }),
      returns('r', 'COLOUR=heliotrope'),
      calls('s', 'Screenshot', { '/Users/the.owner/a': `data:image/png;base64,${pixels}` }),
      returns('s', [image, { type: 'text', text: 'in projects/-Users-the-owner-game/x' }]),
      nested('s', 'a1', says(`${key} /Users/the.owner`)),
    ]),
  )
  for (const gone of [key, 'heliotrope', 'iVBOR', 'owner']) assert.ok(!text.includes(gone), gone)
  assert.match(text, /projects\/-Users-user-game\/x/)
})

test('user names go from every spelling of a path, and ordinary text stays', () => {
  const remove = createNameRemover(new Set(userNamesIn('/home/dev /Users/dev.two-b')), '/data/people/own')
  const changed = [
    'cd /home/NAME/game && ls /Users/NAME.',
    'file:///Users/NAME/a "/mnt/c/Users/NAME" PATH=/bin:/var/home/NAME/bin',
    String.raw`C:\Users\NAME\a C:\\Users\\NAME\\a c:/Users/NAME/a line\n/home/NAME/a`,
    '\u001b[31m/home/NAME/a cc -I/home/NAME/a <cwd>/home/NAME</cwd> >/home/NAME/log --- a/home/NAME/x',
    '/tmp/claude-501/-Users-NAME-game--worktrees/tasks projects/C--Users-NAME-game',
  ]
  for (const text of changed)
    assert.equal(remove(text.replaceAll('NAME', 'stranger')), text.replaceAll('NAME', 'user'))
  assert.equal(
    remove(
      String.raw`-Users-dev-two-b-game -home-dev ~dev/a /backup/home/dev/a /data/people/own/a -data-people-own-a %2Fhome%2Fdev%2Fa C:\Users\Dev Two\a /home/開発/a`,
    ),
    String.raw`-Users-user-game -home-user ~user/a /backup/home/user/a /data/people/user/a -data-people-user-a %2Fhome%2Fuser%2Fa C:\Users\user\a /home/user/a`,
  )
  const ordinary =
    'src/home/index.ts ./home/page @/home/view https://example.com/home/feed /dev/null npm run dev --home-dir my-home-page-title /home/$USER'
  assert.equal(remove(ordinary), ordinary)
})

test('the owner’s name goes from other folders too, unless it is a common one', async () => {
  const said = async (owner, text) =>
    (await exported([user(text, { cwd: `/home/${owner}/game` })])).steps[0].message
  assert.equal(
    await said('max', '/srv/trees/max/fix /-home-max-trees-max-fix --max-count lib/max.ts max(1, 2)'),
    '/srv/trees/user/fix /-home-user-trees-user-fix --max-count lib/max.ts max(1, 2)',
  )
  assert.equal(await said('dev', '/home/dev/a 2>/dev/null'), '/home/user/a 2>/dev/null')
})

test('a very long name, or very many, still go', async () => {
  const paths = ['x'.repeat(100_000), ...Array.from({ length: 5000 }, (_, n) => `x${n}`)].map(
    (name) => `/home/${name}`,
  )
  const { steps } = await exported([user(paths.join(' '))])
  assert.deepEqual(new Set(steps[0].message.split(' ')), new Set(['/home/user']))
})

test('an input nested beyond reason is cut, and the rest is exported', async () => {
  const deep = JSON.stringify(calls('a', 'Tool', { value: 'HERE' })).replace(
    '"HERE"',
    '['.repeat(20_000) + ']'.repeat(20_000),
  )
  assert.equal((await exported([deep, says('After')])).steps.at(-1).message, 'After')
})

test('no damage to a transcript makes reading throw, or an export invalid', async () => {
  const whole = JSON.stringify(varied())
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(
      undefined,
      '',
      -1,
      2 ** 60,
      'a1',
      't',
      'user',
      'assistant',
      '__proto__',
      '\ud800',
      { toString: 1 },
      [null],
    ),
  )
  const [place, few] = [fc.nat(), (each) => fc.array(each, { maxLength: 30, size: 'max' })]
  const property = fc.asyncProperty(
    few(fc.tuple(place, odd)),
    few(fc.tuple(place, place, fc.nat(9))),
    async (changes, moves) => {
      const records = JSON.parse(whole)
      const fields = records.flatMap((record) => [...fieldsOf(record)])
      for (const [at, value] of changes) {
        const [holder, key] = fields[at % fields.length]
        holder[key] = value
      }
      const lines = records.map((record) => JSON.stringify(record))
      for (const [from, to, how] of moves) {
        const [a, b] = [from % lines.length, to % lines.length]
        if (how === 0) lines[a] = lines[a].slice(0, to % 300)
        else if (how === 1) lines[a] += lines[b]
        else if (how < 5) [lines[a], lines[b]] = [lines[b], lines[a]]
      }
      const subagents = [{ ...transcriptOf(lines.splice(0, moves.length % 6)), subagent: 'a1', callId: 't' }]
      const { events } = await read(sourceOf(lines, subagents))
      assert.ok(events.every(({ line }) => line >= 1 && line <= lines.length))
      await exported(lines, subagents)
    },
  )
  await fc.assert(property, seeded(6, 200))
})
