import type { ModelViewerElement } from '@google/model-viewer'
import { INKS, outlineOf } from '../../drawing/outline.ts'
import { markedStill } from '../../drawing/still.ts'

/** The whole view, since a crop around the point would often be one bare surface. */
export async function stillOf(
  viewer: ModelViewerElement,
  { clientX, clientY }: MouseEvent,
): Promise<Blob | undefined> {
  // `toBlob` crops wrongly while model-viewer is changing its resolution, which it does on a slow machine.
  const shown = viewer.shadowRoot?.querySelector<HTMLCanvasElement>('canvas.show')
  if (!shown) return undefined
  const drawn = shown.getBoundingClientRect()
  const { left, top, width, height } = viewer.getBoundingClientRect()
  const canvas = new OffscreenCanvas(Math.round(width), Math.round(height))
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D
  context.fillStyle = getComputedStyle(viewer).getPropertyValue('--backdrop')
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.drawImage(shown, drawn.left - left, drawn.top - top, drawn.width, drawn.height)
  const outline = new Path2D(outlineOf({ type: 'point', at: [clientX - left, clientY - top] }, 1))
  for (const ink of INKS)
    Object.assign(context, { strokeStyle: ink.colour, lineWidth: ink.width }).stroke(outline)
  return markedStill(canvas, [canvas.width, canvas.height], [])
}
