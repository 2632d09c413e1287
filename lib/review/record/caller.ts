// Every call that a review makes to an agent: redacted, paid for, written down and shown.
import { askAgent } from '../../agents/ask.ts'
import { Budget } from '../../agents/budget.ts'
import { AgentError } from '../../agents/errors.ts'
import { messageOf } from '../../config/errors.ts'
import type { Stage } from '../../stages/run.ts'
import type { Phase, ReviewOptions } from '../options.ts'
import { redactorFor, secretsOf, type Redact } from '../redaction.ts'
import type { Request, Workspace } from '../review.ts'
import { secretFilesIn } from '../scope/secret-files.ts'
import { CallLog } from './calls.ts'
import type { Cost } from './evaluation.ts'
import type { Activity } from './progress.ts'

/** These begin one by one and run beside others, which would have to wait if the first held all the money. */
const BESIDE_OTHERS = new Set<Phase>(['intent', 'alternatives', 'fix'])
const SHARE_BESIDE_OTHERS = 1 / 4
/** Nothing says what a killed call cost. Counting all that it held would leave nothing to resume with. */
const SHARE_OF_A_KILLED_CALL = 1 / 10

export interface CallerSetting {
  options: ReviewOptions
  /** By earlier processes. */
  spent: number
  runFolder: string
  workspace: Workspace
  signal: AbortSignal
}

export interface Asker {
  stage: Stage
  name: string
  round: number
  activity: Activity
}

export class Caller {
  readonly log: CallLog
  readonly redact: Redact
  private readonly setting: CallerSetting
  private readonly budget: Budget
  private readonly pending = new Set<Promise<unknown>>()

  constructor(setting: CallerSetting) {
    this.setting = setting
    this.redact = redactorFor(setting.workspace)
    this.log = new CallLog(setting.runFolder, secretsOf(setting.workspace))
    this.budget = new Budget(setting.options.budget, setting.spent)
    this.budget.isEstimate = this.log.calls.some(({ spending }) => spending?.isEstimate ?? true)
  }

  get cost(): Cost {
    const total = (name: keyof Cost['tokens']): number =>
      this.log.calls.reduce((sum, { spending }) => sum + (spending?.tokens[name] ?? 0), 0)
    return {
      dollars: Math.round(this.budget.spent * 1e6) / 1e6,
      isEstimate: this.budget.isEstimate,
      tokens: { input: total('input'), cached: total('cached'), output: total('output') },
    }
  }

  async ask<T>(request: Request<T>, asker: Asker): Promise<T> {
    const deposit = Math.min(this.budget.left, this.budget.limit * SHARE_OF_A_KILLED_CALL)
    const paid = asker.stage.pay(deposit, () => this.call(request, asker))
    this.pending.add(paid)
    try {
      const outcome = await paid
      if ('error' in outcome) throw outcome.error
      return outcome.output
    } finally {
      this.pending.delete(paid)
      asker.activity.end()
    }
  }

  async idle(): Promise<void> {
    while (this.pending.size > 0) await Promise.allSettled(this.pending)
  }

  /** A failure is given and not thrown, so that it is charged what it cost. */
  private async call<T>(
    { phase, prompt: raw, schema, access, folder = this.setting.workspace.folder }: Request<T>,
    { name, round, activity }: Asker,
  ): Promise<{ dollars: number } & ({ output: T } | { error: unknown })> {
    const { options, signal } = this.setting
    const [agent, prompt] = [options.agents[phase], this.redact(raw)]
    const call = this.log.open({ name, round, phase, agent }, prompt)
    try {
      const { output, tokens, dollars, isEstimate } = await askAgent({
        agent,
        prompt,
        schema,
        access: access && { to: access, folder, hidden: access === 'read' ? secretFilesIn(folder) : [] },
        budget: this.budget,
        maxDollars: BESIDE_OTHERS.has(phase) ? options.budget * SHARE_BESIDE_OTHERS : undefined,
        timeoutMs: options.timeoutMs,
        signal,
        onLine: call.hear,
        onProgress(progress) {
          if (progress.kind === 'tool')
            activity.tell(`${progress.tool} ${progress.subject?.replaceAll(`${folder}/`, '') ?? ''}`)
        },
      })
      call.end({ spending: { tokens, dollars, isEstimate } })
      return { output, dollars }
    } catch (error) {
      const spending = error instanceof AgentError ? error.spending : undefined
      call.end({ spending, failure: this.redact(messageOf(error)) })
      return { error, dollars: spending?.dollars ?? 0 }
    }
  }
}
