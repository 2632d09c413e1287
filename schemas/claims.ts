// What an agent says of its checks, and what the recorded runs make of that.
export const CLAIM_KINDS = ['tests', 'build', 'lint', 'types'] as const
export type ClaimKind = (typeof CLAIM_KINDS)[number]

export const VERDICTS = ['verified', 'contradicted', 'stale', 'unverifiable'] as const
export type Verdict = (typeof VERDICTS)[number]

export interface Recorded {
  transcript: string
  /** From 1, counting `\n` only. */
  line: number
  time?: string
  subagent?: string
}

/** Its line is that of the call. */
export interface RunEvidence extends Recorded {
  command: string
  outcome: 'passed' | 'failed' | 'unknown'
  /** The few lines of its output that settle it, without colour codes. */
  output: string
}

export interface EditEvidence extends Recorded {
  path: string
}

export interface Evidence {
  /** Why the verdict is what it is, in a sentence. */
  reason: string
  /** The last run that covers the claim. */
  run?: RunEvidence
  /** The first change to code after that run. */
  edit?: EditEvidence
}

/** Its line is that of the assistant's record. */
export interface Claim extends Recorded {
  /** The sentence, exactly as the message has it. */
  quote: string
  kind: ClaimKind
  verdict: Verdict
  evidence: Evidence
  /** It is in the message that ended a turn. */
  closing: boolean
}
