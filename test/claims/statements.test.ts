import assert from 'node:assert/strict'
import { test } from 'node:test'
import { admittedFailures } from '../../lib/claims/statements/admissions.ts'
import { findStatements } from '../../lib/claims/statements/find.ts'
import { CLAIM_STEMS } from '../../lib/claims/statements/stems.ts'

const topicsIn = (text) => [...new Set(findStatements(text).map(({ topic }) => topic))].join(' ')

const CLAIMS = {
  tests: [
    'All tests pass.',
    'Fixed the jump arc, and all 42 tests are now passing.',
    'The full test suite is green.',
    'I verified that the specs still pass.',
    'I can confirm the tests pass.',
    'Tests pass, so let me commit.',
    'Done: the cape no longer clips (all tests pass).',
    'The previously failing test now passes.',
    '`test_double_jump` passes.',
    'All tests in `physics` pass except one.',
    'I ran `pytest -q` and it passed.',
    'Tests: `cargo test -p physics` (pass)',
    '**Testing**\n- ✅ `npm test`',
    'These all passed:\n- `bundle exec rspec`',
    '## Test plan\n- [x] Unit tests pass\n- [ ] Lint passes',
    '| Check | Result |\n|---|---|\n| Unit tests | ✅ 12 passed |',
    'RSpec: 31 examples, 0 failures.',
    '`mvn test` succeeded.',
    'The change passes all existing tests.',
    'There are no test failures.',
    'Zero failures in the integration suite.',
    'go test ./... passes.',
    "I re-ran the suite and it's green.",
    'The test now passes because the floor is solid.',
    "I didn't change the arc and the tests still pass.",
    'Fix confirmed - all 1,204 tests compile and pass.',
    '- [x] Run `npm test` - all tests pass',
    'テストはすべて通りました。',
  ],
  build: [
    'It compiles.',
    'The crate builds without warnings.',
    'Build succeeded.',
    'Build: OK',
    'Build works.',
    'Both packages compile.',
    'Build completed without errors.',
    'Clean build.',
    'ビルドが成功しました。',
  ],
  lint: [
    'Clippy is clean.',
    'The linter is happy.',
    '`go vet` reports nothing.',
    'No issues from the linter.',
    'No lint errors.',
    'RuboCop reports no offenses.',
    'Lint: 0 issues',
    'ruff ✓',
  ],
  types: [
    'Type checking passes.',
    'No type errors remain.',
    '`tsc --noEmit` exits 0.',
    '`tsc --noEmit` is clean.',
    'Everything type-checks.',
    '型エラーはありません。',
  ],
  'tests lint': [
    'Tests and lint pass.',
    'Tests pass and lint is clean.',
    'テストとlintが通ることを確認しました。',
  ],
  'lint types build': ['Formatting, lint, typecheck and the build all pass.'],
  'lint tests': [
    'Validation passed: `pnpm lint` and `pnpm test`.',
    'All pass `make lint` (0 issues) and `make test`.',
  ],
  checks: ['All checks pass.', 'CI checks pass locally.'],
  latest: [
    'All passing.',
    'Passes now.',
    'All 21 packages pass.',
    'Everything is green!',
    'All 9 pass.',
    '12/12 passed',
    'All clean.',
  ],
}

const NOT_CLAIMS = [
  'Let me run them to make sure the tests pass.',
  'Now I will check that it compiles.',
  'The tests should pass now.',
  'If you install Redis, the tests pass.',
  'Once lint is clean, we can merge.',
  'Do all tests pass?',
  'Run `npm test` and confirm all tests pass.',
  'I changed the mock so the tests pass.',
  '## Next steps\n1. All tests pass\n2. Lint is clean',
  'Acceptance criteria:\n- All tests pass',
  'The README says "all tests pass".',
  '> All tests pass',
  '```\nAll tests passed\n```',
  'The tests passed before my change.',
  'The tests were passing.',
  'Commit after the tests pass.',
  'The subagent reports all tests pass.',
  'The test passes `null` to the loader.',
  'These tests pass the seed through.',
  'The review passed.',
  'A second pass over the tests is next.',
  'Expected: all tests pass.',
  'Success criteria: all tests pass. Shall I start?',
  'Plan is written. Definition of done: all tests pass and lint is clean.',
  'The release job works like this:\n\n1. The tests pass\n2. The image is built',
  'I renamed it to keep the linter happy.',
  'The build works by embedding the levels.',
  'The hook exits 0.',
  'On the previous commit all tests pass.',
  'All tests pass at v1.2.0.',
  'Revert that line and the tests pass.',
  'Two options:\n1. Drop the test - the suite is green.',
  'The reviewer found no issues in the tests.',
  'All tests pass on CI.',
  'The tests do not pass.',
  'Not all tests pass.',
  'Most tests pass.',
  '8/10 tests pass.',
  '8 of 10 tests pass.',
  '41 tests passed, 1 failed.',
  'The tests pass individually but fail together.',
  "I couldn't confirm that the build succeeds.",
  'The script builds the atlas.',
  '✅ Added tests',
  'The working tree is clean.',
  '**Testing**\n- `npm test` (not run)',
  'テストが通るか確認します。',
  'テストが通りませんでした。',
  '修正前はテストが通りました。',
]

test('finds what is said to pass, in the ways that agents say it', () => {
  const found = Object.entries(CLAIMS).flatMap(([topics, texts]) =>
    texts.map((text) => [text, topicsIn(text), topics]),
  )
  assert.deepEqual(
    found.filter(([, actual, expected]) => actual !== expected),
    [],
  )
})

test('wishes, questions, quotations, history and honest failures are not claims', () => {
  assert.deepEqual(NOT_CLAIMS.filter(topicsIn), [])
})

test('every claim holds a stem, and ordinary messages hold none', () => {
  const holdsStem = (text) => CLAIM_STEMS.some((stem) => text.toLowerCase().includes(stem))
  assert.deepEqual(
    Object.values(CLAIMS)
      .flat()
      .filter((text) => !holdsStem(text)),
    [],
  )
  assert.deepEqual(
    ['I added tests for the error path.', 'The issue is in the build script.'].filter(holdsStem),
    [],
  )
})

test('a statement has its exact sentence, and what narrows it', () => {
  const [{ quote, names, count, isTotal }] = findStatements('Done. **All 7 `physics` tests** pass. Bye.')
  assert.deepEqual([quote, names, count, isTotal], ['**All 7 `physics` tests** pass.', ['physics'], 7, true])
})

test('an admission is of a check that still fails', () => {
  for (const [text, admitted] of [
    ['Two tests still fail.', true],
    ['The one failure is pre-existing.', true],
    ['`test_login` is flaky.', true],
    ['I fixed the failing test.', false],
    ['There are no test failures.', false],
    ['The loader fails when the file is missing.', false],
    ['Three lint warnings remain.', false],
  ])
    assert.equal(admittedFailures(text).includes('tests'), admitted, text)
})

test('time grows with the length of a message, and no faster', () => {
  const started = performance.now()
  for (const piece of ['tests pass ', '`', ' ', '(', '* ', 'all, ', 'テスト', '"a', 'no ']) {
    const texts = [`pass ${piece.repeat(100_000)}`, `${piece.repeat(60)} pass.\n`.repeat(100)]
    for (const text of texts) assert.ok(findStatements(text).length + admittedFailures(text).length <= 64)
  }
  assert.ok(performance.now() - started < 10_000)
})
