// The files that hold the claims of kept sessions. Reading them loads none of the rules.
import type { Claim } from '../../../schemas/claims.ts'
import type { ClaimSession } from '../../../schemas/site-claims.ts'
import { listFolder, readJson } from '../../config/private-files.ts'
import { VERSION } from '../../config/version.ts'
import { findingsPath, STAMP } from '../../sessions/kept/findings.ts'
import { sameTips, SESSIONS, tipsByProject, type Tips } from '../../store/refs.ts'
import { trustedAuthors } from '../../store/trust.ts'
import type { Progress } from './advance.ts'

/** Each release judges anew, since its rules may be better. Raise the number to do so between releases. */
export const RULES = `claims-${VERSION}-2`
const ROW = '.row'

export interface Judged {
  /** Oldest first. */
  claims: Claim[]
  /** Those of the last message. It closes the turn only as long as nothing follows it. */
  last: Claim[]
  progress: Progress
}

/** What the lists need of a session that has claims. */
export interface Row extends Omit<ClaimSession, 'scope' | 'lane' | 'issue'> {
  /** Where it made them, the latest place last. */
  places: { lane: string; issue?: string }[]
  /** The ids of its root, and of the part with its last claim. */
  first: string
  latest: string
}

export interface Stamp {
  tips: Tips
  trust: string
  /** Sessions that have gained parts up to those tips, and are still to be judged. Newest first. */
  pending: string[]
}

export const judgedPath = (projectId: string, key: string): string => findingsPath(RULES, projectId, key)
export const rowPath = (projectId: string, key: string): string => judgedPath(projectId, key) + ROW
export const stampPath = (projectId: string): string => findingsPath(RULES, projectId, STAMP)
export const currentTrust = (): string => [...trustedAuthors()].join('\n')

export function keysWithClaims(projectId: string): string[] {
  const files = listFolder(findingsPath(RULES, projectId))
  return files.flatMap((file) => (file.endsWith(ROW) ? file.slice(0, -ROW.length) : []))
}

export function cachedClaims(projectId: string, key: string): Claim[] | undefined {
  const judged = readJson<Judged>(judgedPath(projectId, key))
  return judged && [...judged.claims, ...judged.last]
}

export function projectsBehind(): [projectId: string, tips: Tips][] {
  return [...tipsByProject(SESSIONS)].filter(([projectId, tips]) => {
    const stamp = readJson<Stamp>(stampPath(projectId))
    return !stamp || stamp.pending.length > 0 || !sameTips(stamp.tips, tips) || stamp.trust !== currentTrust()
  })
}
