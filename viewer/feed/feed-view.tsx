import { createEffect, createSignal, For, type JSX, on, onMount, Show } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import { watchViewport } from '../controls/viewport.ts'
import { PostCard } from '../post/post-card.tsx'
import { linkTo } from '../route.ts'
import { createFeed, type Feed } from '../state/feed.ts'
import { postById } from '../state/posts.ts'
import { strings } from '../text/strings.ts'
import { EmptyFeed } from './empty-feed.tsx'
import { followLinkedPost } from './linked-post.ts'
import { anchorScroll } from './scroll-anchor.ts'
import './feed-view.css'

const EAGER_POSTS = 2

function OlderPosts(props: { feed: Feed }): JSX.Element {
  const [near, watch] = watchViewport('near')
  createEffect(on(near, (isNear) => isNear && props.feed.loadOlder()))
  return (
    <button ref={watch} type="button" class="button older-posts" onClick={() => props.feed.loadOlder()}>
      {strings.feed.older}
    </button>
  )
}

export function FeedView(props: { scope: string }): JSX.Element {
  let list!: HTMLDivElement
  let arrivals: string[] = []
  const [unseen, setUnseen] = createSignal(0)
  const feed = createFeed(props.scope, (id) => arrivals.push(id))
  const linked = followLinkedPost(feed)
  const ids = (): string[] => [linked.apart() ?? [], feed.ids()].flat()

  function countUnseen(): void {
    const isAbove = (id: string): boolean =>
      (document.getElementById(id)?.getBoundingClientRect().top ?? 0) < 0
    arrivals = arrivals.filter(isAbove)
    setUnseen(arrivals.length)
  }

  onMount(() => {
    scrollTo(0, 0)
    anchorScroll(list, countUnseen)
  })

  return (
    <div class="feed">
      <Show when={unseen() > 0}>
        <button type="button" class="button arrivals" onClick={() => scrollTo(0, 0)}>
          <Icon name="arrowUp" />
          {strings.feed.arrivals(unseen())}
        </button>
      </Show>
      <Show when={linked.apart() || linked.missing()}>
        <p class="linked-label">
          {linked.missing() ? strings.feed.linkedMissing : strings.feed.linked}
          <a href={linkTo({ scope: props.scope })}>{strings.feed.dismiss}</a>
        </p>
      </Show>
      <div ref={(element) => (list = element)} class="posts" classList={{ complete: !feed.hasOlder() }}>
        <For each={ids()}>
          {(id, index) => (
            <Show when={postById(id)}>
              {(post) => <PostCard post={post()} eager={index() < EAGER_POSTS} />}
            </Show>
          )}
        </For>
      </div>
      <Show when={ids().length === 0}>
        <EmptyFeed scope={props.scope} feed={feed} />
      </Show>
      {/* A new button for each page, so that a page too short to push it away still loads the next. */}
      <Show when={feed.hasOlder() && feed.ids().at(-1)} keyed>
        {(_oldest) => <OlderPosts feed={feed} />}
      </Show>
    </div>
  )
}
