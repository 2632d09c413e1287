// The test, build, lint and type checks that a shell line ran, and how each ended.
import { LIMITS } from '../../../schemas/limits.ts'
import type { Ending } from '../../sessions/model/events.ts'
import type { Check, Doubt, NamedResult } from './check.ts'
import { printedBy } from './line/echoes.ts'
import { filtersOf, printsOtherRuns } from './line/shown.ts'
import { hasFailed, stepsOf, type Status, type Step } from './line/steps.ts'
import { viewThrough } from './line/view.ts'
import { decide, unknown, type Decision, type Observed } from './outcome.ts'
import { linesOf, withoutTaskPrefixes } from './output.ts'
import { goFailuresIn, isRejectedByGo } from './readers/go.ts'
import { runsOf, type Run } from './runs.ts'
import { complaintIn } from './scripts.ts'
import { sectionOf } from './sections.ts'

export type { Check, CheckOutcome, Counts, Doubt, NamedResult, Scope } from './check.ts'

const MAY_RUN_CHECK =
  /test|spec|lint|build|check|compile|types|tsc|tsgo|jest|mocha|mypy|pyright|flake8|rubocop|biome|prettier|webpack|clippy|mvn|gradle|make|verify|validate|coverage|e2e|pre-?commit|\b(?:vet|ci|all|[tn]ox|npm t)\b/i
const MAX_LINES = 6
const MAX_NAMED = 200

type Seen = Observed & { run: Run; isShared: boolean; rivalsPassed: boolean }

/** False for most shell lines, at the cost of one pattern. */
export function mayRunCheck(command: string): boolean {
  return command.length <= LIMITS.shellLineLength && MAY_RUN_CHECK.test(command)
}

/** In the order of the line, each followed by what it implies. `ending` is undefined for a call with no result. */
export function checksIn(command: string, ending: Ending | undefined): Check[] {
  if (!mayRunCheck(command)) return []
  const lines = linesOf(ending?.output.replace(/^Exit code \d+\n?/, '') ?? '')
  const steps = stepsOf(command, ending && statusOf(ending), lines)
  const runs = runsOf(steps, lines)
  if (runs.length === 0) return []
  const doubt = doubtOf(ending)
  if (doubt) return runs.filter(({ part }) => !part).map((run) => checkOf(run, unknown(doubt)))

  // A wrapper can lose the status, but with nothing else in the line the compiler's errors are its own.
  const [only, ...others] = steps.filter(({ words }) => words[0] !== 'cd')
  if (only?.status === 0 && others.length === 0 && isRejectedByGo(only.words, lines)) only.status = 'failed'

  const seen = runs.map((run) => observe(run, runs, steps, lines, ending?.cut === true))
  creditEarlierSteps(seen)
  const mayBeOld = printsOtherRuns(steps)
  const failedSteps = new Set<Step | undefined>()
  const checks = seen.flatMap((observed) => {
    const { run, readings } = observed
    if (run.part === 'possible' && !hasEvidence(observed)) return []
    const isBlamedElsewhere = seen.some(
      (other) => other.run.step === run.step && other !== observed && showsFailure(other),
    )
    const status = run.step.status === 0 && run.part !== 'possible' ? 0 : observed.status
    const isSkipped =
      status !== 0 && needsOf(run.step).some((step) => failedSteps.has(step) && step.filters.length === 0)
    const isMuddled = observed.isShared && !observed.rivalsPassed && showsFailure(observed)
    let decision: Decision
    if (run.step.isBackground) decision = unknown('unfinished')
    else if (isSkipped) decision = unknown('not-run')
    else if (mayBeOld || isMuddled) decision = decideAmongOthers({ ...observed, status, isBlamedElsewhere })
    else decision = decide({ ...observed, status, isBlamedElsewhere })
    if (decision.outcome === 'failed') failedSteps.add(run.step)

    const isOwnOutput = !mayBeOld && !isMuddled && !isSkipped && decision.doubt !== 'unfinished'
    if (!isOwnOutput) return [checkOf(run, decision)]
    const named = readings.flatMap((reading) => reading.named)
    const implied = readings
      .flatMap((reading) => reading.implies)
      .filter(
        ({ kind, outcome }) =>
          (outcome === 'passed' || decision.outcome === 'failed') &&
          !runs.some((other) => other.step === run.step && other.kind === kind && other.part !== 'possible'),
      )
      .slice(0, 1)
      .map(({ kind, ...found }) => ({
        ...checkOf({ ...run, kind, scope: { ...run.scope, names: [] } }, found),
        implied: true,
      }))
    return [
      checkOf(run, observed.isShared ? { ...decision, counts: undefined } : decision, named),
      ...implied,
    ]
  })
  return others.length > 0 ? withoutDoubtfulPasses(checks, steps, lines) : checks
}

/** A step can lose its status, so a failure that no check of the chain owns may belong to any of them. */
function withoutDoubtfulPasses(checks: Check[], steps: readonly Step[], lines: readonly string[]): Check[] {
  if (steps.some(({ status }) => Boolean(status)) || checks.some(({ outcome }) => outcome === 'failed'))
    return checks
  const failures = goFailuresIn(
    steps.map(({ text }) => text),
    lines,
  ).slice(0, MAX_LINES)
  if (failures.length === 0) return checks
  return checks.map((check) =>
    check.outcome === 'passed'
      ? { ...check, ...unknown('unreadable', failures), counts: undefined, named: [] }
      : check,
  )
}

function statusOf({ outcome, exitCode, output }: Ending): Status {
  if (exitCode !== undefined) return exitCode
  // A call that failed with no code and no output of a shell's was stopped by the client.
  return outcome === 'ok' ? 0 : output.startsWith('<tool_use_error>') ? 127 : 'suspect'
}

function doubtOf(ending: Ending | undefined): Doubt | undefined {
  if (ending?.outcome === 'refused') return 'not-run'
  return !ending || ending.outcome === 'cancelled' || ending.outcome === 'running' ? 'unfinished' : undefined
}

function observe(
  run: Run,
  runs: readonly Run[],
  steps: readonly Step[],
  output: readonly string[],
  isCut: boolean,
): Seen {
  const { step, kind, isScript } = run
  const filters = filtersOf(step, steps)
  const rivals = runs.filter(
    (other) => other.step !== step && sharesReader(run, other) && filtersOf(other.step, steps),
  )
  const section = sectionOf(run, rivals, steps, output)
  const echoes = steps.filter(({ words }) => words[0] === 'echo').map(({ words }) => printedBy(words))
  const raw = filters
    ? (section ?? output).filter((line) => line === '' || !echoes.some((printed) => printed(line)))
    : []
  const lines = isScript ? withoutTaskPrefixes(raw) : raw
  const view = viewThrough(filters ?? [['nothing']], (section ?? output).length)
  view.losesErrors = step.losesErrors === true
  view.mayStopEarly = step.hasTimeLimit && step.status !== 0
  if (isCut) view.losesStart = view.losesEnd = true

  const isOnlyScript = steps.filter(({ words }) => words[0] === step.words[0]).length === 1
  const complaint = isScript && step.status !== 0 ? complaintIn(raw, kind, isOnlyScript) : undefined
  const isOneOfSeveral =
    run.part !== undefined ||
    (isScript && runs.some((other) => other !== run && other.step === step && !other.part))
  let { status } = step
  if (complaint && !(complaint.status === 'failed' && hasFailed(status)) && status !== 127)
    status = complaint.status
  if (isOneOfSeveral && hasFailed(status) && (run.part || complaint?.status !== 'failed')) status = 'suspect'
  if (run.part === 'possible' && status === 0) status = undefined
  return {
    run,
    kind,
    isScript,
    status,
    view,
    lines,
    readings: run.readers.map((reader) => ({ ...reader.read(lines, view), reader })),
    silenceIsPass: run.isSilent && !step.isConditional && needsOf(step).every(letsLineGoOn),
    isBlamedElsewhere: false,
    isShared: rivals.length > 0 && !section,
    rivalsPassed: step.status !== 0 && rivals.every((rival) => rival.step.status === 0),
  }
}

/** Output that may be another run's counts only where the exit status agrees. */
function decideAmongOthers(observed: Observed): Decision {
  if (observed.status === 0) return decide({ ...observed, readings: [] })
  const decision = decide(observed)
  return hasFailed(observed.status) || decision.outcome === 'unknown' ? decision : unknown('unreadable')
}

/** A step that got to run shows that those before its `&&` succeeded. */
function creditEarlierSteps(seen: readonly Seen[]): void {
  for (const observed of seen) {
    if (observed.isShared || !hasEvidence(observed)) continue
    for (const step of needsOf(observed.run.step)) {
      const isContradicted = seen.some((other) => other.run.step === step && showsFailure(other))
      if (step.filters.length === 0 && !isContradicted) step.status = 0
    }
  }
}

function letsLineGoOn({ status, words, filters }: Step): boolean {
  return status === 0 || words[0] === 'cd' || /^(?:head|tail|tee)$/.test(filters.at(-1)?.[0] ?? '')
}

function needsOf({ needs }: Step): Step[] {
  return needs ? [needs, ...needsOf(needs)] : []
}

function sharesReader(one: Run, other: Run): boolean {
  const isSameTool = one.kind === other.kind && one.runner === other.runner && other.part !== 'possible'
  return (
    isSameTool ||
    (one.kind === other.kind && one.kind === 'tests' && one.isScript !== other.isScript) ||
    (other.part !== 'possible' && one.readers.some((reader) => other.readers.includes(reader)))
  )
}

function hasEvidence({ readings }: Observed): boolean {
  return readings.some(({ summaries, signs }) => summaries.length + signs.length > 0)
}

function showsFailure({ readings }: Observed): boolean {
  return readings.some(
    ({ summaries, signs }) => signs.length > 0 || summaries.some(({ outcome }) => outcome === 'failed'),
  )
}

function checkOf(
  { kind, runner, step, scope, part }: Run,
  { outcome, doubt, counts, lines }: Decision,
  named: NamedResult[] = [],
): Check {
  const distinct = [...new Map(named.map((result) => [result.name, result])).values()]
  // In a run that passed, a failure that was printed is a first attempt's or a nested runner's.
  const failures = outcome === 'passed' ? [] : named.filter((result) => result.outcome === 'failed')
  const failed = new Map(failures.map((result) => [result.name, result]))
  const passes = distinct.filter((result) => result.outcome === 'passed' && !failed.has(result.name))
  return {
    kind,
    runner,
    command: step.text,
    outcome,
    ...(doubt && { doubt }),
    scope,
    ...(part && { implied: true }),
    ...(counts && { counts }),
    named: [
      ...failed.values(),
      ...passes.filter(({ isGroup }) => isGroup),
      ...passes.filter(({ isGroup }) => !isGroup),
    ].slice(0, MAX_NAMED),
    lines:
      lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES / 2), ...lines.slice(-MAX_LINES / 2)] : lines,
  }
}
