import { type Accessor, createSignal, onCleanup, onMount } from 'solid-js'

export interface ShownSize {
  /** On the screen, in CSS pixels. */
  width: number
  /** By how much transforms enlarge the element. */
  zoom: number
}

/** Follows an element's size on the screen through resizing and zooming. */
export function watchShownSize(element: () => HTMLElement): Accessor<ShownSize> {
  const [shown, setShown] = createSignal(
    { width: 0, zoom: 1 },
    // Panning changes the measure only by rounding.
    { equals: (a, b) => Math.abs(a.width - b.width) < 0.01 && Math.abs(a.zoom - b.zoom) < 0.001 },
  )

  function measure(): void {
    const { width } = element().getBoundingClientRect()
    setShown({ width, zoom: width / element().offsetWidth || 1 })
  }

  onMount(() => {
    const resizes = new ResizeObserver(measure)
    resizes.observe(element())
    // No observer reports a transform, and `vector-effect` does not undo one that is outside the SVG.
    const restyles = new MutationObserver(measure)
    for (let around = element().parentElement; around; around = around.parentElement)
      restyles.observe(around, { attributeFilter: ['style'] })
    onCleanup(() => {
      resizes.disconnect()
      restyles.disconnect()
    })
  })

  return shown
}
