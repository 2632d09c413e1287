import {
  batch,
  createMemo,
  createRenderEffect,
  createSignal,
  type JSX,
  mapArray,
  onCleanup,
  Show,
} from 'solid-js'
import { markRead } from '../attention/unread.ts'
import { PostCard } from '../post/post-card.tsx'
import { withoutLeaving } from '../removal/removing.ts'
import { idsAround, isListed, positionIn, type Sight, withIds } from '../state/feed-outline.ts'
import type { Feed } from '../state/feed.ts'
import { postById } from '../state/posts.ts'
import { awaitPaintOf, isPainted, stopWaitingForPaint } from './first-paint.ts'
import { Heights } from './heights.ts'
import type { Place } from './places.ts'
import { anchorScroll, beingRead, documentTop, isOnScreen } from './scroll-anchor.ts'

/** So many posts on either side of the screen are on the page. */
const MOUNTED_REACH = 8
const EAGER_POSTS = 2
const PINNED_PLAYERS = 3
const PLAYERS = '[data-medium=audio], [data-medium=video]'

export interface PostList {
  element: JSX.Element
  feed: () => Feed | undefined
  /** The feed's posts, less those that are being removed. */
  ids: () => string[]
  /** Replaces the posts, and goes to the place, the linked post or the top. A post in both feeds lives on. */
  show: (feed: Feed | undefined, place?: Place, linked?: string) => void
  place: () => Place | undefined
  /** Puts a post's top this far down the window, or else just under the bar. */
  scrollToPost: (id: string, top?: number) => void
}

const postAround = (target: unknown): string | undefined =>
  target instanceof Element ? target.closest<HTMLElement>('[data-post]')?.dataset.post : undefined

/** Unlike `For`, never detaches a child that stays, which would cost it its focus and its playback. */
function setChildren(parent: Element, children: Element[]): void {
  for (const child of Array.from(parent.children)) if (!children.includes(child)) child.remove()
  let following: Element | null = null
  for (const child of children.toReversed()) {
    if (child.parentNode !== parent) parent.insertBefore(child, following)
    following = child
  }
}

/** A feed of any length, of which only the posts near the screen are on the page. */
export function createPostList(): PostList {
  const [feed, setFeed] = createSignal<Feed>()
  const [pinned, setPinned] = createSignal<string[]>([], { equals: (a, b) => String(a) === String(b) })
  let heights = new Heights()
  /** Posts whose players were used last, and may still be sounding. */
  let played: string[] = []
  let frame = 0

  const ids = createMemo(() => withoutLeaving(feed()?.outline().ids ?? []))
  const reach = (): number => (isPainted() || !feed()?.outline().next ? MOUNTED_REACH : EAGER_POSTS - 1)
  const mounted = createMemo(() =>
    withIds(
      idsAround(ids(), feed()?.sight(), reach()),
      pinned().filter((id) => isListed(ids(), id)),
    ),
  )
  const gaps = createMemo(() => heights.gaps(ids(), mounted()))
  const list = (
    <div
      class="posts"
      style={{ 'padding-bottom': `${gaps().below}px` }}
      data-query={feed()?.query}
      on:click={{ handleEvent: notePlayer, capture: true }}
    />
  ) as HTMLElement
  // In a frame of its own, since a resize observer may not change what it observes.
  const anchor = anchorScroll(list, () => (frame ||= requestAnimationFrame(followScreen)))
  onCleanup(() => cancelAnimationFrame(frame))

  const slots = mapArray(mounted, (id) => {
    const eager = idsAround(ids(), feed()?.sight(), EAGER_POSTS - 1).includes(id)
    const Card = feed()?.look?.Card ?? PostCard
    return (
      <div
        data-post={id}
        classList={{ last: id === ids().at(-1) && !feed()?.outline().next }}
        style={{
          'margin-top': `${gaps().above.get(id) ?? 0}px`,
          height: postById(id) ? undefined : `${heights.of(id)}px`,
        }}
      >
        <Show when={postById(id)}>
          {(post) => <Card post={post()} eager={eager} above={ids()[positionIn(ids(), id) - 1]} />}
        </Show>
      </div>
    ) as HTMLElement
  })
  createRenderEffect(() => setChildren(list, slots()))

  const slotOf = (id: string): HTMLElement | undefined => slots()[mounted().indexOf(id)]

  function notePlayer({ target }: Event): void {
    const id = target instanceof Element && postAround(target.closest(PLAYERS))
    if (id) played = [id, ...played.filter((other) => other !== id)].slice(0, PINNED_PLAYERS)
  }

  function measure(): void {
    for (const id of mounted()) heights.note(id, slotOf(id)?.getBoundingClientRect().height ?? 0)
  }

  function attend(sight: Sight): void {
    const isAbove = (id: string): boolean =>
      positionIn(ids(), id) < positionIn(ids(), sight[0]) ||
      (slotOf(id)?.getBoundingClientRect().top ?? 0) < 0
    const pins = [...played, postAround(document.activeElement) ?? []].flat()
    batch(() => feed()?.attend(sight, setPinned(pins.filter((id) => isListed(ids(), id))), isAbove))
  }

  function followScreen(): void {
    frame = 0
    anchor.settle()
    measure()
    const { top } = list.getBoundingClientRect()
    const sight = heights.between(ids(), -top, innerHeight - top)
    if (!sight) return
    attend(sight)
    anchor.settle()
    const seen = mounted().filter((id) => isOnScreen(slotOf(id) ?? list))
    markRead(seen.flatMap((id) => postById(id) ?? []))
  }

  function scrollToPost(id: string, top?: number): void {
    measure()
    attend([id, id])
    const slot = slotOf(id)
    if (slot && top !== undefined) scrollTo(0, documentTop(slot) - top)
    else if (id === ids()[0]) scrollTo(0, 0)
    else slot?.scrollIntoView()
    anchor.release()
  }

  function show(next: Feed | undefined, place?: Place, linked?: string): void {
    heights = new Heights(place?.heights)
    const target = place?.post ?? linked
    // A place far down is found by the heights of the posts around it.
    if (!next || (target && target !== next.outline().ids[0])) stopWaitingForPaint()
    setFeed(next)
    if (target && isListed(ids(), target)) scrollToPost(target, place?.top)
    else scrollTo(0, 0)
    anchor.release()
    frame ||= requestAnimationFrame(followScreen)
    if (!isPainted()) awaitPaintOf(list)
  }

  function place(): Place | undefined {
    const slot = beingRead(slots())
    const [post, outline] = [postAround(slot), feed()?.outline()]
    if (!slot || !post || !outline) return undefined
    return { outline, heights: heights.entries(), post, top: slot.getBoundingClientRect().top }
  }

  return { element: list, feed, ids, show, place, scrollToPost }
}
