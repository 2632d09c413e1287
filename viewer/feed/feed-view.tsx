import { type JSX, Match, Show, Switch } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import { ReviewSlots } from '../review/review-slots.tsx'
import { linkTo } from '../route.ts'
import { SearchSummary } from '../search/search-summary.tsx'
import type { Feed } from '../state/feed.ts'
import { strings } from '../text/strings.ts'
import { EmptyFeed } from './empty-feed.tsx'
import type { PostList } from './post-list.tsx'
import './feed-view.css'

function Heading(props: { feed: Feed }): JSX.Element {
  const { scope, query, tab, state, outline, look } = props.feed
  const Label = (words: { text: string; action: string }): JSX.Element => (
    <p class="feed-label">
      {words.text}
      <a href={linkTo({ scope, query, tab })}>{words.action}</a>
    </p>
  )
  return (
    <Switch>
      <Match when={state() === 'linkMissing'}>
        <Label text={strings.feed.linkedMissing} action={strings.feed.dismiss} />
      </Match>
      <Match when={outline().ceiling}>
        <Label text={(look ?? strings.feed).earlier} action={strings.feed.newest} />
      </Match>
      <Match when={query && outline().ids.length > 0}>
        <SearchSummary feed={props.feed} />
      </Match>
    </Switch>
  )
}

function Ending(props: { feed: Feed }): JSX.Element {
  const { feed } = props
  return (
    <>
      <Show when={feed.outline().ids.length === 0}>
        <EmptyFeed feed={feed} />
      </Show>
      <Show when={feed.outline().next}>
        <button type="button" class="button older-posts" onClick={feed.loadOlder}>
          {(feed.look ?? strings.feed).older}
        </button>
      </Show>
    </>
  )
}

export function FeedView(props: { list: PostList }): JSX.Element {
  const { feed, element } = props.list
  const unseen = (): number => feed()?.unseen() ?? 0
  return (
    <div class="feed" data-tab={feed()?.tab}>
      <Show when={unseen() > 0}>
        <button type="button" class="button arrivals" onClick={() => scrollTo(0, 0)}>
          <Icon name="arrowUp" />
          {strings.feed.arrivals(unseen())}
        </button>
      </Show>
      <ReviewSlots />
      <Show when={feed()?.Header} keyed>
        {(Header) => <Header />}
      </Show>
      <Show when={feed()} keyed>
        {(current) => <Heading feed={current} />}
      </Show>
      {element}
      <Show when={feed()} keyed>
        {(current) => <Ending feed={current} />}
      </Show>
    </div>
  )
}
