import type { IssueWork, LaneWork, Work } from '../../../schemas/summary.ts'
import { groupsOf, postsInGroup } from '../../feed/filing.ts'
import { latestIssue } from '../../issues/snapshots.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import { issueKey } from './in-period.ts'

export interface Belonging {
  issue?: string
  lane: string
}

/** One project's work, by issue, and by lane where there is no issue. */
export class Groups {
  readonly issues = new Map<string, IssueWork>()
  readonly lanes = new Map<string, LaneWork>()
  private readonly known = new Map<string, boolean>()
  private readonly index: ProjectIndex
  private readonly project: string

  constructor(index: ProjectIndex, project: string) {
    this.index = index
    this.project = project
  }

  of({ issue, lane }: Belonging): Work {
    if (!issue) {
      const work = this.lanes.get(lane) ?? { lane, ...this.empty() }
      this.lanes.set(lane, work)
      return work
    }
    const key = issueKey(issue)
    const work = this.issues.get(key) ?? this.described(key)
    this.issues.set(key, work)
    return work
  }

  /** It has work in the period, or a post or a summary from any time. */
  knows(issue: string): boolean {
    const key = issueKey(issue)
    if (this.issues.has(key)) return true
    const [group = ''] = groupsOf({ issue: key, lane: '' })
    const isKnown =
      this.known.get(key) ??
      (this.index.days(postsInGroup(group)).length > 0 || latestIssue(this.index, key) !== undefined)
    this.known.set(key, isKnown)
    return isKnown
  }

  private described(issue: string): IssueWork {
    const { title, status, url } = latestIssue(this.index, issue) ?? {}
    return { issue, title, status, url, ...this.empty() }
  }

  private empty(): Work {
    const lists = { entries: [], decisions: [], posts: [], commits: [], transcripts: [] }
    return { projectId: this.index.project, project: this.project, ...lists }
  }
}
