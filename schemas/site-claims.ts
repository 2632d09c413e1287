// What the Claims tab reads. An export has none of it, since transcripts are private.
import type { ClaimKind, Evidence, Verdict } from './claims.ts'

export interface Finding {
  kind: ClaimKind
  verdict: Verdict
  evidence: Evidence
  /** For a contradicted or stale one: the key of the first later statement that verifies this kind. */
  putRightBy?: string
  /** The evidence's edit, where the Changes tab has it. */
  recordedEdit?: { id: string; scope: string; path: string }
}

/** One sentence, with a finding for each kind of check that it speaks of. */
export interface Statement {
  /** Starts with its session's key and `-`. Safe in a URL. */
  key: string
  quote: string
  line: number
  time?: string
  closing: boolean
  findings: Finding[]
}

/** Closing statements that nothing later has put right. */
export interface Alarms {
  contradicted?: number
  stale?: number
}

/** How many statements have a finding with each verdict. */
export type VerdictCounts = Record<Verdict | 'all', number>

export interface ClaimSession {
  key: string
  projectId: string
  project: string
  session: string
  lane: string
  issue?: string
  /** The key of its own scope. */
  scope: string
  /** Its first prompt. */
  title: string
  /** The time of its last statement. */
  time: string
  /** Differs whenever its statements do. */
  revision: string
  counts: VerdictCounts
  alarms: Alarms
}

export interface ClaimList {
  /** Newest first. */
  sessions: ClaimSession[]
  /** How many more the filter lets through. */
  older: number
  /** Of the whole scope. */
  counts: VerdictCounts
}

export const sessionOfStatement = (key: string): string => key.split('-', 1)[0] ?? ''

export function hasVerdict({ findings }: Statement, wanted: Verdict): boolean {
  return findings.some(({ verdict }) => verdict === wanted)
}

export function alarmOf({ closing, findings }: Statement): keyof Alarms | undefined {
  const stands = (wanted: Verdict): boolean =>
    closing && findings.some(({ verdict, putRightBy }) => verdict === wanted && !putRightBy)
  return (['contradicted', 'stale'] as const).find(stands)
}
