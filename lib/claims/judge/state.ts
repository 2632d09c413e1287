// What the judge remembers of a session. It is JSON, and every list and text in it has a limit.
import type { Claim, ClaimKind, EditEvidence, RunEvidence } from '../../../schemas/claims.ts'
import type { Check } from '../runs/check.ts'

export interface Run extends Omit<Check, 'lines'> {
  evidence: RunEvidence
  callId: string
  /** Its place among the session's runs, changes and messages. */
  step: number
  /** Where it ran, as far as the record says. */
  folder: string
  /** It ran on other code than the session's own: stashed, broken on purpose, or a scratch copy. */
  isAside?: boolean
  /** It ran outside the session's folder. */
  isElsewhere?: boolean
  /** The first change to code after it. */
  edit?: EditEvidence
  /** Why a failure may no longer hold, or never have been meant to. It completes "The run failed, but…". */
  excuse?: string
  /** A subagent has started since, and nothing that it did is recorded. */
  isBeforeUnseen?: boolean
  /** A message since has owned up to it. */
  isAdmitted?: boolean
}

export interface Changed {
  path: string
  step: number
  /** Of what would undo it. */
  undoKey?: string
}

/** A verdict can depend on whether its message ends the turn, which only the next event tells. */
export interface HeldClaim {
  midTurn: Claim
  closing: Claim
}

export interface JudgeState {
  step: number
  cwd: string
  /** The session's folder, which stays when it goes into one below. */
  root: string
  runs: Run[]
  changed: Changed[]
  held: HeldClaim[]
  /** The reply that the held claims are in, and the failures that it has admitted so far. */
  reply?: { id: string; admitted: ClaimKind[] }
  /** Absent until a prompt is read: what led up to a run may then be missing. */
  promptStep?: number
  /** Of the last message that came before the latest run. */
  batchStep: number
  messageStep: number
  stashStep?: number
  /** Of the latest look at hosted CI. */
  hostedStep?: number
  /** The latest prompt holds a runner's output. */
  isPasted?: boolean
  /** The latest message says that the next run is meant to fail. */
  wantsFailure?: boolean
  /** The main agent's latest call that could find something out. */
  lastCall?: { id: string; step: number }
  /** The latest shell call that formatted or stashed, so that its edit events are no change to code. */
  harmlessCall?: string
}

export function emptyState(): JudgeState {
  return { step: 0, cwd: '', root: '', runs: [], changed: [], held: [], batchStep: 0, messageStep: 0 }
}
