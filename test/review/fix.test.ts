import assert from 'node:assert/strict'
import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { AgentError } from '../../lib/agents/errors.ts'
import { applyFixes } from '../../lib/review/fix/apply.ts'
import { deliverFixes } from '../../lib/review/fix/deliver.ts'
import { eraseOldCopies, keptPath } from '../../lib/sessions/kept/review-fixes.ts'
import { testCommandFor } from '../../lib/review/fix/test-command.ts'
import { judge } from '../../lib/review/fix/test-run.ts'
import { runTests } from '../../lib/review/fix/tests.ts'
import { installAgent, withAgent } from '../support/agents.ts'
import { shell } from '../support/codex.ts'
import { bash } from '../support/model.ts'
import { until } from '../support/world.ts'
import { all, edit, finding, numbered, projectWith, read, reviewOf, sharedWorld } from './fix-bench.ts'
import { playFixer } from './fixing.ts'

const world = sharedWorld()
const files = (...names) => Object.fromEntries(names.map((name) => [name, numbered(name)]))
const fix = (review, findings) => applyFixes(review, findings, all(findings))
const statuses = (outcomes) => outcomes.map(({ status }) => status).join(' ')

for (const backend of ['claude', 'codex'])
  test(
    `${backend} fixes a file, runs nothing, and cannot reach the checkout`,
    withAgent[backend],
    async () => {
      const project = projectWith(world, files('a'))
      const mark = join(project.path, 'reached')
      const edits = [
        { file: 'a', from: 'a 2', to: 'two' },
        { file: mark, to: 'written\n' },
      ]
      const model = await installAgent(project, backend, (_, heard) =>
        playFixer(backend, heard, [{ file: 'unused', to: '' }, ...edits]),
      )
      model.will((backend === 'claude' ? bash : shell)('touch ran'))
      const findings = [finding('1', 'a')]
      const outcomes = await applyFixes(reviewOf(project, { backend }), findings, {
        ...all(findings),
        words: 'Spell it out',
      })
      assert.deepEqual(outcomes, [{ finding: '1', status: 'fixed', summary: 'Fixed it.', files: ['a'] }])
      assert.equal(project.git('status', '--short'), ' M a\n')
      assert.match(read(project, 'a'), /^a 1\ntwo\na 3/)
      assert.match(model.heard[0].all, /Spell it out[^]*a 12/)
      assert.equal(world.subjects()[0], 'edit: a')
    },
  )

test('four fixers work at once, one to a file, and a second file waits for its own fixer', async () => {
  const project = projectWith(world, files('a', 'b', 'c', 'd', 'e'))
  const busy = new Set()
  let most = 0
  async function fixer(copy, id) {
    const [file, line] = id
    assert.ok(!busy.has(file))
    most = Math.max(most, busy.add(file).size)
    await until(() => most === 4)
    if (id === 'b1') {
      await until(() => read(project, 'e').startsWith('fixed'))
      assert.equal(read(project, 'b'), numbered('b'))
    }
    edit(copy, file, `${file} ${line}\n`, 'fixed\n')
    if (id === 'a1') edit(copy, 'b', 'b 9', 'also')
    busy.delete(file)
  }
  const findings = ['a1', 'a2', 'b1', 'c1', 'd1', 'e1'].map((id) => finding(id, id[0]))
  const outcomes = await fix(reviewOf(project, { fixer, archive: false }), findings)
  assert.equal(statuses(outcomes), 'fixed fixed fixed fixed fixed fixed')
  assert.equal(most, 4)
  assert.match(read(project, 'a') + read(project, 'b'), /^fixed\nfixed\n[^]*a 12\nfixed\n[^]*also/)
})

test('uncommitted work survives edits made meanwhile, a collision and a wipe', async () => {
  const project = projectWith(world, files('merged', 'retried', 'contested', 'wiped', 'idle', 'needy'))
  for (const name of ['merged', 'wiped']) edit(project, name, `${name} 12`, 'mine')
  chmodSync(join(project.path, 'merged'), 0o755)
  project.git('add', 'wiped')
  const gitState = () => project.git('ls-files', '--stage') + project.git('for-each-ref')
  const [before, tries] = [gitState(), {}]
  function fixer(copy, id, prompt) {
    tries[id] = (tries[id] ?? 0) + 1
    if (id === 'idle') return { summary: 'I fixed it.' }
    if (id === 'needy' && !prompt.includes('idle 12')) return { needs: ['idle'] }
    if (id === 'wiped') return rmSync(join(copy.path, id))
    edit(copy, id, /^.*/, '$& fixed')
    if (id === 'merged') edit(project, id, 'merged 6', 'meanwhile')
    if (id === 'contested' || (id === 'retried' && tries[id] === 1))
      edit(project, id, /^.*/, `typed ${tries[id]}`)
  }
  const review = reviewOf(project, { fixer })
  const outcomes = await fix(
    review,
    ['merged', 'retried', 'contested', 'wiped', 'idle', 'needy'].map((id) => finding(id, id)),
  )
  assert.equal(statuses(outcomes), 'fixed fixed failed failed declined fixed')
  assert.match(read(project, 'merged'), /^merged 1 fixed\n[^]*meanwhile[^]*mine/)
  assert.equal(statSync(join(project.path, 'merged')).mode & 0o777, 0o755)
  assert.match(read(project, 'retried'), /^typed 1 fixed\n/)
  assert.match(read(project, 'contested'), /^typed 2\n/)
  assert.match(read(project, 'wiped'), /mine/)
  assert.match(read({ path: keptPath(review) }, 'before-1/merged'), /^merged 1\n[^]*meanwhile/)
  assert.equal(gitState(), before)
})

test('a recovery copy lacks the secrets that its file still has, and lasts until it is old or removed', async () => {
  const project = projectWith(world, files('a'))
  const [staying, taken] = ['aB3', 'cD4'].map((part) => `ghp_${part.repeat(12)}`)
  async function fixed(options) {
    edit(project, 'a', undefined, `${taken}\nmine\n${staying}\n`)
    const review = reviewOf(project, { fixer: (copy) => edit(copy, 'a', /^.*/, 'fixed'), ...options })
    await fix(review, [finding('a', 'a')])
    return review
  }
  const copy = `${taken}\nmine\n[REDACTED]\n`
  const unarchived = await fixed({ archive: false })
  assert.equal(project.git('show', /git show (\w+)/.exec(unarchived.said.join())[1]), copy)
  const old = await fixed()
  assert.equal(read({ path: keptPath(old) }, 'before-1/a'), copy)
  eraseOldCopies(Date.now() + 31 * 86_400_000)
  const removed = await fixed()
  assert.ok(
    (await project.ok(['remove', '--project', removed.place.project, '--yes'])).includes(keptPath(removed)),
  )
  assert.deepEqual(
    [unarchived, old, removed].filter((review) => existsSync(keptPath(review))),
    [],
  )
})

test('an uncommitted secret that a later fix takes out can still be recovered', async () => {
  const project = projectWith(world, files('a'))
  const secret = `ghp_${'aB3'.repeat(12)}`
  edit(project, 'a', undefined, `one\ntwo\n${secret}\n`)
  const targets = ['one', 'two', secret]
  const review = reviewOf(project, { fixer: (copy) => edit(copy, 'a', targets.shift(), 'fixed') })
  await fix(
    review,
    ['first', 'second', 'third'].map((id) => finding(id, 'a')),
  )
  const kept = { path: keptPath(review) }
  assert.equal(read(kept, 'before-1/a'), 'one\ntwo\n[REDACTED]\n')
  assert.ok(!existsSync(keptPath(review, 'before-2')))
  assert.equal(read(kept, 'before-3/a'), `fixed\nfixed\n${secret}\n`)
})

test('settings, links and secrets are never changed, and a comment changes only the pull request', async () => {
  const manifest = JSON.stringify({ scripts: { test: 'node check.js' } })
  const project = projectWith(
    world,
    { ...files('a', 'check.js', 'Makefile', '.github/workflows/ci.yml'), 'package.json': manifest },
    { ...files('old', 'commented'), '.gitignore': 'built\n' },
  )
  project.write('.env', 'PORT=1\n')
  symlinkSync(world.home, join(project.path, 'out'))
  const forAnyone = [
    '.git/hooks/pre-commit',
    '.claude/settings.json',
    'AGENTS.md',
    '.env',
    'out/x',
    'built',
    'link',
    'marker',
  ]
  const forStrangers = ['old', 'new', 'package.json', 'check.js', 'Makefile', '.github/workflows/ci.yml']
  function fixer(copy, id) {
    assert.deepEqual(
      readdirSync(copy.path).filter((name) => ['.env', 'link', 'new'].includes(name)),
      [],
    )
    edit(copy, 'a', 'a 1', id === 'marker' ? '[REDACTED]' : 'fixed')
    if (id === 'link') symlinkSync(world.home, join(copy.path, id))
    else edit(copy, id, undefined, 'changed\n')
  }
  const outcomes = await fix(reviewOf(project, { fixer }), [
    ...forAnyone.map((id) => finding(id, 'a')),
    ...forStrangers.map((id) => finding(id, 'a', { comment: 1 })),
    finding('commented', 'commented', { comment: 2 }),
  ])
  assert.deepEqual(
    outcomes.flatMap((one) => (one.summary.startsWith('Not applied') ? [] : one.files)),
    ['a', 'commented'],
  )
  assert.equal(project.git('status', '--short'), ' M a\n M commented\n?? .env\n?? out\n')
})

test('a resume pays for no fix twice, and gives a new temporary workspace the earlier ones', async () => {
  const project = projectWith(world, files('a'))
  const [asked, folder] = [[], join(world.home, 'temporary')]
  project.git('worktree', 'add', '-q', '--detach', folder)
  function fixer(copy, id) {
    if (asked.push(id) === 2) throw new AgentError('agent-logged-out', 'Sign in.')
    edit(copy, 'a', `a ${id}\n`, 'fixed\n')
    edit(copy, `new/${id}`, undefined, 'new\n')
  }
  const review = reviewOf(project, { fixer, commit: true, workspace: { folder, isTemporary: true } })
  const findings = [finding('1', 'a'), finding('9', 'a')]
  await assert.rejects(fix(review, findings), /Sign in/)
  assert.match(project.git('apply', '--stat', keptPath(review, 'fixes.patch')), /new\/1/)
  project.git('worktree', 'remove', '--force', folder)
  project.git('worktree', 'add', '-q', '--detach', folder)
  assert.equal(statuses(await fix(review, findings)), 'fixed fixed')
  assert.deepEqual(asked, ['1', '9', '9'])

  const { patch, commit, refused } = await deliverFixes(review)
  assert.deepEqual([commit, project.git('status', '--short')], [undefined, ''])
  assert.match(refused, /work is checked out/)
  project.git('apply', patch)
  assert.equal(read(project, 'a') + read(project, 'new/1'), `${read({ path: folder }, 'a')}new\n`)

  project.git('checkout', '-q', '--force', 'main')
  review.round++
  const delivered = await deliverFixes(review)
  assert.equal(delivered.commit, project.git('rev-parse', 'work').trim())
  assert.equal(project.git('diff', '--name-only', 'work^', 'work'), 'a\nnew/1\nnew/9\n')
  assert.ok(!existsSync(patch))
})

test('a fix that a kill cut short between two files is finished, with no second fixer', async () => {
  const project = projectWith(world, files('a', 'b'))
  const review = reviewOf(project, { fixer: () => assert.fail('It was asked again') })
  const changes = ['a', 'b'].map((path) => ({ path, before: numbered(path), after: 'fixed\n' }))
  const entry = { number: 1, task: '1 x', title: '', summary: 'Done.', changes, isApplied: false }
  project.write(join(review.folder, 'ledger/1.json'), JSON.stringify(entry))
  project.write('a', 'fixed\n')
  const [outcome] = await fix(review, [finding('x', 'a')])
  assert.deepEqual([outcome.files, read(project, 'b')], [['a', 'b'], 'fixed\n'])
})

async function fixedBeside(mine, options) {
  const project = projectWith(world, files('a', 'b'))
  edit(project, 'a', mine, 'mine')
  const review = reviewOf(project, {
    fixer: (copy) => edit(copy, 'a', /^.*/, '$& fixed'),
    commit: true,
    ...options,
  })
  await fix(review, [finding('1', 'a')])
  const hook = (script) => chmodSync(project.write('.git/hooks/pre-commit', `#!/bin/sh\n${script}\n`), 0o755)
  return { project, review, hook }
}

test('a commit holds only the fixes, obeys hooks, and is made once though its push is rejected', async () => {
  const { project, review, hook } = await fixedBeside('a 12', { push: true })
  edit(project, 'b', 'b 1', 'staged')
  project.git('add', 'b')
  const remote = join(world.home, 'remote.git')
  project.git('init', '-q', '--bare', remote)
  project.git('remote', 'add', 'origin', remote)
  const theirs = project.git('commit-tree', '-p', 'HEAD', '-m', 'Theirs', 'HEAD^{tree}').trim()
  project.git('push', '-q', 'origin', `${theirs}:refs/heads/work`)

  hook('echo Not today; exit 1')
  await assert.rejects(deliverFixes(review), /git commit failed \(Not today\)/)
  hook('true')
  await assert.rejects(deliverFixes(review), /rejected[^]*committed as \w{8} on work/)
  assert.equal(project.git('rev-parse', 'origin/work').trim(), theirs)
  project.git('push', '-q', 'origin', ':work')
  const { commit, pushed } = await deliverFixes(review)
  assert.deepEqual([`${commit}\n`, pushed], [project.git('rev-parse', 'origin/work'), true])
  assert.equal(
    project.git('log', '--format=%ae %s', `${review.workspace.head}..`),
    'dev@example.com Address review findings\n',
  )
  assert.deepEqual(project.git('show', '--format=').match(/^[+-]\w.*/gm), ['-a 1', '+a 1 fixed'])
  assert.equal(project.git('status', '--short'), ' M a\nM  b\n')
})

test('a commit is refused when uncommitted work would go with it', async () => {
  for (const [mine, script, why] of [
    ['a 1', 'true', /cannot be separated/],
    ['a 12', 'git add a', /a hook added more/],
  ]) {
    const { project, review, hook } = await fixedBeside(mine)
    hook(script)
    await deliverFixes(review)
    assert.match(review.said.at(-1), why)
    assert.equal(project.git('rev-parse', 'HEAD').trim(), review.workspace.head)
    assert.equal(project.git('status', '--short'), ' M a\n')
    assert.match(read(project, 'a'), /mine/)
  }
})

test('a fix that was reworked by hand is not committed as it was', async () => {
  const project = projectWith(world, files('a'))
  const review = reviewOf(project, { fixer: (copy) => edit(copy, 'a', 'a 2', 'broken'), commit: true })
  await fix(review, [finding('x', 'a')])
  edit(project, 'a', 'broken', 'mended')
  assert.match((await deliverFixes(review)).refused, /a fix in a has been edited/)
})

test('the test command is found, and a run of no tests is no pass', () => {
  const script = JSON.stringify({ scripts: { test: 'vitest' } })
  const cases = [
    ['pnpm test', { 'package.json': script, 'pnpm-lock.yaml': '' }],
    ['make test', { Makefile: 'test: build\n', 'go.mod': '' }],
    ['go test ./...', { 'package.json': 'null', 'go.mod': '' }],
    ['uv run pytest', { 'tests/test_a.py': '', 'uv.lock': '' }],
    ['./gradlew test', { 'build.gradle.kts': '', gradlew: '' }],
    [undefined, { 'package.json': '{"scripts":{"test":"echo no test specified"}}' }],
  ]
  for (const [position, [command, tree]] of cases.entries()) {
    const path = join(world.home, `tree-${position}`)
    for (const [name, text] of Object.entries(tree)) edit({ path }, name, undefined, text)
    assert.equal(testCommandFor(path), command)
  }
  const monorepo = { path: join(world.home, 'monorepo') }
  edit(monorepo, 'apps/my web/go.mod', undefined, '')
  assert.equal(testCommandFor(monorepo.path, 'apps/my web/src'), `cd './apps/my web' && go test ./...`)
  const runs = [
    ['none', 'go test ./...', '?   \tgame\t[no test files]', 0],
    ['none', 'python3 -m pytest', 'collected 0 items\n\n=== no tests ran in 0.01s ===', 5],
    [
      'none',
      'npm test',
      '> test\n> node --test\n\n# tests 0\n# suites 0\n# pass 0\n# fail 0\n# cancelled 0\n# skipped 0',
      0,
    ],
    ['failed', 'pytest || true', '=== 1 failed, 2 passed in 0.10s ===', 0],
    ['passed', './go', 'fine', 0],
    ['failed', './go', 'fine', 3],
  ]
  for (const [status, command, output, exitCode] of runs)
    assert.equal(judge(command, output, exitCode, false).status, status, command)
})

test('unasked, failing tests get two fixes at most, and slow ones are stopped', async () => {
  const project = projectWith(world, { a: 'wrong\n', Makefile: 'test:\n\t@cat a >&2; grep -q right a\n' })
  const prompts = []
  const fixer = (copy, _, prompt) =>
    edit(copy, 'a', undefined, prompts.push(prompt) > 2 ? 'right\n' : `try ${prompts.length}\n`)
  const review = reviewOf(project, { fixer, yes: true })
  const failed = await runTests(review)
  assert.deepEqual(
    [failed.status, failed.attempts, review.said[0]],
    ['failed', 3, 'Running the tests: make test'],
  )
  assert.match(prompts[1], /Never weaken[^]*output of make test"\ntry 1/)
  review.round++
  assert.equal((await runTests(review)).status, 'passed')

  const slow = await runTests(
    reviewOf(project, { fixer() {}, yes: true, testCommand: 'sleep 60', timeoutMs: 50 }),
  )
  assert.deepEqual([slow.status, slow.output], ['failed', 'The tests were stopped after 0.05 s.'])
  assert.equal(slow.attempts, 1, 'a fixer that changes nothing ends it')

  // More than a string can hold, on one line.
  const testCommand = 'head -c 540000000 /dev/zero; no-such-runner'
  const missing = await runTests(reviewOf(project, { fixer: assert.fail, yes: true, testCommand }))
  assert.deepEqual([missing.status, missing.attempts], ['failed', 1])
})
