import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import fc from 'fast-check'
import { checksIn } from '../../lib/claims/runs/checks.ts'
import { seeded } from '../support/seeded.ts'

interface Recording {
  kind: string
  outcome: string
  exitCode: number
  command: string
  lines: string[]
}

type Filter = [command: string, apply: (lines: string[]) => string[]]

const FOLDER = new URL('../fixtures/runs/', import.meta.url)
const RECORDINGS: Recording[] = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.txt'))
  .flatMap((name) => readFileSync(new URL(name, FOLDER), 'utf8').split(/^@@ /m).slice(1))
  .map((text) => {
    const [heading = '', ...lines] = text.slice(0, -1).split('\n')
    const [kind = '', outcome = '', code, ...command] = heading.split(' ')
    return { kind, outcome, exitCode: Number(code), command: command.join(' '), lines }
  })

const tail = (count: number): Filter => [`tail -${count}`, (lines) => lines.slice(-count)]
const head = (count: number): Filter => [`head -n ${count}`, (lines) => lines.slice(0, count)]
const grep = (pattern: string, isInverted = false): Filter => [
  `grep -E${isInverted ? 'v' : ''} '${pattern}'`,
  (lines) => lines.filter((line) => new RegExp(pattern).test(line) !== isInverted),
]
const PATTERNS = [
  'pass',
  'ok',
  'PASS|FAIL',
  'passed|failed',
  '^ok|^FAIL',
  'Tests',
  'error',
  'fail',
  'FAIL',
  'test result',
]

function outcomeThrough({ kind, command, lines }: Recording, filters: Filter[]): string | undefined {
  const line = [`${command} 2>&1`, ...filters.map(([filter]) => filter)].join(' | ')
  const output = filters.reduce((left, [, apply]) => apply(left), lines).join('\n')
  return checksIn(line, { outcome: 'ok', output: output.trim() }).find((check) => check.kind === kind)
    ?.outcome
}

test('every recording reads as it ended: alone, with CRLF, and behind a pipe that cuts nothing', () => {
  const wrong = RECORDINGS.flatMap((recording) => {
    const { kind, command, lines, exitCode, outcome } = recording
    const alone = ['\n', '\r\n'].map(
      (ending) =>
        checksIn(command, { outcome: exitCode ? 'failed' : 'ok', exitCode, output: lines.join(ending) }).find(
          (check) => check.kind === kind,
        )?.outcome,
    )
    const piped = [tail(200), head(200), tail(30)].map((filter) => outcomeThrough(recording, [filter]))
    const isKnownByOutput = kind === 'tests' && !command.includes('gradle') && outcome !== 'unknown'
    const scripted = isKnownByOutput
      ? [outcomeThrough({ ...recording, command: './run-tests.sh' }, [tail(200)])]
      : []
    const read = [...alone, ...piped, ...scripted]
    return read.every((found) => found === outcome) ? [] : [`${command}: ${outcome}, read as ${read.join()}`]
  })
  assert.notEqual(RECORDINGS.length, 0)
  assert.deepEqual(wrong, [])
})

test('no head, tail or grep turns a failure into a pass, or a pass into a failure', () => {
  const wrong = RECORDINGS.flatMap((recording) => {
    const counts = recording.lines.map((_, at) => at + 1)
    const filters = [
      ...counts.map(head),
      ...counts.map(tail),
      ...PATTERNS.flatMap((pattern) => [grep(pattern), grep(pattern, true)]),
    ]
    return filters
      .filter((filter) => ![recording.outcome, 'unknown'].includes(outcomeThrough(recording, [filter]) ?? ''))
      .map(([filter]) => `${recording.command} | ${filter}`)
  })
  assert.deepEqual(wrong, [])
})

test('a failure that is cut off after a word for passing is no pass', () => {
  const wrong = RECORDINGS.filter(({ outcome }) => outcome === 'failed').flatMap(
    ({ command, kind, lines }) => {
      const whole = lines.join('\n')
      return [...whole.matchAll(/pass\w*|\bok\b|success\w*/gi)].flatMap(({ 0: word, index }) => {
        const output = whole.slice(0, index + word.length)
        const checks = checksIn(`${command} 2>&1 | cat`, { outcome: 'ok', output, cut: true })
        return checks.find((check) => check.kind === kind)?.outcome === 'passed' ? output.slice(-80) : []
      })
    },
  )
  assert.deepEqual(wrong, [])
})

test('a failure never reads as a pass under stacked filters, or when the client cuts it', () => {
  const count = fc.integer({ min: 1, max: 40 })
  const filter = fc.oneof(
    count.map(head),
    count.map(tail),
    fc.tuple(fc.constantFrom(...PATTERNS), fc.boolean()).map((args) => grep(...args)),
  )
  const failures = fc.constantFrom(...RECORDINGS.filter(({ outcome }) => outcome === 'failed'))
  fc.assert(
    fc.property(
      failures,
      fc.array(filter, { minLength: 2, maxLength: 3 }),
      fc.nat(1500),
      (recording, filters, length) => {
        assert.notEqual(
          outcomeThrough(recording, filters),
          'passed',
          `${recording.command} | ${filters.map(([text]) => text).join(' | ')}`,
        )
        const output = recording.lines.join('\n').slice(0, length)
        const checks = checksIn(`${recording.command} 2>&1 | cat`, { outcome: 'ok', output, cut: true })
        assert.notEqual(
          checks.find(({ kind }) => kind === recording.kind)?.outcome,
          'passed',
          recording.command,
        )
      },
    ),
    seeded(8, 400),
  )
})

test('no line and no output makes it throw or take long', () => {
  const words = fc.constantFrom(
    ...'go test|npm test|make|pytest|&&|;|(|)|{|}|"|$?|echo|>|<<E|\n|&|-k|cd|bash -c|if|then|fi|grep|[|\\'.split(
      '|',
    ),
    '|',
    '||',
  )
  const lines = fc.array(
    fc.oneof(fc.string(), fc.constantFrom(...RECORDINGS.flatMap((recording) => recording.lines))),
  )
  fc.assert(
    fc.property(fc.array(words), lines, (line, output) =>
      Array.isArray(checksIn(line.join(' '), { outcome: 'ok', output: output.join('\n') })),
    ),
    seeded(8, 200),
  )
  const started = process.cpuUsage()
  for (const piece of [
    ' ',
    '1 ',
    'a:',
    '\u001b[',
    'a > ',
    '1 passed, ',
    '--- PASS: a\nFAIL\ta\t1s\n',
    '$ tsc\n',
  ]) {
    const output = `${piece.repeat(100)}x\n`.repeat(100_000 / (piece.length * 100))
    checksIn(`make ci | grep -E '(.*)*x'; gradle test`, { outcome: 'ok', output })
  }
  for (const piece of ['(', 'go test && ', '$(', 'make test | '])
    checksIn(`${piece.repeat(5000)}go test`, undefined)
  assert.ok(process.cpuUsage(started).user < 3_000_000)
})
