import { createEffect } from 'solid-js'
import type { Pointing } from '../../annotate/pointing.ts'
import type { Fit } from './fit.ts'

/**
 * Stands in for an animated picture whose frames cannot be read, while a note is placed or visited. The person
 * marks this canvas, which has the first frame, and the still is drawn from it too.
 */
export function createHeldFrame(
  pointing: Pointing,
  image: HTMLImageElement,
  fit: () => Fit,
): HTMLCanvasElement {
  const isHeld = (): boolean => Boolean(pointing.tool() ?? pointing.draft() ?? pointing.visited())
  const [width, height] = fit().size
  const canvas = (
    <canvas
      class="held-frame"
      classList={fit().classList}
      style={{ ...fit().style, visibility: isHeld() ? 'visible' : 'hidden', 'pointer-events': 'none' }}
      width={width}
      height={height}
      aria-hidden="true"
    />
  ) as HTMLCanvasElement
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height)
  // Or it would go on moving behind the frame's transparent parts.
  createEffect(() => image.style.setProperty('opacity', isHeld() ? '0' : ''))
  return canvas
}
