// pytest, unittest and RSpec.
import { addTest, countOf, emptyReading, summaryOf, type Reader } from './reader.ts'

const PYTEST_SUMMARY =
  /^(?:=+ )?(?:no tests ran|\d+ (?:subtests )?[a-z]+(?:, \d+ (?:subtests )?[a-z]+)*) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/

export const pytest: Reader = {
  read(lines) {
    const reading = emptyReading()
    let open = 0
    for (const line of lines) {
      const [, name, result] = /^([^\s:]+::\S+) (PASSED|FAILED|ERROR)\b/.exec(line) ?? []
      const [, failed] = /^(?:FAILED|ERROR) ([^\s:]+\.py(?:::\S+)?)(?: - |$)/.exec(line) ?? []
      if (name ?? failed) addTest(reading, line, name ?? failed ?? '', result === 'PASSED')
      else if (line.includes('= test session starts =')) open++
      else if (PYTEST_SUMMARY.test(line) && !/^\d+ (?:files?|modules?|packages?)\b/.test(line)) {
        const counts = {
          passed: countOf(line, 'passed xpassed'),
          failed: countOf(line, 'failed error errors'),
          skipped: countOf(line, 'skipped xfailed'),
        }
        // A session that a test started ends inside the outer one.
        if (--open > 0) [reading.signs, reading.named] = [[], []]
        else reading.summaries.push(summaryOf(counts, [line]))
        open = Math.max(open, 0)
      }
    }
    if (open > 1) [reading.signs, reading.named] = [[], []]
    return reading
  },
}

/** With `-s`, a passing run prints the failures of a session that a test started. Only its own summary then tells. */
export const uncapturedPytest: Reader = {
  read: (lines, view) =>
    view.keeps('=== 1 passed in 0.10s ===') ? pytest.read(lines, view) : emptyReading(),
}

export const unittest: Reader = {
  read(lines) {
    const reading = emptyReading()
    let ran: string | undefined
    for (const line of lines) {
      const [, name, result] = /^(\w+) \([\w.]+\) \.\.\. (ok|FAIL|ERROR)$/.exec(line) ?? []
      const [, failed] = /^(?:FAIL|ERROR): (\w+) \([\w.]+\)/.exec(line) ?? []
      if (name ?? failed) addTest(reading, line, name ?? failed ?? '', result === 'ok')
      else if (/^Ran \d+ tests? in [\d.]+s$/.test(line)) ran = line
      else if (/^FAILED \([a-z ]+=\d/.test(line) || (ran && /^(?:OK|NO TESTS RAN)(?: \(.*\))?$/.test(line))) {
        const text = line.replace(/(\b[a-z]+(?: [a-z]+)?)=(\d+)/g, '$2 $1')
        const [broken, skipped] = [
          countOf(text, 'failures errors unexpected'),
          countOf(text, 'skipped expected'),
        ]
        const passed = Math.max(0, countOf(ran ?? '', 'test tests') - broken - skipped)
        const summary = summaryOf({ passed, failed: broken, skipped }, ran ? [ran, line] : [line])
        reading.summaries.push(ran ? summary : { ...summary, counts: undefined })
        ran = undefined
      }
    }
    return reading
  },
}

export const rspec: Reader = {
  read(lines) {
    const reading = emptyReading()
    for (const line of lines) {
      const [, name] = /^rspec \S+ # (.+)/.exec(line) ?? []
      if (name) addTest(reading, line, name, false)
      else if (/^\d+ (?:examples?, |runs, \d+ assertions, )\d+ failures?\b/.test(line)) {
        const [failed, skipped] = [
          countOf(line, 'failure failures error errors'),
          countOf(line, 'pending skips'),
        ]
        const passed = Math.max(0, countOf(line, 'example examples runs') - failed - skipped)
        reading.summaries.push(summaryOf({ passed, failed, skipped }, [line]))
      }
    }
    return reading
  },
}
