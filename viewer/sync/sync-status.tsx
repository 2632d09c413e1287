import { createEffect, createSignal, For, type JSX, Match, on, onCleanup, Show, Switch } from 'solid-js'
import type { SyncState } from '../../schemas/live.ts'
import { Icon } from '../controls/icon.tsx'
import { toast } from '../controls/toast.tsx'
import { remotes } from '../state/sharing.ts'
import { strings } from '../text/strings.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import { connection, transmit } from '../watcher/socket.ts'
import { words } from './words.ts'
import './sync-status.css'

/** A sync that fails as the last one did changes nothing, so no message need follow it. */
const LONGEST_ASKING_MS = 4000

function RemoteStatus(props: { state: SyncState; isNamed: boolean }): JSX.Element {
  const [isAsked, setAsked] = createSignal(false)
  // Progress from a watcher that has gone would stand still for ever.
  const transfer = (): SyncState['transfer'] => (connection() === 'live' ? props.state.transfer : undefined)
  let timer: number | undefined

  function syncNow(): void {
    if (!transmit({ type: 'sync' })) return toast(strings.takeOut.notConnected, { isProblem: true })
    setAsked(true)
    clearTimeout(timer)
    timer = window.setTimeout(() => setAsked(false), LONGEST_ASKING_MS)
  }

  createEffect(on(remotes, () => setAsked(false)))
  onCleanup(() => clearTimeout(timer))

  return (
    <div class="sync-remote" classList={{ failed: Boolean(props.state.problem) }}>
      <button type="button" title={words.syncNow(props.state.remote)} onClick={syncNow}>
        <Icon name={props.state.problem ? 'alert' : 'sync'} />
        <span class="truncated">
          <Switch fallback={words.never}>
            <Match when={transfer()}>
              {(running) => `${words[running().direction]} ${Math.round(running().progress * 100)}%`}
            </Match>
            <Match when={isAsked()}>{words.syncing}</Match>
            <Match when={props.state.problem}>{strings.sidebar.syncFailed}</Match>
            <Match when={props.state.syncedAt}>
              {(at) => (
                <>
                  {words.synced} <TimeAgo at={at()} />
                </>
              )}
            </Match>
          </Switch>
          {props.isNamed && ` · ${props.state.remote.split(/[/:]/).findLast(Boolean)}`}
        </span>
        <Show when={transfer()}>
          {(running) => <span class="sync-progress" style={{ scale: `${running().progress} 1` }} />}
        </Show>
      </button>
      <Show when={props.state.problem}>
        <p role="status" lang="en">
          {props.state.problem}
        </p>
      </Show>
    </div>
  )
}

export default function SyncStatus(): JSX.Element {
  return (
    <div class="sync-status">
      {/* By URL, so that a row keeps the focus as its state changes. */}
      <For each={remotes().map(({ remote }) => remote)}>
        {(url) => (
          <Show when={remotes().find(({ remote }) => remote === url)}>
            {(state) => <RemoteStatus state={state()} isNamed={remotes().length > 1} />}
          </Show>
        )}
      </For>
    </div>
  )
}
