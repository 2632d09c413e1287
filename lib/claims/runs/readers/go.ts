// go test (plain, -v, -json), gotestsum, go build and go vet.
import { isWhole, viewThrough, type View } from '../line/view.ts'
import { addTest, byLines, countOf, emptyReading, summaryOf, type Reader, type Reading } from './reader.ts'

const PACKAGE = /^(ok|FAIL)\s+(\S+)\s+(?:[\d.]+s\b|\(cached\)|\[(?:build|setup) failed\])/
const TEST = /^(\s*)--- (PASS|FAIL|SKIP): (\S+)/
const DIAGNOSTIC = /^(?:vet: )?[^\s:]+\.go:\d+:\d+: /
const MISSING_PACKAGE =
  /directory not found$|^no Go files in |^pattern \S+: |^package \S+ is not in (?:std|GOROOT)/

/** `-gcflags` makes a build that succeeds print notes of the same shape as errors. */
export function isRejectedByGo(words: readonly string[], lines: readonly string[]): boolean {
  return (
    /^go (?:build|vet|test(?: \S+)* -c)(?: |$)/.test(words.join(' ')) &&
    !words.some((word) => word.includes('gcflags')) &&
    lines.some((line) => DIAGNOSTIC.test(line))
  )
}

/** The lines that tell of a compile error or a failed package, whichever step of a line printed them. */
export function goFailuresIn(commands: readonly string[], lines: readonly string[]): string[] {
  const hasNotes = commands.some((command) => command.includes('gcflags'))
  return withoutNestedRuns(lines, viewThrough([], lines.length)).filter(
    (line, at, all) =>
      /^FAIL(?:$|\t)/.test(line) || (!hasNotes && DIAGNOSTIC.test(line) && /^# \S/.test(all[at - 1] ?? '')),
  )
}

/** An event of `-json` as the plain line that it stands for. */
function plainLine(line: string): string {
  if (!line.startsWith('{"')) return line
  const field = (pattern: RegExp): string | undefined => pattern.exec(line)?.[1]
  const action = field(/"Action":"([\w-]+)"/)
  const test = field(/"Test":"([^"]+)"/)
  const text = field(/"Output":"(.*)\\n"/)?.replaceAll('\\t', '\t') ?? ''
  if (action === 'build-output' || (!test && text.startsWith('ok'))) return text
  if (test) return /^(?:pass|fail|skip)$/.test(action ?? '') ? `--- ${action?.toUpperCase()}: ${test}` : ''
  if (action !== 'fail') return ''
  return `FAIL\t${field(/"Package":"([^"]+)"/)}\t${line.includes('"FailedBuild"') ? '[build failed]' : `${field(/"Elapsed":([\d.]+)/) ?? 0}s`}`
}

/** A package's failure inside a test that went on to pass came from a `go test` which that test started. */
function withoutNestedRuns(lines: readonly string[], view: View): string[] {
  const kept: string[] = []
  const starts = new Map<string, number>()
  const isFromStart = !view.isFiltered && !view.losesEnd
  let failedAt = -1
  for (const line of lines) {
    if (line.startsWith('=== RUN')) starts.set(line.slice(7).trim(), kept.length)
    else if (line.startsWith('FAIL\t')) failedAt = kept.length
    else if (failedAt >= 0 && line.startsWith('--- PASS: ')) {
      const start = starts.get(TEST.exec(line)?.[3] ?? '') ?? (isFromStart && view.losesStart ? 0 : Infinity)
      // Two packages may have tests of one name, so the start must have been seen for this one.
      if (start <= failedAt && !view.isFiltered) [kept.length, failedAt] = [Math.min(start, kept.length), -1]
    }
    if (line.startsWith('--- ')) starts.delete(TEST.exec(line)?.[3] ?? '')
    kept.push(line)
  }
  return kept
}

function readTests(output: readonly string[], view: View, isOnePackage: boolean): Reading {
  const reading = emptyReading()
  const isJson = output.some((line) => line.startsWith('{"Time":'))
  const lines = isJson ? output.map(plainLine) : withoutNestedRuns(output, view)
  const counts = { passed: 0, failed: 0, skipped: 0 }
  const passes: string[] = []
  const failures: string[] = []
  const idle: string[] = []
  for (const line of lines) {
    const [, indent, result, test] = TEST.exec(line) ?? []
    const [, verdict, name] = PACKAGE.exec(line) ?? []
    if (test) {
      if (result !== 'SKIP') addTest(reading, line, test, result === 'PASS')
      if (!indent && !test.includes('/'))
        counts[result === 'PASS' ? 'passed' : result === 'FAIL' ? 'failed' : 'skipped']++
    } else if (/\[no test(?: files|s to run)\]$/.test(line)) idle.push(line)
    else if (name) {
      reading.named.push({ name, outcome: verdict === 'ok' ? 'passed' : 'failed', isGroup: true })
      ;(verdict === 'ok' ? passes : failures).push(line)
    }
  }
  // The compiler's errors come first, so `head` may show them and cut the package's own line.
  const heading = lines.findIndex((line, at) => /^# \w/.test(line) && DIAGNOSTIC.test(lines[at + 1] ?? ''))
  const isRejected =
    heading >= 0 &&
    reading.named.length + idle.length === 0 &&
    !lines.some((line) => line.startsWith('=== RUN'))
  if (isRejected) failures.push(lines[heading] ?? '')
  const isBuildBroken = isRejected || failures.some((line) => line.endsWith(' failed]'))
  // A mistyped path is reported as a package whose setup failed.
  const isMistyped = isBuildBroken
    ? !lines.some((line) => DIAGNOSTIC.test(line) || line.includes('import cycle'))
    : lines.some((line) => MISSING_PACKAGE.test(line))
  if (
    isMistyped &&
    (isBuildBroken || passes.length === 0) &&
    reading.signs.length === 0 &&
    failures.every((line) => line.endsWith('[setup failed]'))
  ) {
    return { ...emptyReading(), summaries: [{ outcome: 'empty', lines: failures }] }
  }
  // A mistyped path ends in the same word, so alone it does not say that any test ran.
  if (!isWhole(view) && lines.join('').trim() === 'FAIL')
    return { ...emptyReading(), summaries: [{ outcome: 'partial', lines: ['FAIL'] }] }
  const errors = isBuildBroken ? lines.filter((line) => DIAGNOSTIC.test(line)) : []
  const last = lines.findLast((line) => line === 'FAIL' || PACKAGE.test(line))
  // After a failure in any package, the last line is a bare FAIL. JSON has no such line.
  const sawEnd = isOnePackage || (!view.losesEnd && !view.mayStopEarly && !(isJson && view.losesStart))
  const alarms = isJson ? ['{"Action":"fail"}'] : view.losesStart ? ['FAIL'] : ['FAIL\tpackage\t0.1s']
  const isComplete =
    sawEnd && (view.keeps(...alarms) || (!isJson && view.keeps('FAIL')) || (isOnePackage && !view.losesEnd))
  const known = isWhole(view) && counts.passed > 0 ? counts : undefined
  if (
    failures.length > 0 ||
    last === 'FAIL' ||
    (reading.signs.length > 0 && passes.length > 0 && !isOnePackage)
  ) {
    const shown = [...errors.slice(0, 2), ...reading.signs.slice(0, 3), ...failures]
    reading.summaries.push({ outcome: 'failed', lines: shown.length > 0 ? shown : ['FAIL'], counts: known })
  } else if (passes.length > 0) {
    const allSkipped = isWhole(view) && counts.passed === 0 && counts.skipped > 0
    reading.summaries.push({
      outcome: allSkipped ? 'empty' : isComplete ? 'passed' : 'partial',
      lines: passes,
      counts: known,
    })
  } else if (idle.length > 0 && reading.signs.length === 0) {
    reading.summaries.push({ outcome: isWhole(view) ? 'empty' : 'partial', lines: idle })
  }
  const compiled = isWhole(view) || (isComplete && failures.length === 0 && last !== 'FAIL')
  if (isBuildBroken) implyFromErrors(reading, errors, lines)
  else if (compiled && heading < 0 && last !== undefined && reading.named.length + idle.length > 0) {
    reading.implies.push({ kind: 'build', outcome: 'passed', lines: [...passes, ...failures, ...idle] })
  }
  return reading
}

function implyFromErrors(reading: Reading, errors: string[], lines: readonly string[]): void {
  // `go test` also calls vet's findings a failed build, under this heading.
  if (errors.length === 0 || lines.some((line) => line.startsWith('# ['))) return
  // `go build` leaves test files out, so it would still pass.
  const isInTests = errors.every((line) => line.includes('_test.go:'))
  reading.implies.push({ kind: isInTests ? 'types' : 'build', outcome: 'failed', lines: errors })
}

export const goTest: Reader = { read: (lines, view) => readTests(lines, view, false) }

/** Its one `ok` is the whole answer, whatever was cut around it. */
export const goTestOfOnePackage: Reader = { read: (lines, view) => readTests(lines, view, true) }

export const gotestsum: Reader = {
  read(lines, view) {
    const reading = emptyReading()
    for (const line of lines) {
      if (!/^DONE (?:\d+ runs, )?\d+ tests?\b/.test(line)) continue
      const [failed, skipped] = [countOf(line, 'failure failures error errors'), countOf(line, 'skipped')]
      const passed = Math.max(0, countOf(line, 'test tests') - failed - skipped)
      // After reruns, the totals still count the failures that a later attempt made good.
      const isRerun = line.includes(' runs, ')
      reading.summaries = [
        isRerun
          ? { outcome: 'partial', lines: [line] }
          : summaryOf({ passed, failed, skipped }, [line], !view.losesEnd),
      ]
    }
    return reading
  },
}

export const goCompiler: Reader = byLines({
  sign: DIAGNOSTIC,
  empty: /^go: warning: .* matched no packages/,
  isSilent: true,
})
