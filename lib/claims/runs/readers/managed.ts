// Maven, Gradle and dotnet, which compile and test in one run.
import { isWhole } from '../line/view.ts'
import { addTest, byLines, countOf, emptyReading, summaryOf, type Reader, type Reading } from './reader.ts'

const MAVEN_SUCCESS = /^\[INFO\] BUILD SUCCESS$/
const MAVEN_NOT_COMPILED =
  /^\[ERROR\] (?:COMPILATION ERROR|Failed to execute goal \S+:(?:compile|testCompile) .*Compilation failure)/
const GRADLE_SUCCESS = /^BUILD SUCCESSFUL in /
const GRADLE_NOT_COMPILED = /^(?:> Task \S*:compile\w+ FAILED|Execution failed for task '\S*:compile\w+')/
const DOTNET_ERROR = /^\S.*: error (?:CS|FS|BC)\d+: /

/** The number after a label, as in `Failures: 2`. */
function labelled(text: string, labels: string): number {
  return countOf(text.toLowerCase().replace(/\b([a-z]+): +(\d+)/g, '$2 $1'), labels)
}

/** Code that does not compile fails its tests. The build itself fails unless the fault is in a test. */
function addCompilation(reading: Reading, errors: string[], inTests: RegExp): Reading {
  const [summary] = reading.summaries
  if (errors.length > 0 && summary?.outcome !== 'passed') {
    reading.summaries = [{ outcome: 'failed', lines: errors }]
    reading.implies.push({
      kind: errors.some((line) => inTests.test(line)) ? 'types' : 'build',
      outcome: 'failed',
      lines: errors,
    })
  } else if (summary?.outcome === 'passed')
    reading.implies.push({ kind: 'build', outcome: 'passed', lines: summary.lines })
  return reading
}

export const mavenTest: Reader = {
  read(lines, view) {
    const reading = emptyReading()
    const totals: string[] = []
    const closing: string[] = []
    for (const line of lines) {
      const [, group] = /^\[\w+\] Tests run: .* - in (\S+)$/.exec(line.replace(' -- in ', ' - in ')) ?? []
      // A class that failed may pass on a rerun, so only the totals are a sign.
      if (group)
        reading.named.push({
          name: group,
          outcome: line.includes('<<<') ? 'failed' : 'passed',
          isGroup: true,
        })
      else if (
        /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/.test(line)
      )
        totals.push(line)
      else if (/^\[ERROR\] Failed to execute goal .*There (?:are|were) test failures/.test(line))
        closing.push(line)
    }
    const success = lines.find((line) => MAVEN_SUCCESS.test(line))
    const text = totals.join()
    const [failed, skipped] = [labelled(text, 'failures errors'), labelled(text, 'skipped')]
    const counts = { passed: Math.max(0, labelled(text, 'run') - failed - skipped), failed, skipped }
    if (totals.length > 0)
      reading.summaries.push(
        summaryOf(counts, [...totals, ...(success ? [success] : [])], success !== undefined),
      )
    if (closing.length > 0 && failed === 0) reading.summaries = [{ outcome: 'failed', lines: closing }]
    if (success && totals.length === 0)
      reading.summaries.push({ outcome: isWhole(view) ? 'empty' : 'partial', lines: [success] })
    return addCompilation(
      reading,
      lines.filter((line) => MAVEN_NOT_COMPILED.test(line)),
      /:testCompile /,
    )
  },
}

export const mavenBuild: Reader = byLines({
  passed: MAVEN_SUCCESS,
  failed: /^\[INFO\] BUILD FAILURE$/,
  sign: /^\[ERROR\] (?:COMPILATION ERROR|Failed to execute goal)/,
})

export const gradleTest: Reader = {
  read(lines) {
    const reading = emptyReading()
    const failures = lines.filter((line) =>
      /^(?:> Task \S*:\w*[tT]est FAILED|> There were failing tests|\d+ tests? completed, \d+ failed)/.test(
        line,
      ),
    )
    const success = lines.find((line) => GRADLE_SUCCESS.test(line))
    const tasks = lines.filter((line) => /^> Task \S*:test\b/.test(line))
    const none = lines.filter((line) => line.startsWith('> No tests found for given includes'))
    for (const line of lines) {
      const [, name, result] = /^(\w\S* > .+) (PASSED|FAILED)$/.exec(line) ?? []
      if (name)
        reading.named.push({ name, outcome: result === 'PASSED' ? 'passed' : 'failed', isGroup: false })
    }
    const total = failures.find((line) => /^\d/.test(line)) ?? ''
    const [failed, skipped] = [countOf(total, 'failed'), countOf(total, 'skipped')]
    const counts = total
      ? { passed: countOf(total, 'test tests') - failed - skipped, failed, skipped }
      : undefined
    const isIdle = tasks.length > 0 && tasks.every((line) => /(?:NO-SOURCE|SKIPPED)$/.test(line))
    if (none.length > 0 || (success && isIdle))
      reading.summaries.push({ outcome: 'empty', lines: [...none, ...tasks] })
    // With a retry plugin or `ignoreFailures`, failures are listed and the build succeeds.
    else if (success)
      reading.summaries.push({ outcome: failures.length > 0 ? 'partial' : 'passed', lines: [success] })
    else if (failures.length > 0) reading.summaries.push({ outcome: 'failed', lines: failures, counts })
    return addCompilation(
      reading,
      lines.filter((line) => GRADLE_NOT_COMPILED.test(line)),
      /:compileTest/,
    )
  },
}

export const gradleBuild: Reader = byLines({
  passed: GRADLE_SUCCESS,
  failed: /^BUILD FAILED in /,
  sign: GRADLE_NOT_COMPILED,
})

export const dotnetTest: Reader = {
  sumsUpParts: true,
  read(lines, view) {
    const reading = emptyReading()
    const sawAll =
      !view.losesStart &&
      !view.losesEnd &&
      view.keeps('Failed!  - Failed:     1, Passed:     1, Skipped:     0, Total:     2')
    for (const line of lines) {
      const [, result, name] = /^ {2}(Passed|Failed) (\S+) \[[^\]]+\]$/.exec(line) ?? []
      if (name) addTest(reading, line, name, result === 'Passed')
      else if (/^(?:(?:Passed|Failed|Skipped)! +- Failed:|Test summary: total:) /.test(line)) {
        const counts = {
          passed: labelled(line, 'passed succeeded'),
          failed: labelled(line, 'failed'),
          skipped: labelled(line, 'skipped'),
        }
        reading.summaries.push(summaryOf(counts, [line], sawAll || line.startsWith('Test summary')))
      } else if (/^Test Run (?:Successful|Failed)\.$/.test(line)) {
        reading.summaries.push({
          outcome: line.includes('Failed') ? 'failed' : sawAll ? 'passed' : 'partial',
          lines: [line],
        })
      } else if (/^No test (?:is available|matches the given)/.test(line))
        reading.summaries.push({ outcome: 'empty', lines: [line] })
    }
    const errors = lines.filter((line) => DOTNET_ERROR.test(line))
    // One project's tests may pass while another does not compile.
    return addCompilation(errors.length > 0 ? emptyReading() : reading, errors, /Tests?\.\w+proj\]$/)
  },
}

export const dotnetBuild: Reader = byLines({
  passed: /^Build succeeded\b/,
  failed: /^Build (?:FAILED\.|failed with )|^ +[1-9]\d* Error\(s\)$/,
  sign: DOTNET_ERROR,
})
