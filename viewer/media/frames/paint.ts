import type { Extent } from '../../annotate/drawing/geometry.ts'
import type { Frame } from './frame-source.ts'

/** Puts a frame on a canvas of the clip's size. A frame of another size keeps its shape. */
export function paint(canvas: HTMLCanvasElement, image: Frame, [width, height]: Extent): HTMLCanvasElement {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  const scale = Math.min(width / image.width, height / image.height)
  const [across, down] = [image.width * scale, image.height * scale]
  const context = canvas.getContext('2d')
  context?.clearRect(0, 0, width, height)
  context?.drawImage(image, (width - across) / 2, (height - down) / 2, across, down)
  return canvas
}
