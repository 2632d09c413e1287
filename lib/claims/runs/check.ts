// One test, build, lint or type check that a shell line ran. `checksIn` in checks.ts finds them.
import type { ClaimKind, RunEvidence } from '../../../schemas/claims.ts'

export type CheckOutcome = RunEvidence['outcome']

/** What a run was narrowed to. With nothing set, it is all that the runner finds by default. */
export interface Scope {
  /** Where a `cd` or the runner's own flag took it, as written. */
  folder?: string
  /** Files, folders and packages, as written. `.` and `./...` are left out, except Go's `.`, which is one package. */
  paths: string[]
  /** Filters that pick tests by name, marker or past result: `-run`, `-k`, `-t`, `file::name`, `--lf`. */
  names: string[]
  /** The script, task or target that ran it, such as `test:integration` or `run-tests.sh`. */
  suite?: string
  /** Go's build tags, which add tests to a run. */
  tags: string[]
}

export interface Counts {
  passed: number
  failed: number
  skipped: number
}

/** A test, or a package or file of tests, that the output names. */
export interface NamedResult {
  name: string
  outcome: 'passed' | 'failed'
  isGroup: boolean
}

/** Why an outcome is unknown. After `not-run` and `no-tests`, an earlier run still stands. */
export type Doubt = 'not-run' | 'no-tests' | 'unfinished' | 'hidden' | 'unreadable'

export interface Check {
  kind: ClaimKind
  /** Such as `go test`, `pytest` or `npm`. */
  runner: string
  /** Its own part of the shell line. */
  command: string
  outcome: CheckOutcome
  doubt?: Doubt
  scope: Scope
  /** It follows from a run of another kind, as the build does from tests that compiled. */
  implied?: boolean
  /** Of tests, if the runner gave totals or listed every one. */
  counts?: Counts
  /** Failures first. A long list is cut. */
  named: NamedResult[]
  /** The few lines of output that settle it, without colour codes. */
  lines: string[]
}
