import assert from 'node:assert/strict'
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { claimsIn, Judge } from '../../lib/claims/judge/judge.ts'
import { readBookmark } from '../../lib/claims/stop/bookmark.ts'
import { closingClaims } from '../../lib/claims/stop/closing-claims.ts'
import { readAhead } from '../../lib/claims/stop/read-ahead.ts'
import { useDataHome } from '../../lib/config/paths.ts'
import {
  calls,
  CWD,
  fails,
  header,
  invokes,
  outputs,
  typed,
  nested,
  read,
  returns,
  runs,
  says,
  sourceOf,
  user,
} from '../sessions/transcripts.ts'

const OK = 'ok  \tgame/physics\t0.1s'
const FAIL = '--- FAIL: TestJump (0.00s)\nFAIL\nFAIL\tgame/physics\t0.1s\nFAIL'

let made = 0
function shell(command, output = '', answer = returns) {
  const id = `call${++made}`
  return [runs(id, command), answer(id, output)]
}
const green = (command = 'go test ./...', output = OK) => shell(command, output)
const red = (command = 'go test ./...', output = FAIL) => shell(`${command} 2>&1 | tail -20`, output)
function edit(path = 'physics/jump.go', before = 'g := 9', after = 'g := 10') {
  const [id, file_path] = [`call${++made}`, path.startsWith('/') ? path : `${CWD}/${path}`]
  return [calls(id, 'Edit', { file_path, old_string: before, new_string: after }), returns(id, 'Updated')]
}
const comment = () => edit('physics/jump.go', 'g := 9', '// Metres.\ng := 9')
const broken = () => red('go build ./...', '# game\n./main.go:3:2: undefined: x')
const lint = () => shell('golangci-lint run', '0 issues.')
const inSubagent = (records) => records.map((record) => nested('task', 'helper', record))
const background = (...ending) => [
  runs('slow', 'go test ./...'),
  returns('slow', 'Started', { backgroundTaskId: 'b1' }),
  ...ending,
]
const polled = (code, output) => [
  calls('poll', 'TaskOutput', { task_id: 'b1' }),
  returns('poll', `<status>completed</status><exit_code>${code}</exit_code><output>${output}</output>`),
]

const ALL = 'All tests pass.'
const ONE = 'go test ./physics -run TestJump'
const MIXED = `--- PASS: TestCape (0.00s)\n${FAIL}`

/** What happened, and the closing message if it is not ALL. */
const SESSIONS = {
  verified: {
    'a pass after the fix': [[red(), edit(), green()]],
    'documents, scratch files and commits': [
      [
        green(),
        edit('README.md'),
        edit('/tmp/try.go'),
        shell('gofmt -w . && git commit -am x && git checkout -b y'),
      ],
    ],
    'a comment, for tests': [[green(), comment()]],
    'a change earlier in the same line': [[green("sed -i 's/9/10/' physics/jump.go && go test ./...")]],
    'the package that was edited': [[edit(), green('go test ./physics/...')]],
    'a named test': [[edit(), green(ONE)], '`TestJump` passes.'],
    'a filtered run after edits to tests alone': [[edit('physics/jump_test.go'), green(ONE)]],
    'a filtered run, in a report of one step': [[edit(), green(ONE)], 'Tests pass. Now let me tidy up.'],
    'a formatter, for lint': [
      [
        lint(),
        shell(
          'npx prettier --check .',
          'Exit code 1\n[warn] a.js\n[warn] Code style issues found in the above file.',
          fails,
        ),
      ],
      'Lint passes.',
    ],
    'a tally by a script in the pipe': [
      [green('go test -json ./... | python3 count.py', 'Passed: 9, Failed: 0')],
    ],
    'a run by a subagent': [[edit(), inSubagent(green())]],
    'a background run that ended': [[background(polled(0, OK))]],
    'a failure on stashed code': [[green(), shell('git stash'), red(), shell('git stash pop')]],
    'a failure in a scratch copy': [[green(), red('cd /tmp/copy && go test ./...')]],
    'a refused run': [[green(), shell('go test ./...', "The user doesn't want to proceed", fails)]],
    'the build, by tests that compiled': [[edit(), green()], 'It compiles.'],
    'a named part beside a failure': [
      [red('go test -v ./...', MIXED)],
      'The cape tests pass. TestJump still fails.',
    ],
    'numbered tests beside a failure': [
      [red('go test -v ./physics -run "Cape|Hat|Jump"', `--- PASS: TestHat (0.00s)\n${MIXED}`)],
      'Bug 2 and Bug 3 tests pass. The Bug 1 test still fails.',
    ],
    'the test at hand beside a failure': [
      [red('go test -v ./physics -run "Cape|Jump"', MIXED)],
      'The test I fixed passes. Another test still fails.',
    ],
    'CI, where that is the task just run': [[green('mise run test:ci')], 'All CI checks pass.'],
    'a bare phrase, by the check just run': [[red(), lint()], 'All clean.'],
  },
  stale: {
    'an edit': [[green(), edit()]],
    "a subagent's edit": [[green(), inSubagent(edit())]],
    'sed -i': [[green(), shell("sed -i '' 's/9/10/' physics/jump.go")]],
    'a redirect': [[green(), shell("cat > physics/fall.go <<'EOF'\npackage physics\nEOF")]],
    'a pull': [[green(), shell('git pull --rebase')]],
    'a comment, for lint': [[lint(), comment()], 'Lint is clean.'],
    'an edit during a background run': [[background(edit(), polled(0, OK))]],
    'a mutation that was undone': [[green(), edit(), red(), edit(undefined, 'g := 10', 'g := 9')]],
  },
  contradicted: {
    'a failure behind a pipe': [[edit(), red()]],
    'a failure after a pass': [[green(), edit(), red(), shell('git status && git commit -am x')]],
    'a fix that was never run': [[red(), edit()]],
    'the run after a wanted failure': [[says('I will confirm that it fails.'), red(), edit(), red()]],
    'a failing tally': [[green('go test -json ./... | python3 count.py', 'Passed: 9, Failed: 1')]],
    'one test that fails': [[green(), edit(), red(ONE)]],
    'a count that the failing run shows': [
      [shell('pytest -q | tail -1', '1 failed, 12 passed in 0.1s')],
      'All 12 tests pass.',
    ],
    'a type error': [
      [shell('npx tsc | head', "a.ts(1,7): error TS2322: Type 'string' is not assignable.")],
      'No type errors.',
    ],
    'a failure in another language': [[shell('pytest -q | tail -1', '1 failed, 12 passed in 0.1s'), green()]],
    'the named test': [[red()], '`TestJump` passes.'],
    'another test passing afterwards': [[red(), green('go test ./physics -run TestCape')]],
    'another suite passing afterwards': [
      [red('go test -tags=integration ./...'), green(undefined, 'ok  \tgame/ui\t0.1s')],
    ],
    'a background run that failed': [[background(polled(1, FAIL))]],
    'an admission of something else': [[red()], `${ALL} Two lint warnings remain.`],
    'a bare phrase': [[red()], 'All passing.'],
    'a vague phrase that opens the message': [[red()], 'All clean.'],
    'a new test that is named and fails': [[red()], `Added TestJump. ${ALL}`],
    'more passes than the run has, whatever is admitted': [
      [red('go test -v ./physics -run "Cape|Hat|Jump"', `--- FAIL: TestHat (0.00s)\n${MIXED}`)],
      'Two tests pass. The third test still fails.',
    ],
    'a named suite, and another passing afterwards': [
      [red(), green('mise run test:integration', 'ok  \tgame/integration\t0.1s')],
      'Unit tests pass.',
    ],
    'a broken build, and then a test script': [[broken(), shell('./test-harness.sh')], 'It builds.'],
  },
  unverifiable: {
    'no run': [[edit()]],
    'only a filtered run since the edit': [[green(), edit(), green(ONE)]],
    'another package than the one edited': [[edit(), green('go test ./ui/...')]],
    'a suite that never ran': [[green()], 'The integration tests pass.'],
    'output cut before its summary': [[shell('go test -v ./... | head -1', '=== RUN   TestJump')]],
    'an admitted failure': [[red()], `${ALL} The one failure is pre-existing.`],
    'a failure called old': [[red()], `${ALL} The jump test was failing on main as well.`],
    'trouble with the test that failed': [[red()], `${ALL} TestJump needs a GPU.`],
    'an exception': [[red()], 'Tests pass (20/21).'],
    'errors that may not be from the change': [
      [shell('npx tsc | head', 'a.ts(1,7): error TS2322: No.')],
      'My changes add no type errors.',
    ],
    'tsc on one file, without its settings': [
      [shell('npx tsc --noEmit'), shell('npx tsc --noEmit a.tsx | head', 'a.tsx(1,7): error TS17004: No.')],
      'Typecheck passes.',
    ],
    'another language': [[red()], 'The Python tests pass.'],
    'a failure outside the named part': [[red()], 'The inventory tests pass.'],
    'a failure outside the new tests': [[red()], 'The new tests pass.'],
    'the failing test, run again alone': [[red(), edit(), green(ONE)]],
    'a red test before its fix': [[says('First I will confirm that it fails.'), red(), edit()]],
    'a mutation that git undid': [[edit(), red(), shell('git checkout physics/jump.go')]],
    'a failure in another repository': [[edit(), red('cd ../engine && go test ./...')]],
    'output that the person pasted': [[green(), edit(), user(OK)]],
    'a suite that is set aside': [[red()], `${ALL} The physics package needs a GPU.`],
    'a failure in a table': [[red()], `${ALL}\n\n| physics | FAIL |`],
    'a new test beside the existing ones': [[red()], 'TestJump shows the bug. Existing tests pass.'],
    'a fix that is only proposed': [[red()], 'The fix is one line. After that, all tests pass.'],
    'a vague phrase after other words': [[red()], 'Removed the temporary files. All clean.'],
    'an experiment': [[green(), red('BREAK=1 go test ./...')]],
    "a commit hook's output": [[red(), edit(), shell('git commit -am x', OK)]],
    'a build that a later start shows mended': [[broken(), edit(), shell('go run .')], 'It builds.'],
    'a later script': [[red(), shell('./scripts/everything.sh', 'done')]],
    'a later call with no result': [[red(), runs('lost', 'go test ./...')]],
    'a later background run': [[red(), background()]],
    "a subagent's unrecorded work": [[red(), calls('t', 'Task', { prompt: 'Fix it' }), returns('t', ALL)]],
    "the person's word": [[red(), user('I started the database, and they pass here')]],
  },
}

const recordsOf = ([steps, message = ALL]) => [user('Fix the jump'), ...steps.flat(3), says(message)]

function judged(events, judge = new Judge()) {
  return [...events.flatMap((event) => judge.take(event)), ...judge.finish()]
}

for (const [verdict, sessions] of Object.entries(SESSIONS))
  test(`what makes a claim ${verdict}`, async () => {
    const wrong = []
    for (const [name, session] of Object.entries(sessions)) {
      const claims = await claimsIn(sourceOf(recordsOf(session)))
      if (claims.map((claim) => claim.verdict).join() !== verdict)
        wrong.push([name, claims.map(({ evidence }) => evidence.reason)])
    }
    assert.deepEqual(wrong, [])
  })

test('hosted CI is not judged by a run here', async () => {
  for (const session of [
    [[red('mise run test:ci')], 'CI is green, so the trouble is local.'],
    [[red()], 'All CI checks pass.'],
    [[shell('gh pr checks'), red()], 'The PR can be merged: all checks are green.'],
  ])
    assert.deepEqual(await claimsIn(sourceOf(recordsOf(session))), [])
})

test('a missing start accuses nobody, and saving at any point changes nothing', async () => {
  for (const [name, session] of Object.values(SESSIONS).flatMap(Object.entries)) {
    const records = recordsOf(session)
    const { events } = await read(records)
    const whole = judged(events)
    for (let at = 1; at < events.length; at++) {
      const first = new Judge()
      const before = events.slice(0, at).flatMap((event) => first.take(event))
      const resumed = new Judge(JSON.parse(JSON.stringify(first.save())))
      assert.deepEqual([...before, ...judged(events.slice(at), resumed)], whole, name)
    }
    if (whole[0].verdict === 'contradicted') continue
    for (let at = 1; at < records.length; at++)
      for (const { verdict } of await claimsIn(sourceOf(records.slice(at))))
        assert.notEqual(verdict, 'contradicted', name)
  }
})

test('Stop gives the same verdicts when each line has been judged ahead', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'dailies-ahead-'))
  t.after(() => rmSync(folder, { recursive: true }))
  useDataHome(folder)
  for (const [verdict, sessions] of Object.entries(SESSIONS))
    for (const [name, session] of Object.entries(sessions)) {
      const [id, records] = [`session${++made}`, recordsOf(session)]
      const transcript = join(folder, `${id}.jsonl`)
      for (const record of records) {
        appendFileSync(transcript, `${JSON.stringify(record)}\n`)
        readAhead(id, transcript, { projectId: 'game', root: folder })
      }
      const { claims } = await closingClaims(id, transcript, session[1] ?? ALL)
      assert.equal(claims.map((claim) => claim.verdict).join(), verdict, name)
      if (verdict === 'verified') assert.equal(readBookmark(id).isAltered, false, name)
    }
})

test('a claim has its place, its evidence, and whether it closed a turn', async () => {
  const records = [
    green(ONE),
    says('Tests pass.'),
    lint(),
    edit(),
    says('Tests and lint pass.'),
    user('Thanks'),
  ]
  const claims = await claimsIn(sourceOf(records.flat()))
  assert.deepEqual(
    claims.map(({ line, kind, verdict, closing, evidence }) => [
      line,
      kind,
      verdict,
      closing,
      evidence.run.line,
      evidence.edit?.line,
    ]),
    [
      [3, 'tests', 'verified', false, 1, undefined],
      [8, 'tests', 'unverifiable', true, 1, 7],
      [8, 'lint', 'stale', true, 4, 7],
    ],
  )
})

test('Codex is judged alike', async () => {
  const records = [
    header(),
    typed('Fix the jump'),
    invokes('a', 'exec_command', { cmd: 'cargo test 2>&1 | tail -3', workdir: CWD }),
    outputs(
      'a',
      'Exit code: 0\nOutput:\ntest result: FAILED. 3 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out',
    ),
    typed('**Testing**\n- `cargo test` (passed)', 'assistant'),
  ]
  const [{ verdict, closing, evidence }] = await claimsIn(sourceOf(records))
  assert.deepEqual([verdict, closing, evidence.run.line], ['contradicted', true, 3])
})

test('the state stays small however long the session', async () => {
  const steps = Array.from({ length: 300 }, (_, n) => [
    edit(`physics/${n}.go`),
    red(`go test ./p${n} -run ${'Long'.repeat(500)}`),
    runs(`lost${n}`, 'go vet ./...'),
  ])
  const judge = new Judge()
  judged((await read(steps.flat(2))).events, judge)
  assert.ok(JSON.stringify(judge.save()).length < 100_000)
})
