// What `dailies verify --json` prints.
import type { Claim, Recorded } from './claims.ts'

/** An "I implemented X". Only a model can doubt one, and that is never enough to contradict it. */
export interface ImplementedClaim extends Recorded {
  quote: string
  verdict: 'verified' | 'unverifiable'
  evidence: {
    reason: string
    /** Its line is that of the edit's record. */
    added?: Recorded & { path: string; text: string }
  }
}

export type InSession<T> = T & { session: string }

export interface Verification {
  claims: InSession<Claim>[]
  /** Only with `--model`, as is the cost. */
  implemented?: InSession<ImplementedClaim>[]
  cost?: { dollars: number; isEstimate: boolean }
}
