import { type JSX, Show } from 'solid-js'
import { ALL_SCOPE } from '../../schemas/site.ts'
import { Notice } from '../notice/notice.tsx'
import { linkTo } from '../route.ts'
import type { Feed } from '../state/feed.ts'
import { totalOf } from '../state/overview.ts'
import { scopeTitle } from '../state/scope-path.ts'
import { strings } from '../text/strings.ts'

const placeOf = ({ scope }: Feed): string | undefined => (scope === ALL_SCOPE ? undefined : scopeTitle())

function Widen(props: { feed: Feed; class?: string }): JSX.Element {
  return (
    <Show when={props.feed.scope !== ALL_SCOPE}>
      <a class={props.class} href={linkTo({ query: props.feed.query, tab: props.feed.tab })}>
        {(props.feed.look ?? strings.search).widen}
      </a>
    </Show>
  )
}

export function SearchSummary(props: { feed: Feed }): JSX.Element {
  const { outline, look } = props.feed
  return (
    <p class="feed-label">
      <span role="status">
        {(look ?? strings.search).found(outline().ids.length, Boolean(outline().next), placeOf(props.feed))}
      </span>
      <Widen feed={props.feed} />
    </p>
  )
}

export function NothingFound(props: { feed: Feed }): JSX.Element {
  return (
    <div role="status">
      <Notice icon="search" words={strings.search.nothing(props.feed.query, placeOf(props.feed))}>
        <Widen feed={props.feed} class="button" />
        <Show when={!props.feed.tab && totalOf('entries') > 0}>
          <a class="button" href={linkTo({ query: props.feed.query, tab: 'devlog' })}>
            {strings.search.inDevlog}
          </a>
        </Show>
      </Notice>
    </div>
  )
}
