// One question to the user's own `claude` or `codex`, headless.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type * as v from 'valibot'
import { oneLine } from '../config/plain-text.ts'
import { parseWritten } from '../config/private-files.ts'
import { checkAnswer, jsonSchemaOf } from './answer.ts'
import type { Budget } from './budget.ts'
import type { Access, Agent, AgentProgress, Report, Spending } from './call.ts'
import { CLIENTS, programOf } from './choice.ts'
import { aborted, AgentError } from './errors.ts'
import { estimate, estimatePrompt } from './estimate.ts'
import { runGuarded, type Ended } from './guarded-process.ts'

const USUAL_TIMEOUT_MS = 5 * 60_000
/** After one refusal, a client may still renew its token. */
const MOST_REFUSALS = 2
const LOGGED_OUT =
  /not logged in|\/login|\b401\b|unauthorized|invalid api key|failed to authenticate|missing environment variable|(?:log|sign) in again/i

export interface Question<T> {
  /** From `chooseAgent`. */
  agent: Agent
  /** Of any size. It is sent as it is, so redact it first. */
  prompt: string
  /** Of an object, without records or recursion. Without one, the output is the agent's last message. */
  schema?: v.GenericSchema<unknown, T>
  /** Paths of PNG, JPEG, GIF or WebP files. */
  pictures?: readonly string[]
  access?: Access
  budget?: Budget
  /** The most that this call may hold of the budget. */
  maxDollars?: number
  timeoutMs?: number
  signal?: AbortSignal
  onProgress?: (progress: AgentProgress) => void
  /** Each line of the client's own stream of events, not redacted. */
  onLine?: (line: string) => void
}

export interface Answer<T> extends Spending {
  output: T
  /** As the client names it. */
  model?: string
}

interface Outcome extends Ended {
  report: Report
  stoppedBy?: 'timeout' | 'refusals'
}

async function converse<T>(question: Question<T>, program: string, dollars?: number): Promise<Outcome> {
  const { agent, prompt, schema, pictures = [], access, timeoutMs = USUAL_TIMEOUT_MS } = question
  const client = CLIENTS[agent.backend]
  const report: Report = { model: agent.model, text: '', ended: false, refusals: 0 }
  const stopper = new AbortController()
  const timer = setTimeout(() => stopper.abort('timeout'), timeoutMs)
  const scratch = mkdtempSync(join(tmpdir(), 'dailies-agent-'))
  try {
    const call = { model: agent.model, prompt, schema: schema && jsonSchemaOf(schema), pictures, access }
    const ended = await runGuarded({
      program,
      ...client.invocation({ ...call, dollars, scratch }),
      folder: resolve(access?.folder ?? scratch),
      scratch,
      signal: AbortSignal.any([stopper.signal, question.signal ?? stopper.signal]),
      onLine(line) {
        question.onLine?.(line)
        for (const progress of client.read(parseWritten(line), report)) question.onProgress?.(progress)
        if (report.refusals >= MOST_REFUSALS) stopper.abort('refusals')
      },
    })
    return { ...ended, report, stoppedBy: stopper.signal.reason as Outcome['stoppedBy'] }
  } finally {
    clearTimeout(timer)
    rmSync(scratch, { recursive: true, force: true })
  }
}

function spendingOf<T>({ prompt, signal }: Question<T>, { report, stoppedBy }: Outcome): Spending {
  const { tokens, dollars, model } = report
  if (tokens) return dollars === undefined ? estimate(tokens, model) : { tokens, dollars, isEstimate: false }
  if (stoppedBy === 'timeout' || signal?.aborted) return estimatePrompt(prompt, model)
  return { tokens: { input: 0, cached: 0, output: 0 }, dollars: 0, isEstimate: false }
}

/** Warnings come before it, and advice after. */
function errorIn(complaint: string): string {
  return /^error\b.*/im.exec(complaint)?.[0] ?? complaint.trim().split('\n').at(-1) ?? ''
}

function failureOf<T>(question: Question<T>, outcome: Outcome, spending: Spending): AgentError | undefined {
  const { agent, budget, signal, timeoutMs = USUAL_TIMEOUT_MS } = question
  const { report, stoppedBy, failure, complaint } = outcome
  const { title, loginCommand } = CLIENTS[agent.backend]
  if (signal?.aborted) return aborted(spending)
  if (report.isOverBudget && budget) return budget.exhausted(spending)
  if (report.ended && !report.failure) return undefined
  if (stoppedBy === 'timeout') {
    const message = `${title} gave no answer in ${timeoutMs / 1000} s, and was stopped.`
    return new AgentError('agent-timeout', message, spending)
  }
  const said = oneLine(report.failure ?? errorIn(complaint), 300)
  const cause = said && ` (${said})`
  if (stoppedBy === 'refusals' || LOGGED_OUT.test(said))
    return new AgentError(
      'agent-logged-out',
      `${title} is not signed in${cause}. Run "${loginCommand}".`,
      spending,
    )
  const message = `${title} ${failure ?? 'ended without an answer'}${cause}. See that "${agent.backend}" works by itself and is up to date.`
  return new AgentError('agent-failed', message, spending)
}

/** Fails with an `AgentError`. Whichever way it ends, the budget has counted it and no process is left. */
export async function askAgent<T = string>(question: Question<T>): Promise<Answer<T>> {
  const { agent, prompt, schema, budget, maxDollars, signal } = question
  const { title, enforcesBudget } = CLIENTS[agent.backend]
  const program = programOf(agent.backend)
  if (signal?.aborted) throw aborted()
  const allowance = await budget?.take(maxDollars, signal)
  try {
    if (signal?.aborted) throw aborted()
    const least = enforcesBudget ? 0 : estimatePrompt(prompt, agent.model).dollars
    if (budget && allowance && least > allowance.dollars) throw budget.exhausted()
    const outcome = await converse(question, program, allowance?.dollars)
    const spending = spendingOf(question, outcome)
    allowance?.settle(spending)
    const failure = failureOf(question, outcome, spending)
    if (failure) throw failure

    const { report } = outcome
    const checked = schema ? checkAnswer(schema, report) : { output: report.text as T }
    if ('output' in checked) return { output: checked.output, model: report.model, ...spending }
    const message = `${title} did not answer in the form that was asked for (${checked.mistake}). Try again, or with a stronger model.`
    throw new AgentError('agent-invalid-output', message, spending)
  } finally {
    allowance?.settle()
  }
}
