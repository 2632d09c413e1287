// Which rows of the sidebar have posts that this browser has not shown.
import { compareIds } from '../../schemas/ids.ts'
import type { Overview, ScopeNode, SitePost } from '../../schemas/site.ts'
import { createStoredMap } from '../state/stored-map.ts'
import { isExport } from '../watcher/mode.ts'

/** For each scope, the id of the newest post that was read. Empty for one in which none was. */
type Marks = Record<string, string>

const stored = createStoredMap<Marks>('read')
export const marks = (): Marks => stored.get('scopes') ?? {}
export const setMarks = (all: Marks): void => stored.set('scopes', all)

export const withDescendants = (node: ScopeNode): ScopeNode[] => [
  node,
  ...node.children.flatMap(withDescendants),
]

function advance(reached: [scope: string, post: string][]): void {
  if (isExport || document.hidden) return
  const newer = reached.filter(([scope, post]) => compareIds(post, marks()[scope] ?? '') > 0)
  const oldestFirst = newer.toSorted(([, a], [, b]) => compareIds(a, b))
  if (newer.length > 0) setMarks({ ...marks(), ...Object.fromEntries(oldestFirst) })
}

export function markRead(posts: SitePost[]): void {
  advance(
    posts
      .filter(({ devlog }) => !devlog)
      .flatMap(({ id, scopes }) => scopes.map((scope): [string, string] => [scope, id])),
  )
}

/** Opening a scope reads all that is in it. The rows above it are read as far as it goes. */
export function markScopeRead(path: ScopeNode[]): void {
  const opened = path.at(-1)
  if (!opened) return
  const above = path.map(({ key }): [string, string] => [key, opened.latest])
  advance([...above, ...withDescendants(opened).map(({ key, latest }): [string, string] => [key, latest])])
}

/** A scope that is new to this browser as the page opens counts as read. One that begins later is news. */
export function meetScopes({ projects }: Overview, isFirst: boolean): void {
  const nodes = projects.flatMap(withDescendants)
  if (nodes.every(({ key }) => key in marks())) return
  // Marks of scopes that have dropped out of the overview go, so that they never pile up.
  const kept = nodes.map(({ key, latest }) => [key, marks()[key] ?? (isFirst ? latest : '')])
  setMarks(Object.fromEntries(kept) as Marks)
}

/** Whether the row holds unread posts, apart from those of the rows shown below it. */
export function isUnread(node: ScopeNode, shownBelow: ScopeNode[] = []): boolean {
  const isOwn = node.posts > 0 && !node.children.some(({ latest }) => latest === node.latest)
  if (isOwn && compareIds(node.latest, marks()[node.key] ?? node.latest) > 0) return true
  return node.children.some((child) => !shownBelow.includes(child) && isUnread(child))
}
