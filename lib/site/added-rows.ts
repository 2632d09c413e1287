// Adds to the sidebar's rows what is no post, and makes rows for the scopes that have nothing else.
import { compareIds } from '../../schemas/ids.ts'
import type { ScopeNode } from '../../schemas/site.ts'
import type { PostRow } from '../feed/filing.ts'
import { byActivity, nameAt } from './overview.ts'

export interface Work extends Pick<PostRow, 'project' | 'lane' | 'issue' | 'session' | 'headline'> {
  scopes: readonly string[]
  first: string
  latest: string
}

function emptyRow(key: string, depth: number, work: Work): ScopeNode {
  const { kind, label } = nameAt(depth, work)
  const session = kind === 'session' ? work.session : undefined
  return {
    key,
    kind,
    label,
    session,
    posts: 0,
    waiting: 0,
    first: work.first,
    latest: work.latest,
    children: [],
  }
}

/** Leaves the given rows as they are. Of thousands, only those that are added to are copied. */
export class AddedRows {
  private readonly top: { children: ScopeNode[] }
  private readonly copies = new Map<string, ScopeNode>()
  private readonly below = new Map<{ children: ScopeNode[] }, Map<string, ScopeNode>>()

  constructor(projects: ScopeNode[]) {
    this.top = { children: projects }
  }

  /** The rows from the project's down, free to be changed. */
  holding(work: Work): ScopeNode[] {
    let parent = this.top
    return work.scopes.map((key, depth) => {
      let node = this.copies.get(key)
      if (!node) {
        const siblings = this.below.get(parent) ?? new Map(parent.children.map((row) => [row.key, row]))
        const given = siblings.get(key)
        node = given ? { ...given } : emptyRow(key, depth, work)
        this.below.set(parent, siblings.set(key, node))
        this.copies.set(key, node)
      }
      if (compareIds(work.latest, node.edited ?? '') > 0) node.edited = work.latest
      parent = node
      return node
    })
  }

  projects(): ScopeNode[] {
    for (const [parent, rows] of this.below) parent.children = [...rows.values()].sort(byActivity)
    return this.top.children
  }
}
