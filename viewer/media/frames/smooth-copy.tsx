import { onCleanup } from 'solid-js'
import type { Fit } from '../picture/fit.ts'

export interface SmoothCopy {
  element: HTMLCanvasElement
  redraw: () => void
}

/**
 * A browser shrinks a canvas by sampling it, which turns a GIF's dithering into bands of colour.
 * This smaller copy lies over it until the person zooms in.
 */
export function createSmoothCopy(original: () => HTMLCanvasElement, fit: () => Fit): SmoothCopy {
  const element = (
    <canvas class="smooth-copy" classList={fit().classList} style={fit().style} aria-hidden="true" />
  ) as HTMLCanvasElement
  let shownWidth = 0

  function redraw(): void {
    const source = original()
    // By halves, as a browser shrinks a picture. Any other factor leaves some of the bands.
    const scale = Math.min(1, 2 ** Math.ceil(Math.log2((shownWidth * devicePixelRatio) / source.width)))
    const [width, height] = [Math.round(source.width * scale), Math.round(source.height * scale)]
    const context = Object.assign(element, { width, height }).getContext('2d')
    if (!context) return
    context.imageSmoothingQuality = 'high'
    context.drawImage(source, 0, 0, width, height)
  }

  const resizes = new ResizeObserver(() => {
    shownWidth = element.offsetWidth
    redraw()
  })
  resizes.observe(element)
  onCleanup(() => resizes.disconnect())
  return { element, redraw }
}
