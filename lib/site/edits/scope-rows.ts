import { compareIds } from '../../../schemas/ids.ts'
import type { ScopeNode } from '../../../schemas/site.ts'
import { nameAt, sortDeep } from '../overview.ts'
import type { Origin } from './catalog.ts'

const copyOf = (node: ScopeNode): ScopeNode => ({ ...node, children: node.children.map(copyOf) })

/** The sidebar's rows with their counts of edits, and with rows for the scopes that have edits alone. */
export function withEdits(projects: ScopeNode[], origins: readonly Origin[]): ScopeNode[] {
  if (origins.length === 0) return projects
  const roots = projects.map(copyOf)
  for (const origin of origins) {
    const [first = '', latest = ''] = [origin.entries[0]?.id, origin.entries.at(-1)?.id]
    let siblings = roots
    for (const [depth, key] of origin.scopes.entries()) {
      let node = siblings.find((sibling) => sibling.key === key)
      if (!node) {
        const name = nameAt(depth, { ...origin, headline: '' })
        const session = name.kind === 'session' ? origin.session : undefined
        node = { key, ...name, session, posts: 0, waiting: 0, first, latest, children: [] }
        siblings.push(node)
      }
      node.edits = (node.edits ?? 0) + origin.entries.length
      if (compareIds(latest, node.edited ?? '') > 0) node.edited = latest
      siblings = node.children
    }
  }
  return sortDeep(roots)
}
