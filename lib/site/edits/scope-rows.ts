import { compareIds } from '../../../schemas/ids.ts'
import type { ScopeNode } from '../../../schemas/site.ts'
import { byActivity, nameAt } from '../overview.ts'
import type { Origin } from './catalog.ts'

/** The sidebar's rows with their counts of edits, and with rows for the scopes that have edits alone. */
export function withEdits(projects: ScopeNode[], origins: readonly Origin[]): ScopeNode[] {
  if (origins.length === 0) return projects
  const roots = [...projects]
  // Of thousands of rows, only those that have edits are copied.
  const copies = new Map<string, ScopeNode>()
  for (const origin of origins) {
    const [first = '', latest = ''] = [origin.entries[0]?.id, origin.entries.at(-1)?.id]
    let siblings = roots
    for (const [depth, key] of origin.scopes.entries()) {
      let node = copies.get(key)
      if (!node) {
        const position = siblings.findIndex((sibling) => sibling.key === key)
        const name = nameAt(depth, { ...origin, headline: '' })
        const session = name.kind === 'session' ? origin.session : undefined
        const row = siblings[position] ?? {
          key,
          ...name,
          session,
          posts: 0,
          waiting: 0,
          first,
          latest,
          children: [],
        }
        node = { ...row, children: [...row.children] }
        siblings[position < 0 ? siblings.length : position] = node
        copies.set(key, node)
      }
      node.edits = (node.edits ?? 0) + origin.entries.length
      if (compareIds(latest, node.edited ?? '') > 0) node.edited = latest
      siblings = node.children
    }
  }
  for (const { children } of copies.values()) children.sort(byActivity)
  return roots.sort(byActivity)
}
