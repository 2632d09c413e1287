// What the store knows of an issue. Each project has its own, since 123 means another issue in each repository.
import { compareIds } from '../../schemas/ids.ts'
import type { IssueFacts } from '../../schemas/issue.ts'
import type { IssueSnapshot } from '../../schemas/records.ts'
import { snapshotsOf } from '../feed/filing.ts'
import { withoutHash } from '../project/issue-key.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { trustedAuthors } from '../store/trust.ts'

/** Takes GAME-12, game-12, 123 or #123. What an untrusted author wrote does not count. */
export function latestIssue(index: ProjectIndex, key: string): IssueSnapshot | undefined {
  const ids = [...index.filedUnder(snapshotsOf(withoutHash(key))).keys()]
  let trusted: Set<string> | undefined
  return index
    .threads(ids)
    .flat()
    .filter(({ record, fetched }) => !fetched || (trusted ??= trustedAuthors()).has(record.author))
    .flatMap(({ record }) => (record.kind === 'issue' ? [record] : []))
    .toSorted((a, b) => a.clock - b.clock || compareIds(a.id, b.id))
    .at(-1)
}

export function factsOf(snapshot: IssueSnapshot): IssueFacts {
  const { title, status, url, project, milestone, labels = [], assignee, details, text } = snapshot
  return { title, status, url, project, milestone, labels, assignee, details, description: text || undefined }
}
