import type { Size } from '../../media/picture/fit.ts'

/** A picture, or the screen of a video or clip, once it has loaded. */
export interface Layer {
  element: HTMLElement
  size: Size
  /** It has no pixels of its own, and can be drawn at any size. */
  isDrawing?: boolean
  /** What it shows now, in a form that a worker can read. */
  pixels: (size: Size) => Promise<Blob | ImageBitmap>
}
