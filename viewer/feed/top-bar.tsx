import { createMemo, For, type JSX, Show } from 'solid-js'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { linkTo, route } from '../route.ts'
import { labelOf } from '../sidebar/scope-tree.tsx'
import { pathTo, totalOf } from '../state/overview.ts'
import { strings } from '../text/strings.ts'
import { connection } from '../watcher/socket.ts'
import './top-bar.css'

export function TopBar(props: { onOpenSidebar: () => void }): JSX.Element {
  const path = createMemo(() => pathTo(route().scope))

  function title(): string {
    if (route().scope === ALL_SCOPE) return strings.sidebar.all
    if (route().scope === WAITING_SCOPE) return strings.sidebar.waiting
    const current = path().at(-1)
    return current ? labelOf(current) : strings.product
  }

  return (
    <header class="top-bar">
      <IconButton icon="menu" label={strings.sidebar.open} onClick={props.onOpenSidebar} />
      <For each={path().slice(0, -1)}>
        {(node) => (
          <a class="crumb truncated" href={linkTo({ scope: node.key })}>
            {labelOf(node)}
          </a>
        )}
      </For>
      <h1 class="truncated">{title()}</h1>
      <Show when={route().scope !== WAITING_SCOPE && totalOf('waiting')}>
        {(waiting) => (
          <a class="waiting-shortcut" href={linkTo({ scope: WAITING_SCOPE })}>
            {strings.sidebar.waiting}
            <span class="waiting-count">{waiting()}</span>
          </a>
        )}
      </Show>
      <Show when={connection() === 'down'}>
        <p class="down-banner" role="alert">
          <Icon name="alert" />
          <span>
            {strings.connection.advice} <code>{strings.commands.open}</code>
          </span>
        </p>
      </Show>
    </header>
  )
}
