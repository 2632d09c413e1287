import { createMemo, createSignal, For, type JSX, Show } from 'solid-js'
import { timeOf } from '../../schemas/ids.ts'
import type { ScopeNode } from '../../schemas/site.ts'
import { isUnread } from '../attention/unread.ts'
import { IconButton } from '../controls/icon-button.tsx'
import type { IconName } from '../controls/icon.tsx'
import { OnDemand } from '../controls/on-demand.tsx'
import { createScopeDetail, labelOf, scopePath } from '../state/scope-path.ts'
import { strings } from '../text/strings.ts'
import { ScopeLink } from './scope-link.tsx'
import './scope-tree.css'

/** By depth: projects, issues or lanes, sessions. */
const RECENT_ROWS = [8, 5, 3]
/** So many more are shown if they are waiting, unread or were active today. */
const LIVELY_ROWS = 10
/** So many at the head of a list show their own rows, however old they are. */
const OPEN_ROWS = 3
const ROWS_PER_CLICK = 30
const DAY_MS = 86_400_000

const ICONS: Partial<Record<ScopeNode['kind'], IconName>> = { issue: 'issue', lane: 'branch' }

const isLively = (node: ScopeNode): boolean =>
  node.waiting > 0 ||
  isUnread(node) ||
  Date.now() - Math.max(timeOf(node.latest), timeOf(node.edited ?? node.latest)) < DAY_MS

interface Rows {
  shown: () => ScopeNode[]
  Pager: () => JSX.Element
}

/** The recent rows, the lively ones and the one that holds the current scope. Older ones come on demand. */
function createRows(nodes: () => ScopeNode[], depth: number, parent?: ScopeNode): Rows {
  const [extra, setExtra] = createSignal(0)
  const isOnPath = (): boolean => !parent || scopePath()[depth - 1]?.key === parent.key
  // A linked row that the overview leaves out comes without any of its own.
  const isBare = (): boolean => isOnPath() && nodes().length === 0 && depth < RECENT_ROWS.length
  const detail = createScopeDetail(() =>
    (extra() > 0 && parent?.older) || isBare() ? parent?.key : undefined,
  )
  const total = (): number => Math.max(nodes().length + (parent?.older ?? 0), detail()?.children.length ?? 0)

  const shown = createMemo(() => {
    const current = isOnPath() ? scopePath()[depth] : undefined
    const byKey = new Map<string, ScopeNode>()
    for (const node of [nodes(), detail()?.children ?? [], current ?? []].flat())
      if (!byKey.has(node.key)) byKey.set(node.key, node)
    const all = [...byKey.values()]
    const limit = (RECENT_ROWS[depth] ?? 0) + extra()
    const lively = all.slice(limit).filter(isLively).slice(0, LIVELY_ROWS)
    return all.filter((node, index) => index < limit || lively.includes(node) || node.key === current?.key)
  })
  const hidden = (): number => total() - shown().length

  const Pager = (): JSX.Element => (
    <Show when={hidden() > 0 || extra() > 0}>
      <li class="scope-pager">
        <Show when={hidden() > 0}>
          <button type="button" class="scope-link" onClick={() => setExtra(extra() + ROWS_PER_CLICK)}>
            {strings.sidebar.more(hidden())}
          </button>
        </Show>
        <Show when={extra() > 0}>
          <button type="button" class="scope-link" onClick={() => setExtra(0)}>
            {strings.sidebar.fewer}
          </button>
        </Show>
      </li>
    </Show>
  )
  return { shown, Pager }
}

function ScopeRow(props: { node: ScopeNode; depth: number; position: number }): JSX.Element {
  const { node, depth } = props
  const [chosen, setChosen] = createSignal<boolean>()
  const rows = createRows(() => node.children, depth + 1, node)
  // Old rows keep their own to themselves, or thirty more would bring hundreds.
  const opensByItself = (): boolean =>
    scopePath()[depth]?.key === node.key ||
    (props.position < (RECENT_ROWS[depth] ?? 0) + LIVELY_ROWS &&
      (props.position < OPEN_ROWS || isLively(node)))
  const expanded = createMemo(() => chosen() ?? opensByItself())
  const below = (): ScopeNode[] => (expanded() ? rows.shown() : [])
  // Each question is marked once, on the deepest row that shows it.
  const waiting = (): number =>
    Math.max(
      0,
      below().reduce((left, child) => left - child.waiting, node.waiting),
    )

  return (
    <li data-kind={node.kind}>
      <Show when={node.kind === 'project'}>
        <IconButton
          icon="chevronRight"
          label={strings.sidebar.contents(node.label)}
          expanded={expanded()}
          onClick={() => setChosen(!expanded())}
        />
      </Show>
      <ScopeLink
        scope={node.key}
        icon={ICONS[node.kind]}
        label={node.title ? `${labelOf(node)} ${node.title}` : labelOf(node)}
        posts={node.posts}
        tab={node.posts > 0 ? undefined : node.entries ? 'devlog' : node.edits ? 'changes' : 'claims'}
        waiting={waiting()}
        unread={isUnread(node, below())}
      >
        <Show when={node.kind === 'session' && (node.contradicted || node.stale)}>
          <OnDemand load={() => import('../claims/alarm-badge.tsx')} given={{ alarms: node }} />
        </Show>
      </ScopeLink>
      <Show when={below().length > 0}>
        <RowList rows={rows} depth={depth + 1} />
      </Show>
    </li>
  )
}

function RowList(props: { rows: Rows; depth: number }): JSX.Element {
  const { shown, Pager } = props.rows
  return (
    <ul class="scope-tree">
      <For each={shown()}>
        {(node, index) => <ScopeRow node={node} depth={props.depth} position={index()} />}
      </For>
      <Pager />
    </ul>
  )
}

export function ScopeTree(props: { nodes: ScopeNode[] }): JSX.Element {
  const rows = createRows(() => props.nodes, 0)
  return <RowList rows={rows} depth={0} />
}
