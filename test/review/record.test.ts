import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import * as v from 'valibot'
import { describeEvaluation, evaluate } from '../../lib/review/record/evaluation.ts'
import { journalsOf, runFolder } from '../../lib/stages/journal.ts'
import { assertValid, resultsOf } from '../sessions/atif-rules.ts'
import { enterWorld, installAgent, verbatim, withAgent } from '../support/agents.ts'
import { shell } from '../support/codex.ts'
import { createWorld, until } from '../support/world.ts'
import { beginRecording, findingOn, readingOf } from './recording.ts'

const TOKEN = ['ghp', 'a1B2c3D4e5'.repeat(4).slice(0, 36)].join('_')
const ENV_VALUE = ['plum', 'Q7x9', 'fig'].join('-')
const Said = v.object({ said: v.string() })
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

// A process keeps the first store that it opens, so these tests share one.
const world = createWorld({ after })
enterWorld(world)

test('runs are listed across projects, filtered, labelled and removed', async () => {
  const [game, site] = [world.project('game'), world.project('site')]
  const findings = [findingOn('a.go', 'The \u001b[31mcape clips')]
  const record = async (project, facts, options) => {
    const run = beginRecording(project, options)
    const again = () => run.play(async (review) => review.note(facts))
    await again()
    assert.deepEqual(run.said, [])
    return { ...run, again }
  }
  const path = join(world.home, 'run.json')
  await record(game, { reading: readingOf(findings) }, { archive: false, trajectory: path })
  assertValid(readJson(path))
  await assert.rejects(
    record(game, {}, { trajectory: game.write('notes.txt', 'Mine') }),
    /not an earlier export/,
  )
  await record(game, {})
  assert.match((await game.run(['review', 'runs'])).stderr, /No review has been archived/)

  const taken = await record(game, { reading: readingOf(findings), accepted: ['a.go'] })
  const refused = await record(site, { reading: readingOf(findings, 1), accepted: [] })
  const clean = await record(site, { reading: readingOf([]) })
  const ids = async (...flags) => (await game.json(['review runs', ...flags])).map(({ id }) => id)
  for (const [flags, runs] of [
    ['--since=1h', [clean, refused, taken]],
    ['--project=site --limit=1', [clean]],
    ['--outcome=rejected --max-cost=0', [refused]],
    ['--outcome=none', [clean]],
    ['--max-grounding=50%', [refused]],
    ['--min-grounding=0.6', [taken]],
    ['--min-cost=0.01', []],
    ['--backend=codex', []],
    ['--limit=0', []],
  ])
    assert.deepEqual(
      await ids(...flags.split(' ')),
      runs.map(({ id }) => id),
      flags,
    )
  for (const words of [
    '--min-grounding=80',
    '--backend=gpt',
    '--max-cost=free',
    'zzzz',
    `${taken.id} --limit=1`,
  ]) {
    const { status, stderr } = await game.run(['review', 'runs', ...words.split(' ')])
    assert.ok(status > 0 && /It takes|No archived run|goes with a list/.test(stderr), stderr)
  }
  assert.ok(!(await game.ok(['review', 'runs', taken.id])).includes('\u001b'))

  assert.match(
    await game.ok(['sessions', 'clips']),
    new RegExp(`^review-${taken.id} .*Review of main against trunk.*accepted`),
  )
  await game.ok(['label', taken.id, '--rejected'])
  await taken.again()
  world.forget('cache')
  assert.deepEqual(await ids('--outcome=rejected'), [taken.id, refused.id])

  const words = 'The hem of the cape passes through the floor'
  const post = await game.show(words)
  const quoting = await record(site, { reading: readingOf([findingOn('a.go', 'Hem', words)]) })
  await game.ok(['remove', post.id, '--yes'])
  assert.deepEqual(await ids(), [taken.id, clean.id, refused.id], `${quoting.id} quoted the post`)
  await game.ok(['remove', '--session', `review-${taken.id}`, '--yes'])
  assert.deepEqual(await ids(), [clean.id, refused.id])
  await game.ok(['remove', '--project', 'site', '--yes'])
  assert.doesNotMatch(
    world.storeGit('cat-file', '--batch-all-objects', '--batch'),
    /cape clips|through the floor/,
  )
})

for (const backend of ['claude', 'codex']) {
  test(
    `a run of ${backend} is partial when interrupted, whole after a resume, and holds no secret`,
    withAgent[backend],
    async () => {
      const project = world.project(backend)
      project.write('.env', `DB_PASSWORD=${ENV_VALUE}\nCOLOUR=vermilion\n`)
      project.write('a.go', `package cape // ${ENV_VALUE}\n`)
      const reading = (file) =>
        verbatim(
          backend === 'claude'
            ? { tool: 'Read', input: { file_path: join(project.path, file) } }
            : shell(`cat ${file}`),
        )
      const [interrupt, prompts, refusals] = [new AbortController(), [], []]
      const turns = [reading('a.go'), reading('.env')]
      await installAgent(project, backend, (news, { all }) => {
        if (/Review (?:go|css)/.test(news)) prompts.push(news)
        if (news.includes('denied')) refusals.push(news)
        if (!all.includes('Review css')) return turns.shift() ?? { said: 'go is fine' }
        return interrupt.signal.aborted ? { said: 'css is fine' } : new Promise(() => {})
      })
      const path = join(world.home, `${backend}.json`)
      const run = beginRecording(project, { backend, trajectory: path })
      const findings = [
        findingOn('a.go', 'The cape clips', `It logs ${TOKEN}.`),
        findingOn('b.css', 'Too dark'),
      ]
      const job = async (review) => {
        const patch = `diff --git a/a.go b/a.go\n+package cape // ${ENV_VALUE}\n`
        review.note({
          change: {
            files: [{ path: 'a.go', patch }],
            commits: [],
            unread: [{ path: 'c.png', reason: 'binary' }],
          },
        })
        const [go, css] = ['go', 'css'].map((name) =>
          review.stage(`review ${name}`, (step) =>
            step.ask({
              phase: 'review',
              prompt: `Review ${name} ${TOKEN} ${ENV_VALUE}`,
              schema: Said,
              access: 'read',
            }),
          ),
        )
        await Promise.all([go, until(() => prompts.some((prompt) => prompt.includes('Review css')))])
        interrupt.abort()
        await css
        review.note({ reading: readingOf(findings, 2), accepted: ['a.go'] })
        return review.evaluation()
      }

      await assert.rejects(run.play(job, interrupt.signal), { code: 'agent-aborted' })
      const partial = readJson(path)
      assertValid(partial)
      assert.deepEqual(
        [partial, ...partial.subagent_trajectories]
          .map(({ extra }) => `${extra.name} ${extra.partial}`)
          .toSorted(),
        ['review css true', 'review go false', 'undefined true'],
      )
      const charged = journalsOf('review')[0].stages.find(({ name }) => name === 'review css').dollars
      assert.ok(charged > 0 && charged < 0.01, `the interrupted call was charged ${charged}`)
      assert.match(await project.ok(['review', 'runs']), /interrupted/)

      const evaluation = await run.play(job)
      const whole = await project.json(['sessions export', run.id])
      assertValid(whole)
      assert.deepEqual(whole, readJson(path))
      assert.deepEqual(
        [whole.extra.partial, whole.extra.label, whole.subagent_trajectories.length],
        [false, 'mixed', 3],
      )
      assert.equal(whole.final_metrics.total_prompt_tokens, evaluation.tokens.input)
      const go = whole.subagent_trajectories.find(({ extra }) => extra.name === 'review go')
      const [source, secretFile] = go.steps.flatMap(resultsOf)
      assert.match(source.content, /package cape \/\/ \[REDACTED\]/)
      // Codex reports no step for a command that its sandbox refuses.
      if (backend === 'claude') assert.match(secretFile.content, /secret file/)
      else assert.match(refusals.join(), /\.env: Permission denied/)
      assert.match(JSON.stringify(go.steps.slice(1)), /go is fine/)
      assert.ok(go.final_metrics.total_completion_tokens > 0 && go.final_metrics.total_cost_usd > 0)
      assert.equal(evaluation.isEstimate, true)

      const calls = join(runFolder(run.id), 'calls')
      const logs = readdirSync(calls).map((name) => readFileSync(join(calls, name), 'utf8'))
      const everything = [...prompts, ...logs, world.storeGit('log', '--all', '-p')].join('\n')
      assert.match(everything, /The cape clips/)
      for (const secret of [TOKEN, ENV_VALUE, 'vermilion']) assert.ok(!everything.includes(secret), secret)
      assert.match(
        await project.ok(['review', 'runs', run.id.slice(0, 4)]),
        /50% \(2 of 4 proposed findings\)\n.*66% \(2 of 3 changed files\)\n.*50% \(1 of 2 findings\)[^]*a\.go:1 {2}The cape clips \(high, chosen\)[^]*\+package cape/,
      )
      assert.deepEqual(run.said, [])
    },
  )
}

test('a finding that comes back counts once, and a rate without a base is none', () => {
  const cost = { dollars: 0.5, isEstimate: false, tokens: { input: 9, cached: 0, output: 1 } }
  const reading = readingOf([findingOn('a.go', 'One'), findingOn('b.go', 'Two')])
  const { findings, accepted } = evaluate(
    [
      { reading, accepted: ['a.go'] },
      { reading, accepted: ['a.go'] },
    ],
    cost,
  )
  assert.deepEqual([findings, accepted], [2, { part: 1, whole: 2, rate: 0.5 }])
  assert.equal(describeEvaluation(evaluate([{}], cost)).match(/ none \(/g).length, 3)
})
