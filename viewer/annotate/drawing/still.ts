// The picture that the agent is given with a note.
import type { Shape } from '../../../schemas/anchor.ts'
import { cropFor } from './crop.ts'
import type { Extent } from './geometry.ts'
import { INKS, outlineOf } from './outline.ts'

export { cropFor }

const MOST_PNG_BYTES = 1.5 * 1024 * 1024
const JPEG_QUALITY = 0.9
/** Both black and white artwork shows on it. */
const BEHIND_TRANSPARENCY = '#808080'

function encode(canvas: HTMLCanvasElement, type: string): Promise<Blob> {
  return new Promise((resolve, reject) => {
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error('The still could not be encoded'))),
      type,
      JPEG_QUALITY,
    )
  })
}

/** `source` is stretched to `size`, in which the shapes are measured. It is read before this returns. */
export async function markedStill(source: CanvasImageSource, size: Extent, shapes: Shape[]): Promise<Blob> {
  const { at, size: shown, scale } = cropFor(size, shapes)
  const [width, height] = shown.map((length) => Math.max(1, Math.round(length * scale)))
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d')
  if (!context) throw new Error('No canvas is available for the still')

  context.fillStyle = BEHIND_TRANSPARENCY
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.imageSmoothingEnabled = scale <= 1
  context.imageSmoothingQuality = 'high'
  // Cropped by the transform, since browsers disagree about a source rectangle on a rotated photograph.
  context.setTransform(scale, 0, 0, scale, -at[0] * scale, -at[1] * scale)
  context.drawImage(source, 0, 0, ...size)

  const outline = new Path2D(shapes.map((shape) => outlineOf(shape, 1 / scale)).join(''))
  context.lineCap = 'round'
  context.lineJoin = 'round'
  for (const ink of INKS) {
    context.strokeStyle = ink.colour
    context.lineWidth = ink.width / scale
    context.stroke(outline)
  }

  const lossless = await encode(canvas, 'image/png')
  return lossless.size > MOST_PNG_BYTES ? encode(canvas, 'image/jpeg') : lossless
}
