// Issues as the site shows them: a panel above their posts, and their titles in the sidebar.
import type { IssueView } from '../../schemas/issue.ts'
import type { ScopeNode } from '../../schemas/site.ts'
import { groupsOf, postsInGroup } from '../feed/filing.ts'
import { firstThreads, openFeed } from '../feed/queries.ts'
import { refreshSoon } from '../issues/schedule.ts'
import { latestIssue } from '../issues/snapshots.ts'
import { issueView, storedIssueView } from '../issues/view.ts'
import { newestFirst, type ProjectIndex } from '../store/index/project-index.ts'
import { parseScope } from './site-post.ts'

const unlessEmpty = (view: IssueView): IssueView | null => (view.updatedAt || view.error ? view : null)

/** Looking at an issue is what keeps it fresh once the posts have stopped. */
export async function issueOfScope(scope: string): Promise<IssueView | null> {
  const { projectId, group } = parseScope(scope) ?? {}
  if (!projectId || !group) return null
  const index = await openFeed(projectId)
  const [thread] = firstThreads(newestFirst([index], postsInGroup(group)), 1, ({ post }) =>
    groupsOf(post).includes(group),
  )
  if (!thread?.post.issue) return null
  refreshSoon(projectId, thread.post.issue)
  return unlessEmpty(issueView(index, thread.post.issue))
}

/** Remembers titles, since the sidebar is made again after every commit. */
export class IssueTitles {
  private readonly known = new Map<string, string | undefined>()

  forget(): void {
    this.known.clear()
  }

  /** `nodes` are the rows of that project. */
  async addTo(projectId: string, nodes: readonly ScopeNode[]): Promise<ScopeNode[]> {
    const isNew = ({ kind, key }: ScopeNode): boolean => kind === 'issue' && !this.known.has(key)
    const index = nodes.some(isNew) && (await openFeed(projectId))
    return nodes.map((node) => {
      if (index && isNew(node)) this.known.set(node.key, latestIssue(index, node.label)?.title)
      return { ...node, title: this.known.get(node.key) }
    })
  }
}

/** Gives a project's rows their titles, and each scope below it a panel, which names no person. */
export function exportIssues(
  index: ProjectIndex,
  project: ScopeNode,
  scrub: (text: string) => string,
  write: (name: string, value: IssueView | null) => void,
): void {
  for (const node of project.children) {
    const stored = node.kind === 'issue' ? unlessEmpty(storedIssueView(index, node.label)) : null
    const json = JSON.stringify(stored, (field, value: unknown) =>
      field === 'assignee' ? undefined : typeof value === 'string' ? scrub(value) : value,
    )
    const view = JSON.parse(json) as IssueView | null
    node.title = view?.title
    for (const { key } of [node, ...node.children]) write(`issue/${key}`, view)
  }
}
