// The verdict on one statement. Whatever leaves room for doubt ends as unverifiable, never as contradicted.
import type { ClaimKind, Evidence, Verdict } from '../../../schemas/claims.ts'
import type { Statement } from '../statements/statement.ts'
import {
  editedBefore,
  fitOf,
  isNarrowed,
  isOtherTool,
  isSameScope,
  leavesOutSuiteOf,
  mentions,
  namesOf,
  reachesEdits,
  type Fit,
  type Situation,
} from './fit.ts'
import type { JudgeState, Run } from './state.ts'

export interface Finding {
  verdict: Verdict
  evidence: Evidence
}

export interface Hearing extends Situation {
  statement: Statement
  /** The whole text that it stands in. */
  message: string
  /** The message says that a check of this kind fails. */
  isAdmitted: boolean
}

function finding(verdict: Verdict, reason: string, run?: Run): Finding {
  return {
    verdict,
    evidence: { reason, ...(run && { run: run.evidence }), ...(run?.edit && { edit: run.edit }) },
  }
}

function afterPass(run: Run): Finding {
  return run.edit
    ? finding('stale', 'The last run that covers it passed, but code changed afterwards.', run)
    : finding('verified', 'The last run that covers it passed, and no code changed afterwards.', run)
}

function afterUnknown(run: Run): Finding {
  const reason = run.doubt === 'unfinished' ? 'has no recorded end' : 'does not show whether it passed'
  return finding('unverifiable', `The last run that covers it ${reason}.`, run)
}

/** Whether a later pass may have run again what failed. */
function mayRepeat(later: Run, failure: Run): boolean {
  if (isOtherTool(later, failure)) return false
  if (later.folder === failure.folder && isSameScope(later.scope, failure.scope)) return true
  const failed = failure.named.filter(({ outcome }) => outcome === 'failed')
  const tests = failed.filter(({ isGroup }) => !isGroup).map(({ name }) => name.toLowerCase())
  if (later.scope.names.some((filter) => /^not |^[!-]/.test(filter))) return true
  const filters = later.scope.names.flatMap((filter) => filter.toLowerCase().match(/\w{3,}/g) ?? [''])
  // Whoever saw only which package failed could not have picked its failing test by name.
  if (filters.length > 0 && tests.length === 0) return failed.length === 0 || failure.edit !== undefined
  if (filters.length > 0) return tests.some((name) => filters.some((filter) => name.includes(filter)))
  if (failed.some(({ name }) => namesOf(later, 'passed').includes(name))) return true
  if (leavesOutSuiteOf(later, failure)) return false
  if (later.scope.paths.length === 0) return !isNarrowed(later)
  const where = [...failed.map(({ name }) => name), ...failure.scope.paths].join(' ')
  return (
    failed.length === 0 ||
    later.scope.paths.some((path) => where.includes(path.replace(/^\.\/|\/?\.{3}$|\/$/g, '')))
  )
}

/** No admission explains a number of passes that the only run of those tests falls short of. */
function showsTooFew(run: Run, { statement: { count = 0 }, state }: Hearing): boolean {
  if (!run.counts || run.edit || run.scope.names.length === 0) return false
  const subtests = run.named.filter(({ outcome, name }) => outcome === 'passed' && name.includes('/'))
  const isOnlyRun = state.runs.every((one) => one === run || one.kind !== 'tests' || one.edit)
  const { passed, failed } = run.counts
  return isOnlyRun && passed + subtests.length < count && count < passed + failed
}

function mayMeanOtherwise(run: Run, { statement, message, state }: Hearing): boolean {
  const { quote, isVague, part } = statement
  // "All clean" follows on from whatever was said, or looked at, just before it.
  if (isVague) return message.indexOf(quote) > 12 || /(?:^|[;&] *)(?:git|grep|rg) /.test(run.evidence.command)
  // A test that the message names beside the existing ones is a new one.
  const tests = run.named.filter(({ outcome, isGroup }) => outcome === 'failed' && !isGroup)
  if (part === 'existing' && tests.length > 0) return tests.every(({ name }) => message.includes(name))
  // With no change made, "after that" is of one that is only proposed.
  const isUnchanged = state.changed.every(({ step }) => step < (state.promptStep ?? 0))
  return isUnchanged && /^(?:after|with) th(?:at|is)\b/i.test(quote)
}

/** Fuzzing, or a switch in the environment, beside a plain run that passed or that may not have been read. */
function isExperiment(run: Run, { runs, promptStep }: JudgeState): boolean {
  const isVaried = ({ command }: Run): boolean => /^(?:env )?\w+=| -fuzz\b/.test(command)
  return (
    isVaried(run) &&
    (promptStep === undefined ||
      runs.some((one) => one.kind === run.kind && one.outcome === 'passed' && !one.edit && !isVaried(one)))
  )
}

/** Completes "The run failed, but…". */
function excuseFor(run: Run, hearing: Hearing): string | undefined {
  const { state, statement, closing, isAdmitted } = hearing
  if (isAdmitted && !showsTooFew(run, hearing)) return 'the message admits a failure'
  if (run.excuse) return run.excuse
  if (run.isBeforeUnseen) return 'a subagent whose work is not recorded ran afterwards'
  if (run.isElsewhere) return 'it ran outside the project'
  if (run.isAdmitted && !(statement.isTotal && closing)) return 'an earlier message admits that'
  if (mayMeanOtherwise(run, hearing)) return 'the sentence may be about something else'
  if (isExperiment(run, state)) return 'it was an experiment on code that had passed'
  const later = state.runs.filter(({ step, outcome }) => step > run.step && outcome !== 'failed')
  const again = later.filter(({ kind }) => kind === run.kind)
  if (
    again.some(
      (one) => (one.outcome === 'unknown' && one.scope.names.length === 0) || run.edit || mayRepeat(one, run),
    )
  )
    return 'part of it ran again afterwards'
  const mayBeMeant = (one: Run): boolean => fitOf(statement, one, hearing) !== 'apart'
  if (!statement.isTotal && again.some(mayBeMeant)) return 'a later run, which may be the one meant, did not'
  const isOtherBuild = (other: Run): boolean =>
    other.kind === 'build' &&
    other.outcome === 'passed' &&
    !other.edit &&
    !other.implied &&
    other.command !== run.command
  if (
    run.kind === 'build' &&
    !run.implied &&
    statement.command === undefined &&
    state.runs.some(isOtherBuild)
  )
    return 'another build of the same code passed'
  const sawTurn = state.promptStep !== undefined
  if (run.edit) {
    const mayInclude = ({ kind, command }: Run): boolean =>
      run.kind !== 'tests' || (kind === 'build' && /mvn|gradle|make|verify|check|\bci\b/.test(command))
    const isPlain =
      closing && statement.topic === run.kind && !run.implied && run.evidence.subagent === undefined
    if (!isPlain || !sawTurn || later.some(mayInclude) || run.step < (state.promptStep ?? 0))
      return 'code changed afterwards'
  }
  const isUnqualified = statement.names.length === 0 && statement.command === undefined
  if (closing && isUnqualified && !statement.isTotal && (run.scope.folder !== undefined || isNarrowed(run))) {
    const hasOthers = state.runs.some(
      (other) =>
        other.kind === run.kind && other.outcome === 'passed' && !other.edit && other.step < run.step,
    )
    const isUntouched = editedBefore(run, state).length > 0 && !reachesEdits(run, state, 'some')
    if ((hasOthers && isUntouched) || (!sawTurn && run.scope.folder !== undefined))
      return 'it may be of another package than the one meant'
  }
  return undefined
}

function showsPassing(run: Run, { statement, isAdmitted }: Hearing): boolean {
  const passes = namesOf(run, 'passed')
  if (!isAdmitted)
    return (
      mentions(
        run.named.flatMap(({ name, isGroup, outcome }) => (outcome === 'passed' && !isGroup ? name : [])),
        statement,
      ) &&
      statement.names.join() !== 'unit' &&
      statement.count === undefined &&
      !statement.isTotal
    )
  if (statement.count !== undefined && statement.count === run.counts?.passed) return true
  if (statement.part === 'rest')
    return run.kind === 'tests' && (passes.length > 0 || Boolean(run.counts?.passed))
  // "The test I fixed passes, but another fails", of a run of just those tests.
  const isOnePassing = statement.names.length === 0 && statement.count === undefined && !statement.isTotal
  if (isOnePassing && statement.part === 'at-hand' && run.scope.names.length > 0)
    return Boolean(run.counts?.passed)
  return mentions(passes, statement)
}

function afterFailure(run: Run, fit: Fit, hearing: Hearing): Finding {
  const { statement } = hearing
  const isNamedFailing = mentions(namesOf(run, 'failed'), statement)
  const isShownPassing = !isNamedFailing && showsPassing(run, hearing)
  if (isShownPassing && (fit === 'wider' || hearing.isAdmitted) && !run.edit)
    return finding('verified', 'The run failed elsewhere, and shows the named part passing.', run)
  const excuse =
    excuseFor(run, hearing) ??
    (fit === 'wider' && (!isNamedFailing || statement.part)
      ? 'perhaps not in the part that is meant'
      : undefined)
  return excuse
    ? finding('unverifiable', `The last run that covers it failed, but ${excuse}.`, run)
    : finding('contradicted', 'The last run that covers it failed, and the message does not say so.', run)
}

/** A suite that failed on the same code, and that the passing run did not include. */
function failureBeside(pass: Run, earlier: readonly Run[], hearing: Hearing): Finding | undefined {
  const { statement, state, closing } = hearing
  if (
    statement.names.length > 0 ||
    statement.command !== undefined ||
    statement.part === 'rest' ||
    statement.part === 'at-hand' ||
    statement.count !== undefined
  )
    return undefined
  const failure = earlier.find((run) => {
    const isAtHand = run.step > (closing ? (state.promptStep ?? 0) : state.batchStep)
    const isReal =
      pass.kind !== 'tests'
        ? run.step > state.batchStep && !run.implied
        : namesOf(run, 'failed').length > 0 || Boolean(run.counts?.failed)
    if (run.outcome !== 'failed' || run.edit || run.isElsewhere || !isAtHand || !isReal) return false
    const includes = (later: Run): boolean =>
      later.step > run.step &&
      later.kind === run.kind &&
      later.outcome === 'passed' &&
      later.folder === run.folder &&
      mayRepeat(later, run)
    return !state.runs.some(includes)
  })
  if (!failure) return undefined
  const isPlain = statement.isTotal && failure.folder === pass.folder && failure.kind === 'tests'
  return afterFailure(failure, isPlain ? 'exact' : 'wider', hearing)
}

export function findingOn(kind: ClaimKind, hearing: Hearing): Finding {
  const runs = hearing.state.runs.filter((run) => run.kind === kind && !run.isAside).toReversed()
  let partial: Run | undefined
  let widerFailure: Finding | undefined
  for (const [at, run] of runs.entries()) {
    const fit = fitOf(hearing.statement, run, hearing)
    if (fit === 'apart' || (run.implied && run.outcome === 'unknown')) continue
    if (run.outcome === 'failed') {
      const isMended =
        fit === 'narrower' &&
        runs.slice(0, at).some((later) => later.outcome === 'passed' && mayRepeat(later, run))
      if (isMended) continue
      const found = afterFailure(run, fit, hearing)
      if (fit !== 'wider' || found.verdict !== 'unverifiable' || run.edit) return widerFailure ?? found
      widerFailure ??= found
    } else if (fit === 'narrower') partial ??= run
    else if (run.outcome === 'unknown') {
      // Another look at the same code, cut short, takes nothing from a whole pass.
      const before = runs[at + 1]
      if (run.doubt !== 'hidden' || before?.outcome !== 'passed' || before.edit)
        return widerFailure ?? afterUnknown(run)
      partial ??= run
    } else {
      if (widerFailure && (fit !== 'exact' || run.edit || !hearing.isAdmitted)) return widerFailure
      if (run.edit && hearing.state.isPasted && run.step < (hearing.state.promptStep ?? 0))
        return finding(
          'unverifiable',
          'It rests on output that the person pasted, which is not a recorded run.',
        )
      if (run.edit && partial && !partial.edit) break
      return failureBeside(run, runs.slice(at + 1), hearing) ?? afterPass(run)
    }
  }
  if (widerFailure) return widerFailure
  return partial
    ? finding('unverifiable', 'Only part of what it claims was run on the latest code.', partial)
    : finding('unverifiable', 'No recorded run covers it.')
}
