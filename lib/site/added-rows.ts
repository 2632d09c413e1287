// Adds to the sidebar's rows what is no post, and makes rows for the scopes that have nothing else.
import { compareIds } from '../../schemas/ids.ts'
import type { ScopeNode } from '../../schemas/site.ts'
import type { PostRow } from '../feed/filing.ts'
import { byActivity, nameAt } from './overview.ts'

export interface Work extends Pick<PostRow, 'project' | 'lane' | 'issue' | 'session'> {
  scopes: readonly string[]
  first: string
  latest: string
}

/** Leaves the given rows as they are. Of thousands, only those that are added to are copied. */
export class AddedRows {
  private readonly roots: Map<string, ScopeNode>
  private readonly copies = new Map<string, { node: ScopeNode; children: Map<string, ScopeNode> }>()

  constructor(projects: readonly ScopeNode[]) {
    this.roots = byKey(projects)
  }

  /** The rows from the project's down, free to be changed. */
  holding(work: Work): ScopeNode[] {
    const { scopes, first, latest } = work
    let siblings = this.roots
    return scopes.map((key, depth) => {
      let copy = this.copies.get(key)
      if (!copy) {
        const name = nameAt(depth, { ...work, headline: '' })
        const session = name.kind === 'session' ? work.session : undefined
        const row = siblings.get(key) ?? {
          key,
          ...name,
          session,
          posts: 0,
          waiting: 0,
          first,
          latest,
          children: [],
        }
        copy = { node: { ...row }, children: byKey(row.children) }
        siblings.set(key, copy.node)
        this.copies.set(key, copy)
      }
      if (compareIds(latest, copy.node.edited ?? '') > 0) copy.node.edited = latest
      siblings = copy.children
      return copy.node
    })
  }

  projects(): ScopeNode[] {
    for (const { node, children } of this.copies.values())
      node.children = [...children.values()].sort(byActivity)
    return [...this.roots.values()].sort(byActivity)
  }
}

function byKey(nodes: readonly ScopeNode[]): Map<string, ScopeNode> {
  return new Map(nodes.map((node) => [node.key, node]))
}
