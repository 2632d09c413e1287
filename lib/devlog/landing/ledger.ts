// This machine's memory of the commits that were made in a clone, and of where each landed.
// A removed worktree takes its reflog with it, and no reflog names a session.
import { rmSync } from 'node:fs'
import { nameFor } from '../../config/digest.ts'
import { statePath } from '../../config/paths.ts'
import { readJson, replaceFile } from '../../config/private-files.ts'
import { withProcessLock } from '../../config/process-lock.ts'
import { findCheckout } from '../../project/checkout.ts'
import type { Place } from '../../project/place.ts'
import type { MadeCommit } from './reflog.ts'

const LOCK_STALE_MS = 60_000

export interface LandedCommit {
  sha: string
  subject: string
  /** The author's time, in seconds. */
  at: number
  /** Higher for what landed later. */
  rank: number
}

export interface NotedCommit extends MadeCommit {
  /** The session in whose worktree and lifetime it was made. */
  session?: string
  /** That session's own command made it. */
  witnessed?: true
  landedAs?: LandedCommit
  /** It was made on the main branch by mistake, and then moved to this one. */
  movedTo?: string
  /** Shared by the commits of a branch that is gone, whose name may be used again. */
  formerBranch?: number
  /** When Stop spoke of it. */
  suggestedAt?: number
}

export interface Ledger {
  main?: string
  /** Of the main branches, as they were at the last look. */
  tips: string[]
  /** In seconds. */
  lookedAt: number
  /** The addresses that the user's git settings give. */
  identities: string[]
  commits: NotedCommit[]
}

function ledgersOf(projectId: string): string {
  return statePath('landings', projectId)
}

export function forgetLedgersOf(projectId: string): void {
  rmSync(ledgersOf(projectId), { recursive: true, force: true })
}

export function withLedger<T>(place: Place, job: (ledger: Ledger) => T | Promise<T>): Promise<T> {
  const path = `${ledgersOf(place.projectId)}/${nameFor(findCheckout(place.root).mainRoot)}`
  return withProcessLock(`${path}.lock`, LOCK_STALE_MS, async () => {
    const ledger = readJson<Ledger>(path) ?? { tips: [], lookedAt: 0, identities: [], commits: [] }
    const before = JSON.stringify(ledger)
    const result = await job(ledger)
    const after = JSON.stringify(ledger)
    if (after !== before) replaceFile(path, after)
    return result
  })
}

/** Tells the user's commits, and their agents', from those of others that were only copied or merged here. */
export function ownership({ identities, commits }: Ledger): (commit: NotedCommit) => boolean {
  const isOriginal = ({ author, maker }: NotedCommit): boolean => author === maker
  const agents = commits
    .filter((commit) => commit.witnessed && isOriginal(commit))
    .map(({ author }) => author)
  const known = new Set([...identities, ...agents])
  return (commit) => (known.size > 0 ? known.has(commit.author) : isOriginal(commit))
}
