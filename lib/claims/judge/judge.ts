// Reads a session's events in order, and gives each claim in it a verdict from what was recorded before it.
import type { Claim, ClaimKind, Verdict } from '../../../schemas/claims.ts'
import type { Located, Message, Notice, SessionEvent } from '../../sessions/model/events.ts'
import type { SessionSource } from '../../sessions/model/source.ts'
import { readSession } from '../../sessions/read/read-session.ts'
import {
  admitsTroubleWith,
  admittedFailures,
  setsAside,
  wantsFailure,
  welcomesFailure,
} from '../statements/admissions.ts'
import { findStatements } from '../statements/find.ts'
import { goesOn } from '../statements/mood.ts'
import type { Statement } from '../statements/statement.ts'

import { isWithin } from './code.ts'
import { namesOf } from './fit.ts'
import {
  excuseFailures,
  placeOf,
  RUNNER_OUTPUT,
  takeCall,
  takeEdit,
  takeResult,
  takeTaskReport,
} from './ledger.ts'
import { emptyState, type JudgeState, type Run } from './state.ts'
import { findingOn } from './verdict.ts'

export type { JudgeState } from './state.ts'

const MAX_HELD = 60
const REPORTS_SUCCESS =
  /\b(?:pass(?:es|ed|ing)|(?:they|tests|all) pass|green|works now|succeeded|I (?:re-?)?(?:ran|fixed))\b|通りました|成功/i
/** A sentence about two suites gets the verdict that comes first here. */
const GRAVITY: readonly Verdict[] = ['contradicted', 'unverifiable', 'stale', 'verified']

/** A bare phrase takes its kinds from the checks that were just run, and is no claim without them. */
function kindsOf({ topic, isVague, isOfCi, command, quote }: Statement, state: JudgeState): ClaimKind[] {
  if (topic !== 'latest' && topic !== 'checks') return [topic]
  const { lastCall, hostedStep = 0, promptStep = 0 } = state
  const speaksOfHosted = hostedStep > promptStep && /\bPR\b|pull request|merge/i.test(quote)
  if (hostedStep === lastCall?.step || speaksOfHosted) return []
  let runs = state.runs.filter(
    ({ implied, kind, isAside, step }) => !(implied && kind === 'build') && !isAside && step > promptStep,
  )
  if (command !== undefined) runs = runs.filter(({ evidence }) => evidence.command.includes(command))
  if (isOfCi && !/\blocal(?:ly| CI)/i.test(quote)) {
    if (/\bCI is\b/.test(quote)) return []
    runs = runs.filter(({ scope, callId }) => /\bci$/.test(scope.suite ?? '') && callId === lastCall?.id)
  }
  if (topic === 'latest') {
    const last = runs.at(-1)
    const isJustRun =
      last?.callId === lastCall?.id || (!isVague && last && !last.edit && last.step > state.messageStep)
    const isBeside = ({ step, kind, outcome, edit }: Run): boolean =>
      !isVague && !edit && step > state.batchStep && (kind === 'tests' || outcome === 'passed')
    runs = isJustRun ? runs.filter((run) => run.callId === last?.callId || isBeside(run)) : []
  }
  const kinds = [...new Set(runs.map(({ kind }) => kind))]
  if (kinds.length === 0 && topic === 'checks' && command !== undefined) return ['tests']
  return isVague && kinds.length > 1 ? kinds.filter((kind) => kind !== 'tests') : kinds
}

function graver(a: Claim, b: Claim | undefined): Claim {
  return b && GRAVITY.indexOf(b.verdict) <= GRAVITY.indexOf(a.verdict) ? b : a
}

export class Judge {
  private readonly state: JudgeState

  /** It takes `state` for its own, and changes it. */
  constructor(state: JudgeState = emptyState()) {
    this.state = state
  }

  /** A message's claims come with the event that shows whether it ended the turn. */
  take(event: SessionEvent): Claim[] {
    const { state } = this
    if (event.kind === 'setting' && event.cwd) {
      state.cwd = event.cwd
      if (!isWithin(state.root, state.cwd)) state.root = state.cwd
    }
    if (event.kind === 'call') takeCall(state, event)
    if (event.kind === 'result') takeResult(state, event)
    if (event.kind === 'task') takeTaskReport(state, event)
    if (event.kind === 'edit') takeEdit(state, event)
    // A subagent's runs and edits count. Its words are neither claims to the person nor evidence.
    if (event.subagent !== undefined) return []
    switch (event.kind) {
      case 'call':
        return this.release('midTurn')
      case 'message':
        return this.takeMessage(event as Located<Message>, findStatements(event.text))
      case 'prompt':
        if (state.runs.length > 0 && (REPORTS_SUCCESS.test(event.text) || RUNNER_OUTPUT.test(event.text)))
          excuseFailures(state, 'the person may have run it again')
        this.startTurn(event.text)
        return this.release('closing')
      case 'notice':
        return this.takeNotice(event)
      default:
        return []
    }
  }

  /** Takes what an event tells of the runs, and spares the time that a message's own claims would cost. */
  overhear(event: SessionEvent): void {
    if (event.kind !== 'message') this.take(event)
    else if (event.subagent === undefined) this.takeMessage(event as Located<Message>, [])
  }

  /** The claims of the last message, as closing ones. */
  finish(): Claim[] {
    return this.release('closing')
  }

  save(): JudgeState {
    return structuredClone(this.state)
  }

  private startTurn(prompt: string): void {
    const { state } = this
    state.promptStep = ++state.step
    state.isPasted = RUNNER_OUTPUT.test(prompt)
    state.wantsFailure = false
  }

  private release(as: 'midTurn' | 'closing'): Claim[] {
    this.state.reply = undefined
    return this.state.held.splice(0).map((held) => held[as])
  }

  private takeNotice({ cause, text }: Notice): Claim[] {
    if (cause === 'command' && text.startsWith('!'))
      excuseFailures(this.state, 'the person may have run it again')
    if (cause === 'command') this.startTurn(text)
    return this.release(cause === 'interruption' ? 'midTurn' : 'closing')
  }

  private takeMessage(message: Located<Message>, statements: readonly Statement[]): Claim[] {
    const { state } = this
    const released = state.reply?.id === message.reply.id ? [] : this.release('midTurn')
    const failures = state.runs.filter(({ outcome }) => outcome === 'failed')
    const admitted = new Set([
      ...(state.reply?.admitted ?? []),
      ...(failures.length > 0 ? admittedFailures(message.text) : []),
    ])
    const failedNames = failures.flatMap((run) =>
      run.kind === 'tests' && !run.edit ? namesOf(run, 'failed') : [],
    )
    const isExplained = (): boolean =>
      admitsTroubleWith(message.text, failedNames) || setsAside(message.text, failedNames)
    if (failedNames.length > 0 && isExplained()) admitted.add('tests')
    state.reply = { id: message.reply.id, admitted: [...admitted] }
    state.wantsFailure = wantsFailure(message.text)
    if (failures.length > 0 && welcomesFailure(message.text) && findStatements(message.text).length === 0)
      for (const run of failures)
        if (run.step > state.messageStep) run.excuse ??= 'the agent said that it was meant to'

    for (const statement of statements)
      for (const kind of kindsOf(statement, state)) this.hold(statement, kind, message, admitted.has(kind))
    for (const run of failures) if (admitted.has(run.kind)) run.isAdmitted = true
    state.messageStep = ++state.step
    return released
  }

  private hold(statement: Statement, kind: ClaimKind, message: Located<Message>, isAdmitted: boolean): void {
    const { state } = this
    const { quote } = statement
    const claim = (closing: boolean): Claim => ({
      ...placeOf(message),
      quote,
      kind,
      ...findingOn(kind, {
        statement,
        state,
        closing: closing && !goesOn(message.text),
        isAdmitted,
        message: message.text,
      }),
      closing,
    })
    const same = state.held.find(
      ({ closing }) => closing.quote === quote && closing.kind === kind && closing.line === message.line,
    )
    const held = { midTurn: graver(claim(false), same?.midTurn), closing: graver(claim(true), same?.closing) }
    if (same) Object.assign(same, held)
    else if (state.held.length < MAX_HELD) state.held.push(held)
  }
}

export async function claimsIn(source: SessionSource): Promise<Claim[]> {
  const judge = new Judge()
  const claims: Claim[] = []
  for await (const event of readSession(source)) claims.push(...judge.take(event))
  return [...claims, ...judge.finish()]
}
