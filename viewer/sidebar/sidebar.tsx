import { type JSX, Show } from 'solid-js'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { OnDemand } from '../controls/on-demand.tsx'
import { overview, totalOf } from '../state/overview.ts'
import { waitingLabel } from '../state/scope-path.ts'
import { remotes } from '../state/sharing.ts'
import { strings } from '../text/strings.ts'
import { ScopeLink } from './scope-link.tsx'
import { ScopeTree } from './scope-tree.tsx'
import { SidebarFooter } from './sidebar-footer.tsx'
import { closeDrawer, isDrawerOpen, isSidebarHidden, toggleSidebar } from './visibility.ts'
import './sidebar.css'

export function Sidebar(): JSX.Element {
  return (
    <>
      <Show when={isDrawerOpen()}>
        <div class="sidebar-scrim" onClick={closeDrawer} />
      </Show>
      <aside
        class="sidebar"
        classList={{ open: isDrawerOpen(), hidden: isSidebarHidden() }}
        onClick={({ target }) => target.closest('a') && closeDrawer()}
      >
        <header>
          <img src="icon.svg" width="22" height="22" alt="" />
          <strong>{strings.product}</strong>
          <IconButton icon="sidebar" action="sidebar" label={strings.sidebar.close} onClick={toggleSidebar} />
        </header>
        <nav aria-label={strings.sidebar.name}>
          <ScopeLink scope={ALL_SCOPE} icon="film" label={strings.sidebar.all} posts={totalOf('posts')} />
          <ScopeLink scope={WAITING_SCOPE} icon="inbox" label={waitingLabel} waiting={totalOf('waiting')} />
          <Show when={overview.projects.length > 0}>
            <h2>{strings.sidebar.projects}</h2>
            <ScopeTree nodes={overview.projects} />
          </Show>
        </nav>
        <Show when={remotes().length > 0}>
          <OnDemand load={() => import('../sync/sync-status.tsx')} />
        </Show>
        <SidebarFooter />
      </aside>
    </>
  )
}
