import { createSignal, onCleanup } from 'solid-js'

const ZONES = {
  near: { rootMargin: '800px 0px' },
  // The middle of the screen, rather than a share of the element, which a tall one might never reach.
  inView: { rootMargin: '-15% 0px' },
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches
}

/** Gives whether an element is in a zone of the viewport, and the `ref` that names the element. */
export function watchViewport(zone: keyof typeof ZONES): [() => boolean, (element: Element) => void] {
  const [inside, setInside] = createSignal(false)
  const observer = new IntersectionObserver(
    (entries) => setInside(entries.at(-1)?.isIntersecting ?? false),
    ZONES[zone],
  )
  onCleanup(() => observer.disconnect())
  return [inside, (element) => observer.observe(element)]
}
