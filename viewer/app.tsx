import { createComputed, createEffect, createMemo, createSignal, type JSX, Show } from 'solid-js'
import { FeedView } from './feed/feed-view.tsx'
import { TopBar } from './feed/top-bar.tsx'
import { FullScreen } from './full-screen/full-screen.tsx'
import { Notice } from './notice/notice.tsx'
import { route, stripCode } from './route.ts'
import { Sidebar } from './sidebar/sidebar.tsx'
import { followOutbox } from './state/outbox.ts'
import { followOverview, totalOf } from './state/overview.ts'
import { followSelection } from './state/selection.ts'
import { strings } from './text/strings.ts'
import { signIn, signingIn, token } from './watcher/sign-in.ts'
import { stayConnected } from './watcher/socket.ts'
import './app.css'

function ScreeningRoom(props: { token: string }): JSX.Element {
  const [drawerOpen, setDrawerOpen] = createSignal(false)
  const scope = createMemo(() => route().scope)
  stayConnected(props.token)
  followOverview()
  followOutbox()
  followSelection()
  createEffect(() => (document.title = strings.tabTitle(totalOf('waiting'))))

  return (
    <>
      <Sidebar open={drawerOpen()} onClose={() => setDrawerOpen(false)} />
      <main class="screen" inert={drawerOpen()}>
        <TopBar onOpenSidebar={() => setDrawerOpen(true)} />
        <Show when={scope()} keyed>
          {(key) => <FeedView scope={key} />}
        </Show>
      </main>
      <FullScreen />
    </>
  )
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
  createComputed(() => {
    const { code } = route()
    if (!code) return
    stripCode()
    void signIn(code)
  })

  return (
    <Show when={token()} keyed fallback={<SignedOut />}>
      {(value) => <ScreeningRoom token={value} />}
    </Show>
  )
}
