// Weighs a run's summaries against its exit status. Where they disagree, the outcome is unknown.
import type { ClaimKind } from '../../../schemas/claims.ts'
import type { Check, Counts, Doubt } from './check.ts'
import { hasFailed, type Status } from './line/steps.ts'
import { isWhole, type View } from './line/view.ts'
import { isInterruption, whyNotRun, whyUnfinished } from './mishaps.ts'
import type { Reader, Reading, Summary } from './readers/reader.ts'
import { isChatter } from './scripts.ts'

export type Decision = Pick<Check, 'outcome' | 'doubt' | 'counts' | 'lines'>

export interface Observed {
  kind: ClaimKind
  isScript: boolean
  status: Status
  view: View
  lines: readonly string[]
  readings: (Reading & { reader: Reader })[]
  /** It surely ran, and prints nothing when all is well. */
  silenceIsPass: boolean
  /** Something else that the script runs has failed. */
  isBlamedElsewhere: boolean
}

const TALLY = /^pass(?:ed)?: ?(\d+),? +fail(?:ed)?: ?(\d+)\b/i

export function unknown(doubt: Doubt, lines: string[] = []): Decision {
  return { outcome: 'unknown', doubt, lines }
}

export function decide(run: Observed): Decision {
  const { status, lines, readings, isScript, view } = run
  const stopped = status === 0 ? undefined : whyUnfinished(lines)
  if (stopped !== undefined || isInterruption(status)) return unknown('unfinished', stopped ? [stopped] : [])

  const summaries = readings.flatMap((reading) => standingSummaries(reading, run))
  const having = (outcome: Summary['outcome']): Summary[] =>
    summaries.filter((summary) => summary.outcome === outcome)
  const signs = readings.flatMap((reading) =>
    reading.summaries.every(({ outcome }) => outcome === 'partial') ? reading.signs : [],
  )
  // Its pattern is slow to compile, and most runs are decided without it.
  const mishap = (): string | undefined => (status === 0 ? undefined : whyNotRun(lines))
  if (having('failed').length > 0) {
    // A build tool calls it a failure when it cannot even start, or fetch what it needs.
    const notRun = run.kind === 'build' && readings.every((reading) => reading.signs.length === 0) && mishap()
    if (notRun) return unknown('not-run', [notRun])
    const detail = readings.flatMap((reading) => reading.signs).slice(0, 3)
    const shown = new Set([...detail, ...having('failed').flatMap((summary) => summary.lines)])
    return { outcome: 'failed', lines: [...shown], counts: totalOf(summaries) }
  }
  if (signs.length > 0 && status !== 0) {
    const isOutvoted = having('passed').length > 0 && run.kind === 'tests' && !hasFailed(status)
    return isOutvoted ? unknown('unreadable', signs) : { outcome: 'failed', lines: signs }
  }

  const green = [...having('passed'), ...having('partial')].flatMap((summary) => summary.lines)
  const passed: Decision = { outcome: 'passed', lines: green, counts: totalOf(summaries) }
  if (having('empty').length > 0 && green.length === 0)
    return unknown(
      'no-tests',
      having('empty').flatMap((summary) => summary.lines),
    )
  if (status === 0) return signs.length > 0 && isScript ? unknown('unreadable', signs) : passed
  const notRun = (green.length === 0 || hasFailed(status)) && mishap()
  if (status === 126 || status === 127 || notRun) return unknown('not-run', notRun ? [notRun] : [])
  if (hasFailed(status)) return fromStatus(run, green)
  if (having('passed').length > 0 && having('partial').length === 0) {
    // A script may have gone on to another tool.
    return isScript && view.losesEnd ? unknown('hidden', green) : passed
  }
  if (!isWhole(view))
    return (run.kind === 'tests' && view.isFiltered && ownTally(lines)) || unknown('hidden', green)
  const isQuiet = !view.losesErrors && !view.mayStopEarly && status === undefined && lines.every(isChatter)
  return run.silenceIsPass && isQuiet ? passed : unknown('unreadable', green)
}

/** A script at the end of the pipe has counted the results itself. */
function ownTally(lines: readonly string[]): Decision | undefined {
  const [line, ...others] = lines.filter((one) => TALLY.test(one))
  const [, passed = 0, failed = 0] = TALLY.exec(line ?? '')?.map(Number) ?? []
  if (!line || others.length > 0 || passed + failed === 0) return undefined
  return { outcome: failed > 0 ? 'failed' : 'passed', lines: [line], counts: { passed, failed, skipped: 0 } }
}

/** Its own status is not 0, and nothing that was read says why. */
function fromStatus(
  { kind, isScript, isBlamedElsewhere, lines, view, status }: Observed,
  green: string[],
): Decision {
  const said = lines.filter((line) => !isChatter(line))
  // Tests that passed may be followed by a coverage limit, and a runner that says nothing of tests has not run any.
  const isDoubtful =
    kind === 'tests'
      ? green.length > 0 || (!isScript && said.length > 0 && isWhole(view))
      : !isScript && (green.length > 0 || (status !== 1 && status !== 'failed'))
  return isDoubtful || isBlamedElsewhere
    ? unknown('unreadable', green)
    : { outcome: 'failed', lines: said.slice(-4) }
}

/** A failure before a green summary was a nested run or a first attempt, or else another package's run. */
function standingSummaries(
  { summaries, reader }: Observed['readings'][number],
  { isScript, status }: Observed,
): Summary[] {
  const last = summaries.at(-1)
  if (!last || reader.sumsUpParts) return summaries
  if (!isScript) return [last]
  if (
    last.outcome === 'failed' ||
    hasFailed(status) ||
    summaries.every(({ outcome }) => outcome !== 'failed')
  )
    return summaries
  return status === 0 ? [last] : [{ outcome: 'partial', lines: last.lines }]
}

function totalOf(summaries: readonly Summary[]): Counts | undefined {
  const total = { passed: 0, failed: 0, skipped: 0 }
  for (const { counts } of summaries) {
    if (!counts) return undefined
    total.passed += counts.passed
    total.failed += counts.failed
    total.skipped += counts.skipped
  }
  return summaries.length > 0 ? total : undefined
}
