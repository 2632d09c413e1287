// Decodes two pictures and compares them, away from the page's thread.
import type { Size } from '../../media/picture/fit.ts'
import { comparePixels, type Counts, MARK } from './compare-pixels.ts'

const HALOS_ACROSS = 120

export interface Task {
  frame: Size
  sides: readonly [Placed, Placed]
}

interface Placed {
  pixels: Blob | ImageBitmap
  size: Size
}

export interface Outcome extends Counts {
  map: ImageBitmap
}

function surfaceOf({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
  if (!context) throw new Error('No canvas of this size')
  return context
}

async function read({ pixels, size }: Placed, frame: Size): Promise<ImageData> {
  const bitmap = pixels instanceof Blob ? await createImageBitmap(pixels) : pixels
  const context = surfaceOf(frame)
  context.drawImage(bitmap, 0, 0, size.width, size.height)
  bitmap.close()
  return context.getImageData(0, 0, frame.width, frame.height)
}

/** A few changed pixels would be lost in a fitted picture. */
function withHalos(map: ImageData, pixels: number[]): ImageBitmap {
  const context = surfaceOf(map)
  const radius = Math.max(map.width, map.height) / HALOS_ACROSS
  context.putImageData(map, 0, 0)
  for (const index of pixels)
    context.rect(
      (index % map.width) + 0.5 - radius,
      Math.floor(index / map.width) + 0.5 - radius,
      2 * radius,
      2 * radius,
    )
  context.fillStyle = `rgb(${MARK.join(' ')} / 0.3)`
  context.fill()
  return context.canvas.transferToImageBitmap()
}

async function perform({ frame, sides }: Task): Promise<void> {
  const [first, second] = await Promise.all([read(sides[0], frame), read(sides[1], frame)])
  const counts = comparePixels(first.data, second.data)
  const map = withHalos(first, counts.few)
  postMessage({ ...counts, map } satisfies Outcome, { transfer: [map] })
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Task>) => void perform(data).catch(() => postMessage(null)),
)
