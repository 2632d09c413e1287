import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import type { Spending } from './call.ts'
import { aborted, AgentError } from './errors.ts'

/** While other calls may still give money back, a call does not start on less than this part of the limit. */
const SMALLEST_PART = 1 / 20

export function inDollars(dollars: number): string {
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`
}

export function parseDollars(typed: string, flag = '--budget'): number {
  const dollars = Number(/^\$?(\d{1,6}(?:\.\d*)?|\.\d+)$/.exec(typed.trim())?.[1])
  if (dollars > 0) return dollars
  throw new UserError(
    'usage',
    `${flag} is "${oneLine(typed)}". It takes dollars, above 0, as in ${flag} 0.50.`,
  )
}

export interface Allowance {
  dollars: number
  /** Counts what was spent, and gives the rest back. */
  settle(spending?: Spending): void
}

interface Waiter {
  most: number
  grant(allowance: Allowance): void
  refuse(error: AgentError): void
}

/**
 * Money for any number of calls. Each call holds an allowance while it runs, so together they are never promised
 * more than is left. Calls that ask at one moment get equal parts; a later one waits until there is some free.
 */
export class Budget {
  readonly limit: number
  spent: number
  /** Part of `spent` is an estimate. */
  isEstimate = false
  readonly #held = new Set<Allowance>()
  readonly #waiting = new Set<Waiter>()

  /** `spent` is for a run that is resumed. */
  constructor(limit: number, spent = 0) {
    this.limit = limit
    this.spent = spent
  }

  get left(): number {
    return Math.max(0, this.limit - this.spent)
  }

  describe(): string {
    return `${this.isEstimate ? 'an estimated ' : ''}${inDollars(this.spent)} of ${inDollars(this.limit)}`
  }

  exhausted(spending?: Spending): AgentError {
    return new AgentError(
      'agent-over-budget',
      `The budget does not cover more work: ${this.describe()} is spent. Raise it with --budget.`,
      spending,
    )
  }

  take(most = Infinity, signal?: AbortSignal): Promise<Allowance> {
    return new Promise((grant, refuse) => {
      const waiter = { most, grant, refuse }
      this.#waiting.add(waiter)
      // A signal of its own, since one that many calls share would gather their listeners.
      AbortSignal.any(signal ? [signal] : []).onabort = () =>
        this.#waiting.delete(waiter) && refuse(aborted())
      this.#shareSoon()
    })
  }

  #shareSoon(): void {
    setImmediate(() => this.#share())
  }

  #share(): void {
    const free = [...this.#held].reduce((rest, { dollars }) => rest - dollars, this.left)
    if (this.#held.size > 0 && free < this.limit * SMALLEST_PART) return
    const part = free / this.#waiting.size
    for (const waiter of this.#waiting) {
      if (free > 0) waiter.grant(this.#hold(Math.min(part, waiter.most)))
      else waiter.refuse(this.exhausted())
    }
    this.#waiting.clear()
  }

  #hold(dollars: number): Allowance {
    const allowance: Allowance = {
      dollars,
      settle: (spending) => {
        if (!this.#held.delete(allowance)) return
        this.spent += spending?.dollars ?? 0
        this.isEstimate ||= spending?.isEstimate ?? false
        this.#shareSoon()
      },
    }
    this.#held.add(allowance)
    return allowance
  }
}
