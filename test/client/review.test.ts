// The whole loop, through each real client.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { editRows, tabLink } from '../browser/changes-page.ts'
import { answerInPage, isFixer, playFixer } from '../review/fixing.ts'
import { answerReading, isLaterRound, jobOf } from '../review/scripted.ts'
import { installAgent, verbatim, withAgent } from '../support/agents.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { say } from '../support/model.ts'
import { createWorld, until } from '../support/world.ts'

const [WRONG, RIGHT] = ['  return a - b', '  return a + b']
const FINDINGS = [
  { file: 'sum.js', line: 2, quote: WRONG, title: 'It subtracts' },
  { file: 'sum.js', line: 1, quote: 'export function sum(a, b) {', title: 'A vague name', severity: 'low' },
  { file: 'sum.js', line: 2, quote: 'eval(input)', title: 'Invented' },
]

function plantBug(t) {
  const project = createWorld(t).project()
  project.write('package.json', JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }))
  project.write(
    'sum.test.js',
    "import assert from 'node:assert'\nimport { test } from 'node:test'\nimport { sum } from './sum.js'\ntest('adds', () => assert.equal(sum(1, 2), 3))\n",
  )
  project.git('add', '.')
  project.git('commit', '-qm', 'Test')
  project.git('checkout', '-qb', 'sum')
  project.write('sum.js', `export function sum(a, b) {\n${WRONG}\n}\n`)
  project.git('add', '.')
  project.git('commit', '-qm', 'Add sum')
  return project
}

const script =
  (backend, findings = FINDINGS) =>
  (news, heard) =>
    isFixer(heard)
      ? playFixer(backend, heard, [{ file: 'sum.js', from: WRONG, to: RIGHT }])
      : answerReading(heard.all, { findings })
const read = (project, name) => readFileSync(join(project.path, name), 'utf8')

for (const backend of ['claude', 'codex']) {
  test(
    `${backend} finds a planted bug, the person ticks it, and the fix passes the tests`,
    { ...withAgent[backend], ...withBrowser },
    async (t) => {
      const project = plantBug(t)
      project.write('notes.txt', 'Not committed\n')
      await installAgent(project, backend, script(backend))
      const review = project.start(['review', '--eval'])
      const [, url] = await until(
        () =>
          /Waiting for your answer: (\S+)/.exec(review.output.stderr) ??
          (review.child.exitCode !== null && assert.fail(review.output.stderr)),
        'the sheet',
        120_000,
      )
      const page = await openTab(project.world, url)
      await page.locator('.question', { hasText: 'a - b' }).waitFor()
      assert.equal(await page.getByText('Invented').count(), 0)
      await answerInPage(page, ['It subtracts'])

      const { status, stdout, stderr } = await review.done
      assert.equal(status, 0, stderr)
      assert.match(stderr, /^Budget: \$5\.00[^]*Grounding rate +66%[^]*Accepted +50%/)
      assert.match(
        stdout,
        /^2 findings\. Dropped 1 .*\n +fixed +sum.js:2 +It subtracts\n +left .*\nThe tests pass: npm (run )?test\n$/,
      )
      assert.match(read(project, 'sum.js'), /a \+ b/)
      assert.equal(project.git('status', '--short'), ' M sum.js\n?? notes.txt\n')
      await tabLink(page, 'Changes').click()
      await editRows(page).filter({ hasText: 'sum.js' }).waitFor()
    },
  )
}

test(
  'each way of failing says so, leaves nothing running or checked out, and is resumed',
  withAgent.claude,
  async (t) => {
    const project = plantBug(t)
    const { world } = project
    project.git('config', 'user.name', 'dev')
    project.git('config', 'user.email', 'dev@example.com')
    project.git('checkout', '-q', 'main')
    project.git('branch', 'later')
    const leftovers = () => [
      ...world.processes().filter((line) => /claude-code|dailies-guard|background question/.test(line)),
      ...project.git('worktree', 'list').trim().split('\n').slice(1),
    ]
    const stops = async ({ done }, message, expected = 1) => {
      const { status, stderr } = await done
      assert.match(stderr, message)
      assert.match(stderr, /To continue: dailies review --resume \w{8}\n$/)
      assert.deepEqual([status, leftovers()], [expected, []])
    }
    const resume = (...flags) => project.start(['review', '--resume', ...flags])
    // Without the folder of the machine's own Node, where a real client may be.
    world.stub('node', `exec ${process.execPath} "$@"`)
    const bare = { PATH: `${join(world.folder, 'bin')}:/usr/bin:/bin` }
    await stops(
      project.start(
        ['review', '--shallow', '--branch', 'later', '--yes', '--commit', '--trajectory', '../t.json'],
        { env: bare },
      ),
      /"claude" is not on PATH/,
    )

    let reply = script('claude', FINDINGS.slice(0, 1))
    const model = await installAgent(project, 'claude', (...heard) => reply(...heard))
    await stops(resume(), /nothing to review: later does not differ from main/)
    project.git('branch', '-f', 'later', 'sum')

    const { answer } = Object.getPrototypeOf(model)
    model.answer = async (_, response) =>
      void response
        .writeHead(401)
        .end('{"type":"error","error":{"type":"authentication_error","message":"invalid x-api-key"}}')
    await stops(resume(), /Claude Code is not signed in/)
    model.answer = answer

    const working = reply
    reply = () => verbatim(say('Looks fine'))
    await stops(resume(), /did not answer in the form/)
    let isFixing = false
    reply = (news, heard) => (
      (isFixing = isFixer(heard)),
      isFixing ? new Promise(() => {}) : working(news, heard)
    )
    const interrupted = resume()
    await until(() => isFixing, 'a fixer to start', 120_000)
    interrupted.child.kill('SIGINT')
    await stops(interrupted, /Interrupted/, 130)
    assert.equal(JSON.parse(read(project, '../t.json')).extra.partial, true)
    await stops(resume('--timeout', '2s'), /gave no answer in 2 s/)
    await stops(resume('--timeout', '5m', '--budget', '0.00001'), /Raise it with --budget/)

    reply = (news, heard) => (isFixer(heard) ? working(news, heard) : assert.fail('the review is saved'))
    assert.match(
      await project.ok(['review', '--resume', '--budget', '5']),
      /The tests pass.*\nCommitted the fixes/,
    )
    assert.match(project.git('show', 'later:sum.js'), /a \+ b/)
    assert.deepEqual([leftovers(), project.git('status', '--short')], [[], ''])
  },
)

test(
  'a report changes nothing and can be fixed afterwards, a loop ends when it is clean, and a run can keep nothing',
  withAgent.claude,
  async (t) => {
    const project = plantBug(t)
    const jobs = []
    await installAgent(project, 'claude', (news, heard) => {
      jobs.push(
        isFixer(heard)
          ? 'fix'
          : `${jobOf(heard.all)?.split(' ')[0]}${isLaterRound(heard.all) ? ' again' : ''}`,
      )
      return script('claude', FINDINGS.slice(0, 1))(news, heard)
    })
    assert.match(await project.ok(['review', '--review', '--shallow', '--no-archive']), /It subtracts/)
    assert.deepEqual(readdirSync(join(project.world.data, 'cache/runs')), [])
    assert.ok(!existsSync(join(project.world.data, 'store.git')) || project.world.subjects().length === 0)

    await project.ok(['review', '--review', '--shallow', '--plan', '--report', '../report.md'])
    assert.match(read(project, '../report.md'), /It subtracts[^]*Correct the code/)
    assert.equal(project.git('status', '--short'), '')
    jobs.length = 0
    const { rounds } = await project.json(['review', '--start-at', 'fix', '--yes', '--loop'])
    assert.deepEqual([...new Set(jobs)], ['fix', 'review again'])
    assert.deepEqual(
      rounds.map(({ findings, tests }) => [findings.length, tests?.status]),
      [
        [1, 'passed'],
        [0, undefined],
      ],
    )
  },
)

test(
  'a waiting review outlives the removal of another post, and closes a sheet that it no longer waits for',
  withAgent.claude,
  async (t) => {
    const project = plantBug(t)
    const late = { file: 'late.js', line: 1, quote: 'export const late = 1 / 0', title: 'Added later' }
    await installAgent(project, 'claude', script('claude', [FINDINGS[0], late]))
    const other = await project.show('Something else')
    async function leaveWaiting(flags, meanwhile) {
      const { child, output, done } = project.start(['review', ...flags])
      await until(() => output.stderr.includes('Waiting for your answer'), 'the sheet', 120_000)
      await meanwhile?.()
      child.kill('SIGHUP')
      assert.match((await done).stderr, /Interrupted.\nTo continue/)
    }
    await leaveWaiting(['--shallow'], () => project.ok(['remove', '--yes', other.id]))
    project.write(late.file, `${late.quote}\n`)
    await leaveWaiting(['--start-at', 'review'])
    assert.match(await project.ok(['list']), /2 findings \(1 open question\)\n.*1 finding \(answered\)/)
    const { stdout } = await project.run(['review', '--resume', '--yes', '--test-command', 'no-such-runner'])
    assert.match(stdout, /The tests fail: no-such-runner\n .*not found/)
    const sheets = await project.json(['list'])
    assert.doesNotMatch(await project.ok(['list']), /open question/)
    await project.ok(['remove', '--yes', sheets[0].id])
    assert.deepEqual(readdirSync(join(project.world.data, 'cache/runs')), [])
  },
)

test(
  'with no fixes to test, --start-at test runs the tests alone, and fixes them',
  withAgent.claude,
  async (t) => {
    const project = plantBug(t)
    project.git('config', 'user.name', 'dev')
    project.git('config', 'user.email', 'dev@example.com')
    await installAgent(project, 'claude', script('claude'))
    const line = ['review', '--shallow', '--start-at', 'test', '--yes', '--commit']
    const { run, rounds, delivered } = await project.json(line)
    assert.deepEqual(
      rounds.map(({ findings, tests }) => [findings, tests.status, tests.attempts]),
      [[undefined, 'passed', 2]],
    )
    assert.equal(delivered.commit, project.git('rev-parse', 'HEAD').trim())
    assert.match(project.git('show', 'HEAD:sum.js'), /a \+ b/)
    assert.match(await project.ok([...line, '--resume', run]), /^The tests pass/)
  },
)
