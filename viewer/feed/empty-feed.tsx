import { type JSX, Match, Switch } from 'solid-js'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import { Notice } from '../notice/notice.tsx'
import { NothingFound } from '../search/search-summary.tsx'
import type { Feed } from '../state/feed.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { connection } from '../watcher/socket.ts'

export function EmptyFeed(props: { feed: Feed }): JSX.Element {
  const { commands, feed: words } = strings
  const { scope, query, state, reload, look } = props.feed
  return (
    <Switch fallback={<Notice icon="film" words={words.emptyScope} />}>
      <Match when={isExport && !query}>
        <Notice icon="film" words={look?.empty ?? words.emptyScope} />
      </Match>
      {/* A wrong token fails the load too, and only the socket can tell which it was. */}
      <Match when={state() === 'failed' && connection() !== 'connecting'}>
        <Notice icon="alert" words={words.failed} commands={[commands.open]}>
          <button type="button" class="button" onClick={reload}>
            {words.retry}
          </button>
        </Notice>
      </Match>
      <Match when={state() === 'failed' && !isExport}>{null}</Match>
      <Match when={query}>
        <NothingFound feed={props.feed} />
      </Match>
      <Match when={look}>{(own) => <Notice icon="film" words={own().empty} />}</Match>
      <Match when={scope === ALL_SCOPE}>
        <Notice icon="film" words={words.empty} commands={[commands.show, commands.ask]} />
      </Match>
      <Match when={scope === WAITING_SCOPE}>
        <Notice icon="check" words={words.nothingWaiting} />
      </Match>
    </Switch>
  )
}
