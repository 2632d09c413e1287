import { markedStill } from '../../drawing/still.ts'
import type { Place } from '../places.ts'

const [WIDTH, HEIGHT, MARGIN] = [960, 240, 16]
/** A moment is a box this wide. */
const LEAST_WIDTH = 6

/** `outline` is on a grid of 100 × 100. */
export function waveformStill(outline: string, duration: number, place: Place<'sound'>): Promise<Blob> {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT)
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D
  const [width, height] = [WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN]
  context.fillStyle = '#1b1b1b'
  context.fillRect(0, 0, WIDTH, HEIGHT)
  context.setTransform(width / 100, 0, 0, height / 100, MARGIN, MARGIN)
  context.fillStyle = '#adadad'
  context.fill(new Path2D(outline))
  const xAt = (seconds: number): number => MARGIN + (width * seconds) / duration
  const left = xAt(place.time)
  const length = Math.max(LEAST_WIDTH, xAt(place.endTime ?? place.time) - left)
  return markedStill(canvas, [WIDTH, HEIGHT], [{ type: 'box', at: [left, MARGIN], size: [length, height] }])
}
