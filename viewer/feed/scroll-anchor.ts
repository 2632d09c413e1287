import { onCleanup } from 'solid-js'

/** Up to here the page counts as being at the top, where new posts come into view. */
const TOP_PX = 48

const documentTop = (element: Element): number => element.getBoundingClientRect().top + scrollY

function chooseAnchor(list: HTMLElement): Element | undefined {
  const focused = document.activeElement
  if (focused?.closest('[data-drafting]')) {
    const { top, bottom } = focused.getBoundingClientRect()
    if (bottom > 0 && top < innerHeight) return focused
  }
  if (scrollY <= TOP_PX) return undefined
  return [...list.children].find((post) => post.getBoundingClientRect().bottom > innerHeight / 3)
}

/**
 * Holds what the person is reading or writing still while the list changes above it. Safari has no
 * `overflow-anchor`, and no browser anchors at the very top, where a half-written note needs it too.
 */
export function anchorScroll(list: HTMLElement, onSettled: () => void): void {
  let anchor: Element | undefined
  let anchorTop = 0
  /** Scrolling goes by whole pixels. The fraction left over is carried, or the page would creep. */
  let owed = 0

  function settle(): void {
    const moved = anchor?.isConnected ? documentTop(anchor) - anchorTop : 0
    const distance = Math.round(moved + owed)
    owed += moved - distance
    if (distance !== 0) scrollBy(0, distance)
    anchor = chooseAnchor(list)
    if (anchor) anchorTop = documentTop(anchor)
    onSettled()
  }

  // Observers run between layout and paint, so the correction is never seen.
  const resizes = new ResizeObserver(settle)
  resizes.observe(list)
  const drafting = new MutationObserver(settle)
  drafting.observe(list, { subtree: true, attributeFilter: ['data-drafting'] })
  const lifetime = new AbortController()
  for (const type of ['scroll', 'focusin', 'focusout']) {
    addEventListener(type, settle, { passive: true, signal: lifetime.signal })
  }
  onCleanup(() => {
    resizes.disconnect()
    drafting.disconnect()
    lifetime.abort()
  })
}
