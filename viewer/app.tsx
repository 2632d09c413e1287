import { createComputed, createEffect, createMemo, type JSX, on, Show } from 'solid-js'
import { followNews } from './attention/notifications.ts'
import { markScopeRead, meetScopes } from './attention/unread.ts'
import { OnDemand } from './controls/on-demand.tsx'
import { Toasts } from './controls/toast.tsx'
import { actions } from './deferred/load.tsx'
import { FeedView } from './feed/feed-view.tsx'
import { isPainted } from './feed/first-paint.ts'
import { followVisits } from './feed/follow-visits.ts'
import { createPostList } from './feed/post-list.tsx'
import { TopBar } from './feed/top-bar.tsx'
import { followKeys } from './keys/follow-keys.ts'
import { isHelpOpen, setHelpOpen } from './keys/key-table.ts'
import { Notice } from './notice/notice.tsx'
import { Removals } from './removal/removals.tsx'
import { closeFile, route, stripCode, visit } from './route.ts'
import { Sidebar } from './sidebar/sidebar.tsx'
import { isDrawerOpen } from './sidebar/visibility.ts'
import { followOutbox } from './state/outbox.ts'
import { followOverview } from './state/overview.ts'
import { followScopePath, scopePath } from './state/scope-path.ts'
import { followSelection } from './state/selection.ts'
import { followSharing } from './state/sharing.ts'
import { currentTab } from './tabs/table.ts'
import { strings } from './text/strings.ts'
import { isExport } from './watcher/mode.ts'
import { signIn, signingIn, token } from './watcher/sign-in.ts'
import { stayConnected } from './watcher/socket.ts'
import { ReviewBar } from './notes/review-bar.tsx'
import { comparing, setComparing } from './versions/comparing.ts'
import './app.css'

function ScreeningRoom(): JSX.Element {
  const list = createPostList()
  followVisits(list)
  followKeys(list)
  followOverview(isExport ? undefined : meetScopes)
  followScopePath()
  const opened = createMemo(() => `${visit()} ${scopePath().at(-1)?.key}`)
  createEffect(on(opened, () => route().query ?? route().post ?? currentTab() ?? markScopeRead(scopePath())))

  return (
    <>
      <Sidebar />
      <main class="screen" inert={isDrawerOpen()}>
        <TopBar />
        <FeedView list={list} />
        <Show when={currentTab()?.load} keyed>
          {(load) => <OnDemand load={load} />}
        </Show>
        <Show when={!isExport}>
          <Removals list={list} />
        </Show>
      </main>
      <Show when={route().file} fallback={<Toasts />}>
        <OnDemand load={() => import('./full-screen/full-screen.tsx')} onFailure={closeFile} />
      </Show>
      <Show when={!isExport && !route().file}>
        <ReviewBar />
      </Show>
      <Show when={comparing()} keyed>
        {(_file) => (
          <OnDemand
            load={() => import('./versions/start-comparison.tsx')}
            onFailure={() => setComparing(undefined)}
          />
        )}
      </Show>
      <Show when={isHelpOpen()}>
        <OnDemand load={() => import('./keys/help.tsx')} onFailure={() => setHelpOpen(false)} />
      </Show>
    </>
  )
}

function LiveRoom(props: { token: string }): JSX.Element {
  // The watcher's greeting brings the sidebar's rows, and a second look at the feed.
  createEffect(on(isPainted, (isDue) => isDue && stayConnected(props.token)))
  followOutbox()
  followSelection()
  followSharing()
  createEffect(on(actions, (loaded) => loaded?.followTabBadge()))
  followNews()
  return <ScreeningRoom />
}

function SignedOut(): JSX.Element {
  return (
    <Show when={!signingIn()}>
      <main>
        <Notice icon="terminal" words={strings.signedOut} commands={[strings.commands.open]} />
      </main>
    </Show>
  )
}

export function App(): JSX.Element {
  if (isExport) return <ScreeningRoom />

  createComputed(() => {
    const { code } = route()
    if (!code) return
    stripCode()
    void signIn(code)
  })

  return (
    <Show when={token()} keyed fallback={<SignedOut />}>
      {(value) => <LiveRoom token={value} />}
    </Show>
  )
}
