import { onCleanup } from 'solid-js'

/** Up to here the page counts as being at the top, where new posts come into view. */
const TOP_PX = 48

export interface ScrollAnchor {
  /** Corrects the scroll now, after a change to the list. */
  settle: () => void
  /** Accepts the present position, after a scroll that was meant. */
  release: () => void
}

export const isAtTop = (): boolean => scrollY <= TOP_PX

const isAtEnd = (): boolean => scrollY + innerHeight >= document.documentElement.scrollHeight - 1

export const documentTop = (element: Element): number => element.getBoundingClientRect().top + scrollY

export function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect()
  return bottom > 0 && top < innerHeight
}

/** The one that the person is most likely reading. */
export function beingRead<Post extends Element>(posts: Iterable<Post>): Post | undefined {
  const onScreen = [...posts].filter(isOnScreen)
  const hasRoom = (post: Post): boolean => {
    const { top, bottom } = post.getBoundingClientRect()
    return top >= 0 || bottom > innerHeight / 3
  }
  return onScreen.find(hasRoom) ?? onScreen.at(-1)
}

function chooseAnchor(list: HTMLElement): Element | undefined {
  const focused = document.activeElement
  if (focused?.closest('[data-drafting]') && list.contains(focused) && isOnScreen(focused)) return focused
  // An issue's description unfolds downwards.
  if (focused?.closest('.issue-panel') && isOnScreen(focused)) return undefined
  return isAtTop() ? undefined : beingRead(list.children)
}

/**
 * Holds what the person is reading or writing still while the list changes above it. Safari has no
 * `overflow-anchor`, and no browser anchors at the very top, where a half-written note needs it too.
 */
export function anchorScroll(list: HTMLElement, onSettled: () => void): ScrollAnchor {
  /** The first of these that is still on the page is held, each with where it was. */
  let anchors: [element: Element, top: number][] = []
  let scrolled = 0
  /** Scrolling goes by whole pixels. The fraction left over is carried, or the page would creep. */
  let owed = 0

  function release(): void {
    const anchor = chooseAnchor(list)
    // Should a post that began above the window be removed, what follows it must not be drawn up out of sight.
    const heir = anchor && anchor.getBoundingClientRect().top < 0 && anchor.nextElementSibling
    anchors = [anchor, heir].flatMap((element) => (element ? [[element, documentTop(element)]] : []))
    scrolled = scrollY
  }

  function settle(): void {
    const [anchor, top = 0] = anchors.find(([element]) => element.isConnected) ?? []
    const moved = anchor ? documentTop(anchor) - top : 0
    // At the end of a page that has shrunk, the browser has already scrolled part of the way.
    const forced = moved < 0 && isAtEnd() ? Math.max(0, scrolled - scrollY) : 0
    const distance = Math.round(moved + owed)
    owed += moved - distance
    if (distance !== 0) scrollBy(0, distance + forced)
    release()
  }

  function follow(): void {
    settle()
    onSettled()
  }

  // Observers run between layout and paint, so the correction is never seen.
  const resizes = new ResizeObserver(follow)
  resizes.observe(list)
  // For what stands above the list.
  resizes.observe(document.body)
  const drafting = new MutationObserver(follow)
  drafting.observe(list, { subtree: true, attributeFilter: ['data-drafting'] })
  const lifetime = new AbortController()
  for (const type of ['scroll', 'resize', 'focusin', 'focusout', 'visibilitychange']) {
    addEventListener(type, follow, { passive: true, signal: lifetime.signal })
  }
  onCleanup(() => {
    resizes.disconnect()
    drafting.disconnect()
    lifetime.abort()
  })
  return { settle, release }
}
