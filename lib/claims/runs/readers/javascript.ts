// node:test, Jest, Vitest, Mocha, Playwright and Bun.
import type { Counts } from '../check.ts'
import { addTest, countOf, emptyReading, summaryOf, type Reader } from './reader.ts'

function countsIn(text: string): Counts {
  return {
    passed: countOf(text, 'passed'),
    failed: countOf(text, 'failed'),
    skipped: countOf(text, 'skipped todo'),
  }
}

function withoutDuration(name: string): string {
  return name.replace(/ \(?[\d.]{1,12} ?m?s\)?$/, '')
}

export const nodeTest: Reader = {
  read(lines) {
    const reading = emptyReading()
    let totals = new Map<string, number>()
    let shown: string[] = []
    function close(): void {
      const total = (name: string): number => totals.get(name) ?? 0
      const counts = {
        passed: total('pass'),
        failed: total('fail') + total('cancelled'),
        skipped: total('skipped') + total('todo'),
      }
      // A test that timed out is `cancelled`, beside `fail 0`.
      const isComplete =
        totals.has('pass') &&
        ((totals.has('fail') && totals.has('cancelled')) || totals.get('tests') === counts.passed)
      if (totals.size > 0) reading.summaries.push(summaryOf(counts, shown, isComplete))
      ;[totals, shown] = [new Map(), []]
    }
    for (const line of lines) {
      const [, total, count] = /^[#ℹ] (tests|pass|fail|cancelled|skipped|todo) (\d+)$/.exec(line) ?? []
      const [, mark, name] =
        /^\s*(ok|not ok) \d+ - (.+)/.exec(line) ?? /^\s*([✔✖]) (.+ \([\d.]+ms\).*)/.exec(line) ?? []
      if (total) {
        if (totals.has(total)) close()
        totals.set(total, Number(count))
        if (count !== '0' || total === 'fail') shown.push(line)
      } else if (name && !name.includes(' # '))
        addTest(reading, line, withoutDuration(name), mark === 'ok' || mark === '✔')
    }
    close()
    return reading
  },
}

export const jest: Reader = {
  read(lines) {
    const reading = emptyReading()
    let suites: string | undefined
    for (const line of lines) {
      const [, result, file] =
        /^ ?(PASS|FAIL) {1,2}(?:[\w-]+ )?(\S+\.[cm]?[jt]sx?)(?: \([^)]*\))?$/.exec(line) ?? []
      const [, mark, name] = /^\s+([✓✕]) (.+)/.exec(line) ?? []
      if (file) addTest(reading, line, file, result === 'PASS', true)
      else if (name) addTest(reading, line, withoutDuration(name), mark === '✓')
      else if (/^Test Suites: +\d/.test(line)) {
        suites = line
        if (countOf(line, 'failed') > 0) reading.signs.push(line)
      } else if (/^Tests: +\d.* total$/.test(line)) {
        // A file that does not load fails only its suite.
        const summary = summaryOf(countsIn(line), suites ? [suites, line] : [line], suites !== undefined)
        reading.summaries.push(
          countOf(suites ?? '', 'failed') > 0 ? { ...summary, outcome: 'failed' } : summary,
        )
        suites = undefined
      } else if (line.startsWith('No tests found'))
        reading.summaries.push({ outcome: 'empty', lines: [line] })
    }
    const errors = lines.filter((line) => /^\s+\S+:\d+:\d+ - error TS\d+/.test(line))
    if (errors.length > 0 && lines.some((line) => line.endsWith('● Test suite failed to run'))) {
      reading.implies.push({ kind: 'types', outcome: 'failed', lines: errors })
    }
    return reading
  },
}

export const vitest: Reader = {
  read(lines, view) {
    const reading = emptyReading()
    let files: string | undefined
    for (const [at, line] of lines.entries()) {
      const [, passedFile] = /^ ✓ (\S+) \(\d+ tests?\b/.exec(line) ?? []
      const [, failed] = /^ FAIL {2}(\S+ [>[] .+)/.exec(line) ?? []
      if (passedFile) addTest(reading, line, passedFile, true, true)
      else if (failed) addTest(reading, line, failed, false)
      else if (/^ *Test Files {2}\d/.test(line)) {
        files = line
        if (countOf(line, 'failed') > 0) reading.signs.push(line)
      } else if (/^ *Tests {2}(?:\d.*\(\d+\)|no tests)$/.test(line)) {
        // Unhandled errors fail the run, and are counted on the next line.
        const errors = lines.slice(at + 1, at + 3).filter((next) => /^ *Errors {2}\d+ error/.test(next))
        const isComplete =
          files !== undefined &&
          view.keeps('     Errors  1 error') &&
          (!view.losesEnd || at + 1 < lines.length)
        const summary = summaryOf(countsIn(line), [...(files ? [files] : []), line, ...errors], isComplete)
        const hasFailed = errors.length > 0 || countOf(files ?? '', 'failed') > 0
        reading.summaries.push(hasFailed ? { ...summary, outcome: 'failed' } : summary)
        files = undefined
      } else if (line.startsWith('No test files found'))
        reading.summaries.push({ outcome: 'empty', lines: [line] })
    }
    return reading
  },
}

export const mocha: Reader = {
  read(lines, view) {
    const reading = emptyReading()
    for (const [at, line] of lines.entries()) {
      const [, name] = /^ {2,}✔ (.+)/.exec(line) ?? []
      if (name) addTest(reading, line, withoutDuration(name), true)
      else if (/^ *\d+ failing$/.test(line)) reading.signs.push(line)
      else if (/^ *\d+ passing \(\d+\w+\)$/.test(line)) {
        const after = lines.slice(at + 1, at + 3)
        const shown = [line, ...after.filter((next) => /^ *\d+ (?:pending|failing)$/.test(next))]
        const text = shown.join()
        const counts = {
          passed: countOf(text, 'passing'),
          failed: countOf(text, 'failing'),
          skipped: countOf(text, 'pending'),
        }
        reading.summaries.push(
          summaryOf(counts, shown, view.keeps('  1 failing') && (!view.losesEnd || after.length === 2)),
        )
      }
    }
    return reading
  },
}

export const playwright: Reader = {
  read(lines, view) {
    const reading = emptyReading()
    const shown: string[] = []
    let sawStart = !view.losesStart
    for (const line of lines) {
      // A ✘ is no sign of failure, since a retry may follow.
      const [, name] = /^ {2}✓ +\d+ (.+ › .+)/.exec(line) ?? []
      if (name) addTest(reading, line, withoutDuration(name), true)
      else if (
        /^ {0,2}\d+ (?:passed \([\d.]+\w+\)|failed|flaky|skipped|interrupted|did not run|errors? (?:was|were) not a part of any test.*)$/.test(
          line,
        )
      )
        shown.push(line)
      else if (line === '' && shown.length === 0) sawStart = true
      else if (/^ {4}\S.* › /.test(line) && shown.at(-1)?.endsWith(' failed'))
        addTest(reading, line, line.replace(/ ─+$/, '').trim(), false)
      else if (line.startsWith('Error: No tests found'))
        reading.summaries.push({ outcome: 'empty', lines: [line] })
    }
    const text = shown.join()
    const counts = { ...countsIn(text), passed: countOf(text, 'passed flaky') }
    // The failures are counted first, so `tail` can leave the passes alone on show.
    const isComplete =
      sawStart &&
      !view.losesEnd &&
      view.keeps('  1 failed') &&
      countOf(text, 'interrupted did error errors') === 0
    const isOwn = text.includes('passed (') || lines.some((line) => line.includes(' › '))
    if (shown.length > 0 && isOwn) reading.summaries.push(summaryOf(counts, shown, isComplete))
    return reading
  },
}

export const bunTest: Reader = {
  read(lines) {
    const reading = emptyReading()
    let passes: string | undefined
    for (const line of lines) {
      const [, result, name] = /^\((pass|fail)\) (.+?)(?: \[[\d.]+ms\])?$/.exec(line) ?? []
      if (name) addTest(reading, line, name, result === 'pass')
      else if (/^ ?\d+ pass$/.test(line)) passes = line
      else if (/^ ?\d+ fail$/.test(line)) {
        const counts = { passed: countOf(passes ?? '', 'pass'), failed: countOf(line, 'fail'), skipped: 0 }
        reading.summaries.push(summaryOf(counts, passes ? [passes, line] : [line], passes !== undefined))
      }
    }
    return reading
  },
}
