// cargo test, nextest, build, check and clippy.
import { isWhole } from '../line/view.ts'
import { addTest, byLines, countOf, emptyReading, summaryOf, type Reader, type Reading } from './reader.ts'

const NOT_COMPILED = /^error: could not compile `/
const ERROR = /^error\[E\d+\]: /
const FINISHED = /^ *Finished (?:`[\w-]+` profile|dev|release|test) \[/

function addCompilation(reading: Reading, lines: readonly string[]): Reading {
  const failures = lines.filter((line) => NOT_COMPILED.test(line))
  if (failures.length > 0 || reading.summaries.length + reading.named.length === 0) {
    const errors = [...lines.filter((line) => ERROR.test(line)).slice(0, 2), ...failures]
    if (failures.length === 0)
      return { ...reading, signs: lines.some((line) => FINISHED.test(line)) ? [] : errors }
    // A test may print what the compiler said of code that should not compile.
    if (reading.summaries.length > 0) return reading
    const isInTests = failures.every((line) => /\((?:\w+ (?:"[^"]+" )?test|test "[^"]+")\)/.test(line))
    reading.summaries.push({ outcome: 'failed', lines: errors })
    reading.implies.push({ kind: isInTests ? 'types' : 'build', outcome: 'failed', lines: errors })
  } else {
    reading.implies.push({ kind: 'build', outcome: 'passed', lines: reading.summaries[0]?.lines ?? [] })
  }
  return reading
}

export const cargoTest: Reader = {
  read(lines, view) {
    const reading = emptyReading()
    const results: string[] = []
    const closing: string[] = []
    for (const line of lines) {
      const [, name, result] = /^test (.+) \.\.\. (ok|FAILED)$/.exec(line) ?? []
      if (name) addTest(reading, line, name, result === 'ok')
      else if (/^test result: (?:ok|FAILED)\. \d+ passed/.test(line)) results.push(line)
      else if (/^error: (?:(?:doc)?test failed, to rerun|\d+ targets? failed)/.test(line)) closing.push(line)
    }
    const text = results.join()
    const counts = {
      passed: countOf(text, 'passed'),
      failed: countOf(text, 'failed'),
      skipped: countOf(text, 'ignored'),
    }
    const showsEnd = !view.losesEnd && !view.mayStopEarly
    const wouldSaySo =
      showsEnd && !view.losesErrors && view.keeps('error: test failed, to rerun pass `--lib`')
    const failed = results.filter((line) => line.includes('FAILED'))
    if (closing.length > 0) {
      reading.summaries.push({
        outcome: 'failed',
        lines: [...failed, ...closing],
        counts: isWhole(view) ? counts : undefined,
      })
    } else if (failed.length > 0 && wouldSaySo && failed.at(-1) !== results.at(-1)) {
      // Cargo did not complain, so a test printed that result.
      reading.summaries.push({ outcome: 'partial', lines: results })
    } else if (results.length > 0) {
      const sawAll =
        showsEnd && !view.losesStart && view.keeps('test result: FAILED. 1 passed; 1 failed; 0 ignored')
      const shown =
        failed.length > 0
          ? failed
          : results.filter((line) => counts.passed === 0 || !line.includes(' 0 passed'))
      const summary = summaryOf(counts, shown, sawAll || (wouldSaySo && counts.passed > 0))
      reading.summaries.push(sawAll ? summary : { ...summary, counts: undefined })
    }
    return addCompilation(reading, lines)
  },
}

export const nextest: Reader = {
  read(lines) {
    const reading = emptyReading()
    for (const line of lines) {
      // An attempt that may be retried starts with TRY.
      const [, result, name] = /^ +(PASS|FAIL) \[ *[\d.]+s\] (?:\([ \d/]+\) )?\S+ (\S+)$/.exec(line) ?? []
      if (name) addTest(reading, line, name, result === 'PASS')
      else if (/^ *Summary \[ *[\d.]+s\] [\d/]+ tests? run: .* skipped/.test(line)) {
        const counts = {
          passed: countOf(line, 'passed'),
          failed: countOf(line, 'failed timed exec'),
          skipped: countOf(line, 'skipped'),
        }
        reading.summaries.push(summaryOf(counts, [line], !/\d\/\d/.test(line)))
      }
    }
    return addCompilation(reading, lines)
  },
}

export const cargoCompiler: Reader = byLines({ passed: FINISHED, failed: NOT_COMPILED, sign: ERROR })
