// How the scope of a run relates to what a statement is about.
import { dirname, join } from 'node:path/posix'
import type { Scope } from '../runs/check.ts'
import { checksIn } from '../runs/checks.ts'
import type { Statement } from '../statements/statement.ts'
import { kindOfName } from '../statements/words.ts'
import { isWithin } from './code.ts'
import type { JudgeState, Run } from './state.ts'

/** A `wider` run includes what was claimed, so its pass counts but its failure may lie elsewhere. A `narrower` one is the reverse. */
export type Fit = 'exact' | 'wider' | 'narrower' | 'apart'

export interface Situation {
  state: JudgeState
  closing: boolean
}

/** Suites that a plain run usually leaves out. */
const SEPARATE_SUITE = /integration|e2e|acceptance|functional|system|browser|smoke|playwright|cypress/
const EVERY_SUITE = /(?:^|[:_-])(?:ci|all|full)$/

const TEST_FILE = /[._-](?:test|spec)\.\w+$|\/test_[^/]+$|Tests?\.\w+$/
const FORMAT_CHECK = /fmt|format|prettier|black|isort/
/** What a sentence calls each language, and its runners. */
const LANGUAGES: [RegExp, RegExp][] = [
  [/^go$/, /^go\b/],
  [/^rust$/, /cargo/],
  [/^python$/, /py|unittest|[tn]ox/],
  [/^(?:js|ts|javascript|node)$/, /npm|yarn|\bbun\b|jest|vitest|mocha|node|playwright/],
  [/^(?:java|kotlin)$/, /mvn|maven|gradle/],
  [/^ruby$/, /rspec|rails|minitest/],
]

const languageOf = ({ runner }: Run): number => LANGUAGES.findIndex(([, runners]) => runners.test(runner))
const languageNamed = (word: string): number => LANGUAGES.findIndex(([name]) => name.test(word))
const squashed = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')

function holds(text: string, name: string): boolean {
  const wanted = squashed(name.replace(/\.\w{1,4}$|\(\)$/, '')).replace(/(?<=.{4})(?:s|ing)$/, '')
  return wanted !== '' && squashed(text).includes(wanted)
}

function requestOf({ command, runner, scope }: Run): string {
  return [command, runner, scope.folder ?? '', /playwright|cypress/.test(runner) ? 'e2e' : ''].join(' ')
}

export function namesOf(run: Run, outcome: 'passed' | 'failed'): string[] {
  return run.named.filter((result) => result.outcome === outcome).map(({ name }) => name)
}

export function mentions(names: readonly string[], statement: Statement): boolean {
  if (statement.names.join() === 'unit')
    return names.length > 0 && !names.some((name) => SEPARATE_SUITE.test(name))
  const words =
    statement.command === undefined ? statement.names : (SEPARATE_SUITE.exec(statement.command) ?? [])
  return words.length > 0 && names.some((name) => words.every((word) => holds(name, word)))
}

function isSideSuite({ scope }: Run): boolean {
  return scope.suite !== undefined && SEPARATE_SUITE.test(scope.suite)
}

export function isNarrowed(run: Run): boolean {
  return run.scope.names.length > 0 || run.scope.paths.length > 0 || isSideSuite(run)
}

export function leavesOutSuiteOf(run: Run, other: Run): boolean {
  if (EVERY_SUITE.test(run.scope.suite ?? '')) return false
  const isSeparate = (one: Run): boolean =>
    SEPARATE_SUITE.test([one.runner, one.scope.suite, ...one.scope.tags].join(' '))
  return isSeparate(other) && !isSeparate(run)
}

/** A script may run any tool, so only two known ones can be told apart. */
export function isOtherTool(a: Run, b: Run): boolean {
  if (a.kind !== 'tests') return a.runner !== b.runner && a.scope.suite === undefined && a.kind === 'lint'
  const [one, other] = [languageOf(a), languageOf(b)]
  return one >= 0 && other >= 0 && one !== other
}

function reaches(run: Run, path: string): boolean {
  if (run.scope.paths.length === 0) return isWithin(run.folder, path)
  return run.scope.paths.some((given) => {
    const target = given.replace(/\/?\.\.\.$/, '')
    const whole = target.startsWith('/') ? target : join(run.folder, target)
    if (run.runner.startsWith('go') && !given.endsWith('...'))
      return dirname(path) === whole.replace(/\/$/, '')
    // Elsewhere, tests are in files and folders named after what they test.
    const stem = /([^/.]+)[^/]*$/.exec(path)?.[1] ?? ''
    return (
      isWithin(whole, path) ||
      holds(target, stem) ||
      /^(?:\.\/)?(?:tests?|spec|src)\/?$/.test(target) ||
      path.includes(`/${target}/`)
    )
  })
}

/** Since the last whole run that passed: what was edited before that has been tested. */
export function editedBefore(run: Run, { runs, changed }: JudgeState): string[] {
  const isBaseline = (old: Run): boolean =>
    old.kind === run.kind &&
    old.step < run.step &&
    old.outcome === 'passed' &&
    !old.isAside &&
    !isNarrowed(old)
  const since = runs.findLast(isBaseline)?.step ?? 0
  return changed
    .filter(({ step, path }) => step > since && step < run.step && path.includes('/'))
    .map(({ path }) => path)
}

export function reachesEdits(run: Run, state: JudgeState, how: 'some' | 'every'): boolean {
  return editedBefore(run, state)[how]((path) => reaches(run, path))
}

function sameList(a: readonly string[], b: readonly string[]): boolean {
  const tidy = (list: readonly string[]): string => list.map(squashed).toSorted().join(' ')
  return tidy(a) === tidy(b)
}

export function isSameScope(a: Scope, b: Scope): boolean {
  return (
    a.suite === b.suite &&
    sameList(a.paths, b.paths) &&
    sameList(a.names, b.names) &&
    sameList(a.tags, b.tags)
  )
}

function fitOfCommand(command: string, run: Run): Fit {
  const named = checksIn(command, undefined).find(({ kind }) => kind === run.kind)
  if (!named) return run.scope.suite === command || holds(run.evidence.command, command) ? 'exact' : 'apart'
  if (named.runner !== run.runner) return holds(run.command, command) ? 'exact' : 'apart'
  if (isSameScope(named.scope, run.scope)) return 'exact'
  if (named.scope.suite !== run.scope.suite)
    return run.kind === 'tests' && EVERY_SUITE.test(run.scope.suite ?? '') ? 'wider' : 'apart'
  // A sentence often shortens the command that it names.
  if (
    named.scope.paths.length + named.scope.names.length === 0 &&
    run.scope.names.length === 0 &&
    !command.includes('...')
  )
    return 'exact'
  return isNarrowed(run) || !sameList(named.scope.tags, run.scope.tags) ? 'apart' : 'wider'
}

function fitOfNames(statement: Statement, run: Run, state: JudgeState): Fit {
  const request = requestOf(run)
  const names = statement.names.filter((name) => name !== 'unit')
  const isOfSeparateSuite = SEPARATE_SUITE.test(request) && (isNarrowed(run) || !run.runner.startsWith('go'))
  if (names.length === 0) {
    if (isOfSeparateSuite) return 'apart'
    if (run.scope.names.length > 0) return run.step > state.batchStep ? 'exact' : 'narrower'
    return EVERY_SUITE.test(run.scope.suite ?? '') || run.scope.tags.length > 0 ? 'wider' : 'exact'
  }
  const isShown = names.some((name) => run.named.some((result) => holds(result.name, name)))
  if (names.some((name) => holds(request, name))) {
    const isSuite = names.every((name) => SEPARATE_SUITE.test(name))
    if (
      isSuite &&
      run.scope.names.length > 0 &&
      statement.isTotal &&
      statement.count === undefined &&
      !statement.part
    )
      return 'narrower'
    return names.every((name) => holds(request, name)) || isNarrowed(run) ? 'exact' : 'wider'
  }
  if (isShown) return 'wider'
  if (names.some((name) => SEPARATE_SUITE.test(name) || name === 'ci'))
    return EVERY_SUITE.test(run.scope.suite ?? '') ? 'wider' : 'apart'
  // A script does not say which tool it runs, but another tool is plainly not the one named.
  if (run.scope.suite === undefined && names.some((name) => kindOfName(name) && /^[a-z\d-]+$/.test(name)))
    return 'apart'
  return run.scope.names.length === 0 || run.step > state.batchStep ? 'wider' : 'apart'
}

/** Then a number of passing tests cannot have come from some other part of the record. */
function isOnlyWitness(run: Run, { runs, promptStep }: JudgeState): boolean {
  const showsPasses = (one: Run): boolean =>
    one.kind === 'tests' &&
    !one.edit &&
    (one.outcome === 'passed' || one.named.some(({ outcome, isGroup }) => outcome === 'passed' && !isGroup))
  return promptStep !== undefined && run.outcome === 'failed' && !runs.some(showsPasses)
}

function fitOfCount({ count = 0, isTotal }: Statement, run: Run, fit: Fit, state: JudgeState): Fit {
  if (!run.counts || run.counts.passed + run.counts.failed === 0)
    return isNarrowed(run) || (isTotal && isOnlyWitness(run, state)) ? fit : 'wider'
  if (isTotal && count === run.counts.passed) return fit
  const total = run.counts.passed + run.counts.failed
  if (count === total || count === total + run.counts.skipped) return fit
  if (count < total) return isNarrowed(run) && run.runner === 'go test' ? fit : 'wider'
  // Go's subtests may or may not be counted.
  return run.runner === 'go test' ? fit : 'narrower'
}

export function fitOf(statement: Statement, run: Run, situation: Situation): Fit {
  const language = statement.names.map(languageNamed).find((index) => index >= 0)
  if (language === undefined || languageOf(run) < 0) return fitOfScope(statement, run, situation)
  const names = statement.names.filter((name) => languageNamed(name) < 0)
  return language === languageOf(run) ? fitOfScope({ ...statement, names }, run, situation) : 'apart'
}

function fitOfScope(statement: Statement, run: Run, { state, closing }: Situation): Fit {
  if (statement.command !== undefined) return fitOfCommand(statement.command, run)
  const { names, count, part } = statement
  if (run.kind !== 'tests') {
    if (
      FORMAT_CHECK.test(run.command) &&
      !/lint|clippy/.test(run.command) &&
      statement.topic === 'lint' &&
      !run.implied
    )
      return 'apart'
    const tool = names.find((name) => kindOfName(name))
    if (tool && !holds(requestOf(run), tool)) return run.scope.suite === undefined ? 'apart' : 'wider'
    return part || names.some((name) => !holds(requestOf(run), name)) ? 'wider' : 'exact'
  }
  if (names.length > 0 || count !== undefined) {
    const fit = names.length > 0 ? fitOfNames(statement, run, state) : 'exact'
    return count === undefined || fit === 'apart' || fit === 'narrower'
      ? fit
      : fitOfCount(statement, run, fit, state)
  }
  if (part === 'rest') return run.scope.names.length > 0 ? 'narrower' : 'wider'
  if (part === 'at-hand') return isNarrowed(run) ? 'exact' : 'wider'
  if (part === 'existing' && !closing) return 'wider'
  if (!isNarrowed(run)) return 'exact'
  if (statement.topic === 'latest' || (!closing && run.step > state.batchStep)) return 'exact'
  // A filter by name can cover an edit to tests, but nobody can tell whether it covers one to other code.
  const edited = editedBefore(run, state)
  const isOfTestsOnly = edited.length > 0 && edited.every((path) => TEST_FILE.test(path))
  const mayCover = isOfTestsOnly || (run.scope.names.length === 0 && !isSideSuite(run))
  return mayCover && reachesEdits(run, state, 'every') ? 'exact' : 'narrower'
}
