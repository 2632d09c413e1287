import { createSignal, onCleanup, onMount } from 'solid-js'

/** Gives whether a part of a long document is within a screen of its scroller's view, and the part's `ref`. */
export function watchInScroller(): [() => boolean, (element: Element) => void] {
  const [near, setNear] = createSignal(false)
  let part: Element
  onMount(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), {
      root: part.closest('.scroller'),
      rootMargin: '100% 0px',
    })
    observer.observe(part)
    onCleanup(() => observer.disconnect())
  })
  return [near, (element) => (part = element)]
}
