import { createEffect, type JSX, onCleanup, Show } from 'solid-js'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { overview, totalOf } from '../state/overview.ts'
import { strings } from '../text/strings.ts'
import { connection } from '../watcher/socket.ts'
import { ScopeLink } from './scope-link.tsx'
import { ScopeTree } from './scope-tree.tsx'
import './sidebar.css'

/** Always there on a wide screen. On a narrow one it is a drawer, shown while `open`. */
export function Sidebar(props: { open: boolean; onClose: () => void }): JSX.Element {
  let panel!: HTMLElement

  createEffect(() => {
    if (!props.open) return
    panel.querySelector('button')?.focus()
    // A drawer left open on a window that has grown wide would keep the feed inert.
    const closeIfWide = (): void => {
      if (!panel.querySelector('button')?.offsetParent) props.onClose()
    }
    addEventListener('resize', closeIfWide)
    onCleanup(() => removeEventListener('resize', closeIfWide))
  })

  return (
    <>
      <Show when={props.open}>
        <div class="sidebar-scrim" onClick={() => props.onClose()} />
      </Show>
      <aside
        ref={(element) => (panel = element)}
        class="sidebar"
        classList={{ open: props.open }}
        onClick={({ target }) => target.closest('a') && props.onClose()}
        onKeyDown={({ key }) => key === 'Escape' && props.onClose()}
      >
        <header>
          <img src="icon.svg" width="22" height="22" alt="" />
          <strong>{strings.product}</strong>
          <IconButton icon="close" label={strings.sidebar.close} onClick={props.onClose} />
        </header>
        <nav aria-label={strings.sidebar.name}>
          <ScopeLink scope={ALL_SCOPE} icon="film" label={strings.sidebar.all} posts={totalOf('posts')} />
          <ScopeLink
            scope={WAITING_SCOPE}
            icon="inbox"
            label={strings.sidebar.waiting}
            waiting={totalOf('waiting')}
          />
          <Show when={overview.projects.length > 0}>
            <h2>{strings.sidebar.projects}</h2>
            <ScopeTree nodes={overview.projects} />
          </Show>
        </nav>
        <footer role="status" data-connection={connection()}>
          {strings.connection[connection()]}
        </footer>
      </aside>
    </>
  )
}
