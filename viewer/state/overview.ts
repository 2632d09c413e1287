import { createStore, reconcile } from 'solid-js/store'
import type { Alarms } from '../../schemas/site-claims.ts'
import type { Overview, ScopeNode } from '../../schemas/site.ts'
import { loadData } from '../watcher/load-data.ts'
import { isExport } from '../watcher/mode.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'

const [overview, setOverview] = createStore<Overview>({ projects: [] })

export { overview }

export function totalOf(
  measure: 'posts' | 'waiting' | 'edits' | 'entries' | 'claims' | keyof Alarms,
): number {
  return overview.projects.reduce((total, project) => total + (project[measure] ?? 0), 0)
}

/** The rows from a project down to the scope with this key. Empty when no row has it. */
export function pathTo(key: string, nodes: ScopeNode[] = overview.projects): ScopeNode[] {
  for (const node of nodes) {
    if (node.key === key) return [node]
    const below = pathTo(key, node.children)
    if (below.length > 0) return [node, ...below]
  }
  return []
}

/** `onUpdate` hears of each overview, and whether it is this page's first. */
export function followOverview(onUpdate?: (latest: Overview, isFirst: boolean) => void): void {
  let updates = 0
  let isFirst = true

  function update(latest: Overview): void {
    updates++
    onUpdate?.(latest, isFirst)
    isFirst = false
    setOverview(reconcile(latest, { key: 'key' }))
  }

  async function reload(): Promise<void> {
    const started = ++updates
    const loaded = await loadData('overview')
    // One that was pushed meanwhile is at least as new.
    if (updates === started) update(loaded)
  }

  if (isExport) reload().catch(console.warn)
  onStale(() => void reload().catch(console.warn))
  onWatcherMessage((message) => {
    if (message.type === 'overview') update(message.overview)
  })
}
