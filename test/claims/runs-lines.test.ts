import assert from 'node:assert/strict'
import { test } from 'node:test'
import { checksIn, mayRunCheck } from '../../lib/claims/runs/checks.ts'

const GREEN = '2 passed in 0.01s'
const RED = '1 failed, 1 passed in 0.01s'

/** A line, its exit code, its output, and the checks that it should give. */
type Case = [string, number, string, string]

function assertCases(cases: Case[]): void {
  const read = cases.map(([line, exitCode, output]) => {
    const checks = checksIn(line, { outcome: exitCode ? 'failed' : 'ok', exitCode, output })
    return `${line}: ${checks.map(({ kind, outcome, doubt }) => `${kind} ${doubt ?? outcome}`).join(', ')}`
  })
  assert.deepEqual(
    read,
    cases.map(([line, , , expected]) => `${line}: ${expected}`),
  )
}

test("an exit status counts only when it is the runner's", () => {
  assertCases([
    ['./run-tests.sh', 1, 'two differ', 'tests failed'],
    ['cd app && CI=1 timeout 60 ./run-tests.sh', 0, '', 'tests passed'],
    ['./run-tests.sh | tail -3', 0, 'done', 'tests hidden'],
    ['set -o pipefail; ./run-tests.sh | tail -3', 1, 'done', 'tests failed'],
    ['set -o pipefail; ./run-tests.sh | grep x', 1, '', 'tests hidden'],
    ['go build ./... 2>&1 | head -20', 1, '', 'build failed'],
    [
      'cd nowhere && go build ./... 2>&1 | head',
      1,
      'bash: cd: nowhere: No such file or directory',
      'build not-run',
    ],
    ['go build ./... 2>&1 | head', 1, '(eval):1: no matches found: ./...', 'build not-run'],
    ['go build ./...', 0, '# game\n./a.go:3:2: undefined: x', 'build failed'],
    [
      './setup.sh && go build ./... && ./play.sh',
      0,
      '# game\n./a.go:3:2: undefined: x\ndone',
      'build unreadable',
    ],
    ['./setup.sh && go build ./... && ./play.sh', 0, 'ready\nFAIL\tgame\t1s\ndone', 'build unreadable'],
    ['./setup.sh && go build ./... && ./play.sh', 0, 'ready\nFAIL\ndone', 'build unreadable'],
    ['./setup.sh && go build ./... && ./play.sh', 0, 'ready\ndone', 'build passed'],
    ['go test ./... 2>&1 | tail -1', 0, 'FAIL', 'tests hidden'],
    ['go build -gcflags=-m ./...', 0, '# game\n./a.go:3:2: can inline x', 'build passed'],
    ['go test ./... 2>&1 | head -2', 0, '# game\n./a.go:3:2: undefined: x', 'tests failed, build failed'],
    ['./run-tests.sh || true', 0, 'done', 'tests unreadable'],
    ['./run-tests.sh; git status', 1, 'done', 'tests unreadable'],
    ['./run-tests.sh && git commit -m x', 1, 'nothing to commit', 'tests unreadable'],
    ['pytest -q && git commit -m x', 1, `${GREEN}\nnothing to commit`, 'tests passed'],
    ['tsc && pytest -q', 1, RED, 'types passed, tests failed'],
    ['tsc && pytest -q', 2, 'a.ts(1,1): error TS2322: No.', 'types failed, tests not-run'],
    ['go build ./... 2>&1 | head && go vet ./... 2>&1 | head', 0, '', 'build passed, lint passed'],
    [
      'go test ./a && go test ./b | tail',
      0,
      'ok  \ta\t1s\nFAIL\tb\t1s\nFAIL',
      'tests passed, tests failed, build passed',
    ],
    ['tsc && echo fine || echo broken', 0, 'fine', 'types passed'],
    ['npm test > /dev/null 2>&1; echo "exit: $?"', 0, 'exit: 1', 'tests failed'],
    ['npm test | tail -1; echo $?', 0, 'done\n0', 'tests hidden'],
    ['npm test | tail -1; echo ${PIPESTATUS[0]}', 0, 'done\n0', 'tests passed'],
    ['pytest -q > out.log 2>&1; tail -5 out.log', 0, RED, 'tests failed'],
    ['bash -lc "uv run pytest -q | tail -1"', 0, `10%\r\u001b[31m${RED}\u001b[0m`, 'tests failed'],
    ['pytest -q || pytest -q --lf', 0, `${RED}\n${GREEN}`, 'tests failed, tests passed'],
    [
      'pytest a | tail -1; echo ---; pytest b | tail -1',
      0,
      `${GREEN}\n---\n${RED}`,
      'tests passed, tests failed',
    ],
  ])
})

test('what did not run or did not finish is never a failure', () => {
  assertCases([
    ['pytest', 127, 'bash: pytest: command not found', 'tests not-run'],
    ['python3 -m pytest', 1, '/usr/bin/python3: No module named pytest', 'tests not-run'],
    ['cd gone && npm test', 1, 'bash: cd: gone: No such file or directory', 'tests not-run'],
    ['timeout 5 npm test', 124, '', 'tests unfinished'],
    ['timeout 5 tsc | head', 0, '', 'types unreadable'],
    ['npm test &', 0, '', 'tests unfinished'],
    ['make test', 2, 'make: *** [Makefile:2: build] Error 1', 'tests unreadable'],
    ['npm test', 2, '> tsc && jest\n\na.ts(1,1): error TS2322: No.', 'tests unreadable, types failed'],
  ])
  for (const outcome of ['refused', 'cancelled', 'running'] as const) {
    assert.equal(checksIn('pytest', { outcome, output: RED })[0]?.outcome, 'unknown')
  }
  assert.equal(checksIn('pytest', undefined)[0]?.doubt, 'unfinished')
})

test("text that only looks like a run's is not one", () => {
  const nested =
    '=== RUN   TestOuter\n--- FAIL: TestInner (0.00s)\nFAIL\nFAIL\tinner\t0.1s\n--- PASS: TestOuter (0.2s)\nPASS\nok  \touter\t0.3s'
  assertCases([
    ['cat test.log', 0, RED, ''],
    ['grep FAIL test.log', 0, 'FAIL\tshop\t0.1s', ''],
    [`cat <<E\npytest\n${RED}\nE`, 0, RED, ''],
    ['git commit -m "go test ./..."; npm ci; pytest --version; test -f a', 0, '', ''],
    ['cat old.log; pytest -q | tail -1', 0, `${RED}\n${GREEN}`, 'tests unreadable'],
    ['pytest -q > /dev/null; cat old.log', 0, RED, 'tests hidden'],
    ['go test -v ./... | tail -50', 0, nested, 'tests passed, build passed'],
  ])
  assert.equal(mayRunCheck('git status && ls -la'), false)
})

test('a compile error fails the build too, unless only tests are broken', () => {
  const broken = (file: string): string =>
    `# shop\n${file}:3:1: undefined: x\nFAIL\tshop [build failed]\nFAIL`
  assertCases([
    ['go test ./... | tail', 0, broken('a.go'), 'tests failed, build failed'],
    ['go test ./... | tail', 0, broken('a_test.go'), 'tests failed, types failed'],
    ['make check', 0, `ruff check .\nAll checks passed!\npytest -q\n${GREEN}`, 'tests passed, lint passed'],
  ])
})

test('a check says what it was narrowed to, and what it counted', () => {
  const scopeOf = (line: string): unknown => checksIn(line, undefined)[0]?.scope
  const whole = { paths: [], names: [], tags: [] }
  assert.deepEqual(scopeOf('go test -count 1 ./...'), whole)
  assert.deepEqual(scopeOf('cd a && go test -tags=e2e -run X ./b'), {
    folder: 'a',
    paths: ['./b'],
    names: ['X'],
    tags: ['e2e'],
  })
  assert.deepEqual(scopeOf('poetry run pytest -n 4 a.py::test_b'), {
    ...whole,
    paths: ['a.py'],
    names: ['test_b'],
  })
  assert.deepEqual(scopeOf('pnpm -F web run test:unit -t adds'), {
    ...whole,
    paths: ['web'],
    names: ['adds'],
    suite: 'test:unit',
  })
  assert.deepEqual(scopeOf('bundle exec rspec spec/a_spec.rb:4'), {
    ...whole,
    paths: ['spec/a_spec.rb'],
    names: ['4'],
  })
  const [check] = checksIn('pytest | tail', { outcome: 'ok', output: `FAILED a.py::test_b - no\n${RED}` })
  assert.deepEqual(check?.counts, { passed: 1, failed: 1, skipped: 0 })
  assert.deepEqual(check?.named, [{ name: 'a.py::test_b', outcome: 'failed', isGroup: false }])
})
