import { createMemo, createSignal, For, type JSX, Show } from 'solid-js'
import type { ScopeNode } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import type { IconName } from '../controls/icon.tsx'
import { route } from '../route.ts'
import { pathTo } from '../state/overview.ts'
import { strings } from '../text/strings.ts'
import { ScopeLink } from './scope-link.tsx'
import './scope-tree.css'

const RECENT_ROWS = 6
const ROWS_PER_CLICK = 30

const ICONS: Partial<Record<ScopeNode['kind'], IconName>> = { issue: 'issue', lane: 'branch' }

export function labelOf(node: ScopeNode): string {
  return node.label || strings.sidebar.untitledSession
}

function ScopeRow(props: { node: ScopeNode }): JSX.Element {
  const [expanded, setExpanded] = createSignal(true)
  // Each question is marked once, on the deepest row that shows it.
  const waiting = (): number =>
    (expanded() ? props.node.children : []).reduce((left, child) => left - child.waiting, props.node.waiting)
  return (
    <li data-kind={props.node.kind}>
      <Show when={props.node.kind === 'project'}>
        <IconButton
          icon="chevronRight"
          label={strings.sidebar.contents(props.node.label)}
          expanded={expanded()}
          onClick={() => setExpanded(!expanded())}
        />
      </Show>
      <ScopeLink
        scope={props.node.key}
        icon={ICONS[props.node.kind]}
        label={labelOf(props.node)}
        posts={props.node.posts}
        waiting={waiting()}
      />
      <Show when={expanded() && props.node.children.length > 0}>
        <ScopeTree nodes={props.node.children} />
      </Show>
    </li>
  )
}

/** Lists the recent rows, and any older one that is waiting or holds the current scope. */
export function ScopeTree(props: { nodes: ScopeNode[] }): JSX.Element {
  const [limit, setLimit] = createSignal(RECENT_ROWS)
  const shown = createMemo(() => {
    const [current] = pathTo(route().scope, props.nodes)
    return props.nodes.filter((node, index) => index < limit() || node.waiting > 0 || node === current)
  })
  return (
    <ul class="scope-tree">
      <For each={shown()}>{(node) => <ScopeRow node={node} />}</For>
      <Show when={props.nodes.length - shown().length}>
        {(hidden) => (
          <li>
            <button type="button" class="scope-link more" onClick={() => setLimit(limit() + ROWS_PER_CLICK)}>
              {strings.sidebar.more(hidden())}
            </button>
          </li>
        )}
      </Show>
    </ul>
  )
}
