import { createEffect, createMemo, createSignal, onCleanup } from 'solid-js'
import { issueLabel } from '../../schemas/place-names.ts'
import { ALL_SCOPE, type ScopeDetail, type ScopeNode, WAITING_SCOPE } from '../../schemas/site.ts'
import { route } from '../route.ts'
import { strings } from '../text/strings.ts'
import { loadData } from '../watcher/load-data.ts'
import { isExport } from '../watcher/mode.ts'
import { onStale } from '../watcher/socket.ts'
import { overview, pathTo } from './overview.ts'

const [scopePath, setScopePath] = createSignal<ScopeNode[]>([])

/** The rows from a project down to the scope in the address, even one that is too old for the overview. */
export { scopePath }

export const waitingLabel: string = isExport ? strings.sidebar.unanswered : strings.sidebar.waiting

export function sessionLabel(session = ''): string {
  return `${strings.sidebar.untitledSession} ${/^(?:review-)?.{0,8}/.exec(session)?.[0]}`.trim()
}

export function labelOf(node: ScopeNode): string {
  return node.kind === 'issue' ? issueLabel(node.label) : node.label || sessionLabel(node.session)
}

export function scopeTitle(): string {
  if (route().scope === ALL_SCOPE) return strings.sidebar.all
  if (route().scope === WAITING_SCOPE) return waitingLabel
  const current = scopePath().at(-1)
  return current ? labelOf(current) : strings.product
}

/** What the overview leaves out of a scope, for as long as `key` names one. */
export function createScopeDetail(key: () => string | undefined): () => ScopeDetail | null {
  const [detail, setDetail] = createSignal<ScopeDetail | null>(null)
  const wanted = createMemo(key)

  function load(): void {
    const asked = wanted()
    if (asked)
      loadData(`scope/${asked}`).then((found) => asked === wanted() && setDetail(found), console.warn)
  }

  createEffect(() => {
    load()
    onCleanup(() => setDetail(null))
  })
  onStale(load)
  return detail
}

export function followScopePath(): void {
  const listed = createMemo(() => pathTo(route().scope))
  const detail = createScopeDetail(() => {
    const { scope } = route()
    const isKnown = scope === ALL_SCOPE || scope === WAITING_SCOPE || listed().length > 0
    return isKnown || overview.projects.length === 0 ? undefined : scope
  })
  createEffect(() => setScopePath(detail()?.path ?? listed()))
}
