import assert from 'node:assert/strict'
import { test } from 'node:test'
import { AgentError } from '../../lib/agents/errors.ts'
import { writePlan } from '../../lib/review/read/plan.ts'
import { readWithReviewers } from '../../lib/review/read/reading.ts'
import { readChange } from '../../lib/review/scope/change.ts'
import { beginRun, holdRun } from '../../lib/stages/open-run.ts'
import { enterWorld } from '../support/agents.ts'
import { createWorld, until } from '../support/world.ts'
import { answerReading, jobOf } from './scripted.ts'

const FILES = {
  'total.ts': 'export const total = price - tax\nexport const due = total * 2\n',
  'total.py': 'total = price - tax\n',
  'total.go': 'var total = price - tax\n',
}
const TS_BUG = {
  file: 'total.ts',
  line: 1,
  quote: 'export const total = price - tax',
  title: 'Tax is taken off',
}
const QUIET = { working() {}, finished() {} }

/** A real repository and real stages. `read(reply)` is one process's go at the run, and gives the calls it made. */
function changeOf(t, files, chosen = {}) {
  const world = createWorld(t)
  enterWorld(world)
  const project = world.project('shop', { branch: 'totals' })
  const base = project.git('rev-parse', 'HEAD').trim()
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  project.git('add', '.')
  project.git('commit', '-q', '-m', 'Work out totals')
  const head = project.git('rev-parse', 'HEAD').trim()
  const workspace = { root: project.path, folder: project.path, baseName: 'main', base, head, copied: [] }
  const options = { target: project.path, ignorePaths: [], copy: [], ...chosen }
  const journal = beginRun('review', 'shop', {})
  const calls = []
  const read = (reply, round = 1) =>
    holdRun(journal, QUIET, async (run) => {
      calls.length = 0
      const ask = async (request) => {
        calls.push({ ...request, job: jobOf(request.prompt) })
        return reply(request.prompt)
      }
      const stage = (name, job) => run.stage(name, (step) => job({ ...step, ask }), { round })
      const review = { options, workspace, round, stage }
      const reading = await readWithReviewers(review, readChange(workspace, options))
      return options.plan ? { ...reading, plan: await writePlan(review, reading) } : reading
    })
  return { project, read, calls, jobs: () => calls.map(({ job }) => job).toSorted() }
}

test('reviewers and alternatives run at once, and findings are grounded and merged', async (t) => {
  const { project, read, calls, jobs } = changeOf(t, FILES, {
    plan: true,
    ignorePaths: ['AGENTS.md', 'bill.py'],
  })
  project.write('AGENTS.md', 'Money is in cents.')
  project.write('bill.py', 'from total import total\n')
  const script = {
    alternatives: ['Use the price list.'],
    findings: [
      TS_BUG,
      { file: 'total.ts', line: 2, quote: 'export const due = total * 2', title: 'Too little', by: ['go'] },
      { file: 'total.py', line: 1, quote: 'launch(rockets)' },
    ],
    groups: [['Tax is taken off', 'Too little']],
    later: [{ ...TS_BUG, line: 2 }],
  }
  const reading = await read(async (prompt) => {
    if (jobOf(prompt) !== 'intent') await until(() => calls.length >= 5)
    return answerReading(prompt, script)
  })
  const reviewers = ['review go', 'review python', 'review typescript']
  assert.deepEqual(jobs(), ['alternatives', 'intent', 'merge', 'plan', ...reviewers])
  assert.ok(calls.every(({ access, prompt }) => access !== 'edit' && prompt.startsWith('Job: ')))
  const { prompt } = calls.find(({ job }) => job === 'review python')
  assert.match(
    prompt,
    /Checklist: Python[^]*<(data-\w+)>\nFile: total\.py \(added\)\n +1 \+total = price - tax\n<\/\1>$/,
  )
  assert.match(prompt, /total\.py is imported by bill\.py[^]*From AGENTS\.md:\nMoney is in cents\.\n<\/data-/)
  assert.ok(prompt.includes(reading.intent) && !prompt.includes('Checklist: Go'))
  assert.deepEqual(
    [reading.proposed, reading.dropped, reading.read.length, reading.unread, reading.alternatives],
    [3, 1, 3, [], script.alternatives],
  )
  assert.deepEqual(
    reading.findings.map(({ title, reviewers }) => [title, reviewers]),
    [[TS_BUG.title, ['go', 'typescript']]],
  )
  assert.match(reading.plan, /^1\. /)

  project.write('total.ts', `import './tax.ts'\n${FILES['total.ts']}`)
  const [again] = (await read((prompt) => answerReading(prompt, script), 2)).findings
  assert.deepEqual([again.id, again.line], [reading.findings[0].id, 2])
  assert.deepEqual(jobs(), ['intent', 'plan', ...reviewers])
})

test('invalid output is tried again once, and a resume repeats only the reviewer that failed', async (t) => {
  const { read, calls, jobs } = changeOf(t, FILES)
  const timesAsked = (job) => jobs().filter((asked) => asked === job).length
  const failing = read(async (prompt) => {
    const job = jobOf(prompt)
    if (job === 'review go' || (job === 'review python' && timesAsked(job) === 1))
      throw new AgentError('agent-invalid-output', 'It said nothing.')
    if (job === 'review typescript') await until(() => timesAsked('review go') === 2)
    return answerReading(prompt, { findings: [TS_BUG] })
  })
  await assert.rejects(failing, { code: 'agent-invalid-output' })
  assert.deepEqual([timesAsked('review go'), timesAsked('review python')], [2, 2])
  assert.match(calls.at(-1).prompt, /An earlier try failed: It said nothing\./)

  const { findings } = await read((prompt) => answerReading(prompt))
  assert.deepEqual([jobs(), findings.map(({ title }) => title)], [['review go'], [TS_BUG.title]])
})

test('a shallow review is one call, with every stack’s checklist', async (t) => {
  const chosen = changeOf(t, FILES, { shallow: true })
  const { findings } = await chosen.read((prompt) => answerReading(prompt, { findings: [TS_BUG, TS_BUG] }))
  assert.deepEqual([chosen.jobs(), findings.length], [['review general'], 1])
  assert.equal(chosen.calls[0].prompt.match(/^Checklist: /gm).length, 3)
})

test('an installed skill is put in the prompt', async (t) => {
  const skilled = changeOf(t, FILES, { shallow: true, skill: 'money' })
  skilled.project.write('../.claude/skills/money/SKILL.md', 'Count in cents.')
  await skilled.read((prompt) => answerReading(prompt))
  assert.deepEqual(skilled.jobs(), ['review money'])
  assert.match(skilled.calls[0].prompt, /<skill>\nCount in cents\.\n<\/skill>/)
})

test('a large change is read six passes at a time, and what is past the last is named', async (t) => {
  const content = `${'total = total + 1; '.repeat(5)}\n`.repeat(600)
  const files = Object.fromEntries(Array.from({ length: 17 }, (_, n) => [`part${n + 10}.txt`, content]))
  const { read, calls } = changeOf(t, files, { skill: 'python' })
  let [running, most] = [0, 0]
  const reading = await read(async (prompt) => {
    if (jobOf(prompt) !== 'review python') return answerReading(prompt)
    most = Math.max(most, ++running)
    await until(() => most >= 6)
    running--
    return answerReading(prompt)
  })
  assert.deepEqual([most, calls.length, reading.read.length], [6, 18, 16])
  assert.deepEqual(reading.unread, [{ path: 'part26.txt', reason: 'the change is too large for 16 passes' }])
})
