import type { Extent } from '../../annotate/drawing/geometry.ts'

/** Puts a frame on a canvas of the clip's size. A frame of another size keeps its shape. */
export function paint(
  canvas: HTMLCanvasElement,
  image: HTMLImageElement,
  [width, height]: Extent,
): HTMLCanvasElement {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  const scale = Math.min(width / image.naturalWidth, height / image.naturalHeight)
  const [across, down] = [image.naturalWidth * scale, image.naturalHeight * scale]
  const context = canvas.getContext('2d')
  context?.clearRect(0, 0, width, height)
  context?.drawImage(image, (width - across) / 2, (height - down) / 2, across, down)
  return canvas
}
