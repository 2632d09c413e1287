import type { IssueSnapshot } from './records.ts'

/** What a tracker or a person says of an issue. */
export type IssueFacts = Pick<
  IssueSnapshot,
  'title' | 'status' | 'url' | 'project' | 'milestone' | 'labels' | 'assignee'
> & { details?: string[]; description?: string }

/** An issue as the page and `dailies issue --json` get it. Times are ISO 8601, UTC. */
export interface IssueView extends IssueFacts {
  key: string
  /** When the summary last changed. Absent while there is none. */
  updatedAt?: string
  /** When this machine's command last succeeded. Not in an export. */
  fetchedAt?: string
  /** Why it has failed since. Not in an export. */
  error?: string
}
