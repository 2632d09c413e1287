import type { IssueView } from '../../schemas/issue.ts'
import { withoutHash } from '../project/issue-key.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { factsOf, latestIssue } from './snapshots.ts'
import { lastAttempt } from './state.ts'

/** Only what the store holds. */
export function storedIssueView(index: ProjectIndex, name: string): IssueView {
  const latest = latestIssue(index, name)
  return { key: withoutHash(name).toUpperCase(), ...(latest && factsOf(latest)), updatedAt: latest?.time }
}

/** With how this machine's last fetch went. */
export function issueView(index: ProjectIndex, name: string): IssueView {
  const stored = storedIssueView(index, name)
  const { fetchedAt, error } = lastAttempt({ projectId: index.project, key: stored.key }) ?? {}
  return { ...stored, fetchedAt: fetchedAt ? new Date(fetchedAt).toISOString() : undefined, error }
}
