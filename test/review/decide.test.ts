import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { decide } from '../../lib/review/fix/decide.ts'
import { runTests } from '../../lib/review/fix/tests.ts'
import { readTyped } from '../../lib/review/fix/typed-answer.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { needs, onPath } from '../support/needs.ts'
import { ROOT, until } from '../support/world.ts'
import { edit, finding, numbered, projectWith, reviewOf, sharedWorld } from './fix-bench.ts'
import { answerInPage } from './fixing.ts'

const world = sharedWorld()
const findings = ['x', 'y', 'z'].map((id) => finding(id, 'a.py', { line: 6, endLine: 6, quote: 'a 6' }))
const links = ({ said }) => said.flatMap((line) => /http\S+/.exec(line) ?? [])
const linkOf = (review, position = 0) => until(() => links(review)[position])

test('a tick in the page decides, after the watcher has died', withBrowser, async () => {
  const secret = ['ghp', 'aB3dE6gH9'.repeat(4)].join('_')
  const project = projectWith(world, { 'a.py': numbered('a').replace('a 5', `token = "${secret}"`) })
  const review = reviewOf(project)
  const decision = decide(review, findings)
  await linkOf(review)
  await world.killWatcher()
  const page = await openTab(world, await linkOf(review, 1))
  const first = page.locator('.option').first()
  assert.equal(await first.locator('.meant').innerText(), 'a 6')
  assert.match(await first.innerText(), /High\sa\.py:6\s+a 3\s+a 4\s+token = "\[REDACTED\]"/)
  await answerInPage(page, ['<y>', 'Fix none', '<x>', '<z>'], 'Keep the names')
  assert.deepEqual(await decision, { accepted: ['x', 'z'], words: 'Keep the names' })
  await page.getByText('Delivered').waitFor()
})

test('after Ctrl-C, the answer waits for the resume and no agent is handed it', async () => {
  const project = projectWith(world, { 'a.py': numbered('a') })
  const [review, stopper] = [reviewOf(project), new AbortController()]
  const interrupted = decide({ ...review, signal: stopper.signal }, findings)
  await linkOf(review)
  stopper.abort()
  await assert.rejects(interrupted, { name: 'AbortError' })
  const [{ id }] = await project.json(['list'])
  await project.ok(['answer', id, 'B', '--note', 'Gently'])
  const started = await project.hook('SessionStart', 'other', { source: 'startup' })
  const prompted = await project.hook('UserPromptSubmit', 'other')
  assert.doesNotMatch(JSON.stringify([started, prompted]), /Gently/)
  assert.deepEqual(await decide(review, findings), { accepted: ['y'], words: 'Gently' })
  assert.equal((await project.json(['list'])).length, 1)
})

test('findings that do not fit on one sheet are counted on it', async () => {
  const project = projectWith(world, { 'a.py': numbered('a') })
  const many = Array.from({ length: 1100 }, (_, id) => ({
    ...findings[0],
    id: `f${id}`,
    body: 'word '.repeat(800),
  }))
  const review = reviewOf(project)
  const decision = decide(review, many)
  await linkOf(review)
  const [{ id, note, questions }] = await project.json(['list'])
  assert.match(note, new RegExp(`Only the first ${questions[0].options.length - 1} fit`))
  await project.ok(['answer', id, 'B'])
  assert.deepEqual((await decision).accepted, ['f1'])
})

test('without the archive, the questions on failing tests leave nothing', withBrowser, async () => {
  const project = projectWith(world, { a: 'wrong\n' })
  const fixer = (copy, _, prompt) => edit(copy, 'a', 'wrong', /says:\n(.*)/.exec(prompt)[1])
  const review = reviewOf(project, { archive: false, fixer, testCommand: 'cat a; false' })
  await project.show('Something else')
  const before = world.subjects()
  const outcome = runTests(review)
  await answerInPage(await openTab(world, await linkOf(review)), ['Fix and retry'], 'better')
  const page = await openTab(world, await linkOf(review, 1))
  await page.locator('pre', { hasText: 'better' }).waitFor()
  await answerInPage(page, ['Ignore'])
  assert.deepEqual(await outcome, {
    status: 'ignored',
    command: 'cat a; false',
    output: 'better',
    attempts: 2,
  })
  assert.deepEqual(world.subjects(), before)
  assert.deepEqual(readdirSync(join(review.folder, 'unfinished')), [])
  await until(() => !world.processes().some((line) => line.includes(review.folder)))
})

const withTerminal = needs('script from util-linux', process.platform === 'linux' && onPath('script'))

test('an answer typed in a terminal is the one that the page shows', withTerminal, async () => {
  const project = projectWith(world, { 'a.py': numbered('a') })
  const { id, session, options, place, workspace, folder } = reviewOf(project)
  const program = project.write(
    'ask.mts',
    `import { decide } from ${JSON.stringify(join(ROOT, 'lib/review/fix/decide.ts'))}
    const review = ${JSON.stringify({ id, session, options, place, workspace, folder, round: 1 })}
    const more = { signal: new AbortController().signal, say: console.log, stage: (_, job) => job({}) }
    console.log(JSON.stringify(await decide({ ...review, ...more }, ${JSON.stringify(findings)})))`,
  )
  const { child, output, done } = world.start(
    'script',
    ['-qec', `node --import tsx ${program}`, '/dev/null'],
    { cwd: ROOT, input: null },
  )
  await until(() => output.stdout.includes('3. [high] a.py:6 Title of <z>'))
  child.stdin.write('7\n2-3: Be brief\n')
  assert.match((await done).stdout, /not an answer[^]*\{"accepted":\["y","z"\],"words":"Be brief"\}/)
  const [{ answers }] = await project.json(['list'])
  assert.deepEqual(
    [answers.q1.keys, answers.q1.text, answers.q1.delivery],
    [['B', 'C'], 'Be brief', 'delivered'],
  )
})

test('a typed answer counts only when all of it is understood', () => {
  const question = { multi: true, options: [{}, {}, {}, {}, { alone: true }] }
  const understood = { '4, 1 - 2': [0, 1, 3], ALL: [0, 1, 2, 3], none: [4], '３': [2] }
  for (const [line, choices] of Object.entries(understood))
    assert.deepEqual(readTyped(line, question), { choices, words: '' })
  for (const line of ['', '0', '5', '3-2', '1 please', ': words', '1-99999999999'])
    assert.equal(readTyped(line, question), undefined)
  assert.equal(readTyped('1 2', { ...question, multi: false }), undefined)
})
