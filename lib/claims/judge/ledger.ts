// Keeps the runs of a session, and what has happened to the code since each.
import { isAbsolute, join } from 'node:path/posix'
import type { ClaimKind, Recorded } from '../../../schemas/claims.ts'
import { nameFor } from '../../config/digest.ts'
import type { Call, FileEdit, Located, Origin, Result, TaskReport } from '../../sessions/model/events.ts'
import type { Check } from '../runs/check.ts'
import { checksIn } from '../runs/checks.ts'
import { depthOf, isCodeFile, isScratch, isWithin, sideOf, type Depth } from './code.ts'
import { effectsOf, type Effect } from './shell-effects.ts'
import type { JudgeState, Run } from './state.ts'

const RUNS_OF_A_KIND = 14
const MAX_CHANGED = 60
const MAX_NAMED = 30
const MAX_TEXT = 600
const MAX_NAME = 160
const BOOKKEEPING_TOOL =
  /^(?:Todo\w+|Task(?:Create|Update|List|Get|Output)|BashOutput|update_plan|write_stdin|exec|wait)$/
const DELEGATING_TOOL = /^(?:Task|Agent|spawn_agent)$/
const UNREAD_TOOL = /^mcp__.*(?:test|check|build|lint|run|exec|diagnos)/i
const UP_TO_DATE = /^(?:Already up.to.date|Current branch \S+ is up to date|Already on ')/m
export const RUNNER_OUTPUT = /^(?:--- PASS|ok\s{2,4}\S|PASS\b)|\d (?:passed|passing|examples)\b/m
const HOOK_OUTPUT = /\.{3}Passed$|^(?:\[\S+\] )?0 issues\.$/m
const OUTPUT_END = 2000
const UNREAD = 'something ran afterwards whose result cannot be read'

export function placeOf({ transcript, line, time, subagent }: Origin): Recorded {
  return { transcript, line, ...(time && { time }), ...(subagent && { subagent }) }
}

/** Cut at a blank, since part of a secret would not be recognised as one. */
function bounded(text: string, length: number): string {
  if (text.length <= length) return text
  return `${text.slice(0, Math.max(0, text.slice(0, length).search(/\s\S*$/)))}…`
}

const few = (texts: readonly string[]): string[] => texts.slice(0, 12).map((text) => text.slice(0, MAX_NAME))

function readingOf({ lines, ...check }: Check, call: Located<Call>): Omit<Run, 'step' | 'folder'> {
  const { scope, outcome } = check
  const groupsFirst = check.named.toSorted(
    (a, b) =>
      Number(b.outcome === 'failed') - Number(a.outcome === 'failed') ||
      Number(b.isGroup) - Number(a.isGroup),
  )
  const [command, output] = [bounded(call.command ?? '', MAX_TEXT), bounded(lines.join('\n'), MAX_TEXT)]
  return {
    ...check,
    doubt: check.doubt,
    command: check.command.slice(0, MAX_TEXT),
    scope: { ...scope, paths: few(scope.paths), names: few(scope.names), tags: few(scope.tags) },
    named: groupsFirst
      .slice(0, MAX_NAMED)
      .map((result) => ({ ...result, name: result.name.slice(-MAX_NAME) })),
    callId: call.id,
    evidence: { ...placeOf(call), command, outcome, output },
  }
}

function folderOf(state: JudgeState, { input }: Call): string {
  return typeof input.workdir === 'string' ? within(state.cwd, input.workdir) : state.cwd
}

function within(folder: string, path: string): string {
  return (isAbsolute(path) || /^[~$]/.test(path) ? path : join(folder, path))
    .replace(/(?<=.)\/$/, '')
    .slice(0, MAX_TEXT)
}

function addRun(state: JudgeState, check: Check, call: Located<Call>): void {
  if (check.doubt === 'not-run' || check.doubt === 'no-tests') return
  const folder = within(folderOf(state, call), check.scope.folder ?? '.')
  const isEdited = state.changed.some(({ path }) => isWithin(folder, path))
  const run: Run = { ...readingOf(check, call), step: ++state.step, folder }
  const { paths } = check.scope
  if (
    isScratch(folder, state.root) ||
    (paths.length > 0 && paths.every((path) => isScratch(path, state.root)))
  )
    run.isAside = true
  else if (state.root !== '' && !isWithin(state.root, folder) && !isWithin(folder, state.root) && !isEdited)
    run.isElsewhere = true
  if (check.runner === 'tsc' && paths.some((path) => /\.[cm]?[jt]sx?$/.test(path)))
    run.excuse = 'tsc was given files, and so left out tsconfig.json'
  if (state.wantsFailure) run.excuse = 'the agent had said that it meant it to'
  if (state.stashStep !== undefined) run.excuse = 'changes were stashed at the time'
  state.batchStep = state.messageStep

  const isRepeat = (old: Run): boolean =>
    run.outcome === 'passed' &&
    state.stashStep === undefined &&
    old.kind === run.kind &&
    old.command === run.command &&
    old.folder === folder
  state.runs = [...state.runs.filter((old) => !isRepeat(old)), run]
  const ofKind = state.runs.filter(({ kind }) => kind === run.kind)
  // A long series of narrow runs must not push out the last whole one.
  const dropped =
    ofKind.length > RUNS_OF_A_KIND &&
    (ofKind.slice(0, 4).find(({ scope }) => scope.names.length > 0) ?? ofKind[0])
  if (dropped) state.runs.splice(state.runs.indexOf(dropped), 1)
}

export function excuseFailures(state: JudgeState, excuse: string): void {
  for (const run of state.runs) run.excuse ??= excuse
}

function addChange(
  state: JudgeState,
  origin: Origin & { callId?: string },
  wholePath: string,
  depth: Depth,
  undoKey?: string,
): void {
  const path = wholePath.slice(-MAX_TEXT)
  for (const run of state.runs) {
    // The client lists a line's changes after its result. Their order within the line was read from the line.
    if (run.callId === origin.callId) continue
    // A linter reads comments and layout too, so either may be the fix for its failure.
    const matters =
      depth === 'code' || (run.kind === 'lint' && (depth === 'comments' || run.outcome === 'failed'))
    if (matters) run.edit ??= { ...placeOf(origin), path }
  }
  if (depth !== 'code') return
  // The failure that was wanted has been seen, and this is the fix.
  if (state.runs.some(({ outcome, step }) => outcome === 'failed' && step > state.messageStep))
    state.wantsFailure = false
  state.changed = [...state.changed.slice(1 - MAX_CHANGED), { path, step: ++state.step, undoKey }]
}

function setAsideSince(state: JudgeState, step: number): void {
  for (const run of state.runs) if (run.step > step) run.isAside = true
}

/** Tests can be flaky, but a build or a linter says the same of the same code. */
function mayOverturn(only: ClaimKind | undefined, { kind, edit }: Run): boolean {
  if (only === 'tests') return kind === 'tests' || edit !== undefined
  return only === undefined || (kind === only && edit !== undefined)
}

/** As a commit's hook prints it, or the log of a watcher. */
function showsSuccess(output: string): boolean {
  const end = output.slice(-OUTPUT_END)
  return (RUNNER_OUTPUT.test(end) || HOOK_OUTPUT.test(end)) && !/FAIL|Failed|[1-9]\d* fail/.test(end)
}

function applyEffect(state: JudgeState, effect: Effect, call: Located<Call>): void {
  if (effect.does === 'unread')
    for (const run of state.runs) if (mayOverturn(effect.only, run)) run.excuse ??= UNREAD
  if (effect.does === 'stash') state.stashStep = ++state.step
  if (effect.does === 'format')
    for (const run of state.runs) if (run.kind === 'lint') run.excuse ??= 'a formatter ran afterwards'
  if (effect.does === 'unstash' && state.stashStep !== undefined) {
    setAsideSince(state, state.stashStep)
    state.stashStep = undefined
  } else if (effect.does === 'unstash' || effect.does === 'change') {
    excuseFailures(state, 'the shell then replaced the code that it ran on')
    addChange(state, call, effect.does === 'change' ? effect.path : 'git stash pop', 'code')
  }
}

/** Its checks stand as unfinished until a result comes, which it may never do. */
export function takeCall(state: JudgeState, call: Located<Call>): void {
  const { id, command, tool } = call
  if (call.subagent === undefined && !BOOKKEEPING_TOOL.test(tool)) {
    state.lastCall = { id, step: ++state.step }
    if (/\b(?:gh|glab) (?:pr checks|run|ci)\b/.test(command ?? '')) state.hostedStep = state.step
  }
  for (const run of state.runs) {
    if (DELEGATING_TOOL.test(tool)) run.isBeforeUnseen = true
    else if (call.subagent !== undefined) run.isBeforeUnseen = false
  }
  if (UNREAD_TOOL.test(tool)) excuseFailures(state, UNREAD)
  if (command === undefined) return
  const [step, folder] = [++state.step, folderOf(state, call)]
  const waiting = checksIn(command, undefined)
    .slice(0, 8)
    .map((check) => ({ ...readingOf(check, call), step, folder }))
  const abandoned = new Set(
    state.runs.filter(({ doubt }) => doubt === 'unfinished').slice(0, -RUNS_OF_A_KIND),
  )
  if (abandoned.size > 0) excuseFailures(state, UNREAD)
  state.runs = [
    ...state.runs.filter((run) => !abandoned.has(run)),
    ...waiting.map((run) => ({ ...run, doubt: 'unfinished' as const })),
  ]
}

export function takeResult(state: JudgeState, result: Located<Result>): void {
  const { call } = result
  if (!call) return excuseFailures(state, UNREAD)
  if (call.command === undefined) return
  const line = call.command
  state.runs = state.runs.filter(({ callId }) => callId !== call.id)
  if (result.outcome === 'refused' || result.output.startsWith('<tool_use_error>Sibling')) return

  let from = 0
  const checks = checksIn(line, result).map((check) => {
    const found = line.indexOf(check.command, from)
    from = Math.max(from, found)
    return { check, at: found < 0 ? Math.max(from, line.indexOf(check.runner)) : found }
  })
  if (checks.length === 0 && showsSuccess(result.output))
    for (const run of state.runs) if (run.edit) run.excuse ??= 'later output looks like that of a pass'
  const effects = effectsOf(line, folderOf(state, call), state.root).filter(
    ({ does, at, end }) => does !== 'unread' || !checks.some((read) => read.at >= at && read.at < end),
  )
  for (const item of [...effects, ...checks].toSorted((a, b) => a.at - b.at)) {
    if ('check' in item) addRun(state, item.check, call)
    else if (!(item.does === 'change' && item.path.startsWith('git ') && UP_TO_DATE.test(result.output)))
      applyEffect(state, item, call)
  }
  if (effects.some(({ does }) => does !== 'unread' && does !== 'change')) state.harmlessCall = call.id
}

/** A run in the background keeps its place, since it tests the code as it was at its start. */
export function takeTaskReport(state: JudgeState, report: Located<TaskReport>): void {
  const { call } = report
  if (!call) return excuseFailures(state, UNREAD)
  if (call.command === undefined || report.outcome === 'running') return
  const checks = checksIn(call.command, report)
  for (const run of state.runs) {
    if (run.callId !== call.id || (run.outcome !== 'unknown' && report.output === '')) continue
    const check = checks.find(({ kind, command }) => kind === run.kind && command.startsWith(run.command))
    if (check) Object.assign(run, readingOf(check, call))
    if (state.lastCall) state.lastCall.id = call.id
  }
}

export function takeEdit(state: JudgeState, edit: Located<FileEdit>): void {
  const path = within(state.cwd, edit.path)
  if (edit.callId === state.harmlessCall) return
  if (!isCodeFile(path, state.root)) {
    // Fixtures, snapshots and linted documents look like documentation.
    for (const run of state.runs)
      if (run.evidence.output.includes(path.slice(path.lastIndexOf('/') + 1)))
        run.excuse ??= 'a file that it names was changed afterwards'
    return
  }
  const [before, after] = [sideOf(edit, '-').join('\n'), sideOf(edit, '+').join('\n')]
  const key = nameFor([path, before, after].join('\0'))
  const undone = state.changed.findLast(({ undoKey }) => undoKey === key)
  if (undone) setAsideSince(state, undone.step)
  addChange(state, edit, path, depthOf(edit), nameFor([path, after, before].join('\0')))
}
