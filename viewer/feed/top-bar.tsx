import { For, type JSX, Show } from 'solid-js'
import { WAITING_SCOPE } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { OnDemand } from '../controls/on-demand.tsx'
import { linkTo, route } from '../route.ts'
import { SearchField } from '../search/search-field.tsx'
import { toggleSidebar } from '../sidebar/visibility.ts'
import { totalOf } from '../state/overview.ts'
import { labelOf, scopePath, scopeTitle, waitingLabel } from '../state/scope-path.ts'
import { remotes } from '../state/sharing.ts'
import { shownTabs, showsFeed } from '../tabs/table.ts'
import { copyLink } from '../take-out/clipboard.ts'
import { formatCount } from '../text/numbers.ts'
import { strings } from '../text/strings.ts'
import { connection } from '../watcher/socket.ts'
import './top-bar.css'

export function TopBar(): JSX.Element {
  return (
    <header class="top-bar">
      <IconButton icon="sidebar" action="sidebar" label={strings.sidebar.open} onClick={toggleSidebar} />
      <For each={scopePath().slice(0, -1)}>
        {(node) => (
          <a class="crumb truncated" href={linkTo({ scope: node.key, tab: route().tab })}>
            {labelOf(node)}
          </a>
        )}
      </For>
      <h1 class="truncated">{scopeTitle()}</h1>
      <IconButton
        icon="link"
        action="link"
        label={strings.takeOut.scopeLink}
        onClick={() => copyLink({ ...route(), post: undefined, file: undefined })}
      />
      <Show when={shownTabs().length > 0}>
        <OnDemand load={() => import('../tabs/tab-bar.tsx')} />
      </Show>
      <span class="top-bar-room" />
      <Show when={remotes().some(({ problem }) => problem)}>
        <IconButton
          icon="alert"
          action="sync-problem"
          label={strings.sidebar.syncFailed}
          onClick={toggleSidebar}
        />
      </Show>
      <Show when={route().scope !== WAITING_SCOPE && totalOf('waiting')}>
        {(waiting) => (
          <a class="waiting-shortcut" href={linkTo({ scope: WAITING_SCOPE })}>
            {waitingLabel}
            <span class="waiting-count">{formatCount(waiting())}</span>
          </a>
        )}
      </Show>
      <Show when={showsFeed()}>
        <SearchField />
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
