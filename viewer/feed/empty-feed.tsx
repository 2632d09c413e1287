import { type JSX, Match, Switch } from 'solid-js'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import { Notice } from '../notice/notice.tsx'
import type { Feed } from '../state/feed.ts'
import { strings } from '../text/strings.ts'
import { connection } from '../watcher/socket.ts'

export function EmptyFeed(props: { scope: string; feed: Feed }): JSX.Element {
  const { commands, feed: words } = strings
  return (
    <Switch fallback={<Notice icon="film" words={words.emptyScope} />}>
      {/* A wrong token fails the load too, and only the socket can tell which it was. */}
      <Match when={props.feed.state() === 'failed' && connection() !== 'connecting'}>
        <Notice icon="alert" words={words.failed} commands={[commands.open]}>
          <button type="button" class="button" onClick={() => props.feed.reload()}>
            {words.retry}
          </button>
        </Notice>
      </Match>
      <Match when={props.feed.state() !== 'ready'}>{null}</Match>
      <Match when={props.scope === ALL_SCOPE}>
        <Notice icon="film" words={words.empty} commands={[commands.show, commands.ask]} />
      </Match>
      <Match when={props.scope === WAITING_SCOPE}>
        <Notice icon="check" words={words.nothingWaiting} />
      </Match>
    </Switch>
  )
}
