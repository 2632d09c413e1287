import type { Size } from '../../media/picture/fit.ts'
import type { Alignment } from '../layers/alignment.ts'
import type { Layer } from '../layers/layer.ts'
import { both, type Pair } from '../pair.ts'
import { words } from '../words.ts'
import type { Outcome, Task } from './worker.ts'
// Inline, so that it starts from a blob URL, which a page on file:// is allowed.
// oxlint-disable-next-line import/default
import DifferenceWorker from './worker.ts?worker&inline'

/** Just over 8K. */
const MOST_PIXELS = 2 ** 25
const LONGEST_EDGE = 16_384
/** An icon's own 16 units would hide most changes. */
const LEAST_DRAWING_EDGE = 1024

export interface Measured {
  map: HTMLCanvasElement
  summary: string
}

const area = ({ width, height }: Size): number => width * height

/** Never rounded to all or nothing. */
function percent(share: number): string {
  if (share > 0 && share < 0.0001) return '<0.01%'
  if (share < 1 && share > 0.999) return '>99.9%'
  return `${Number((100 * share).toFixed(share < 0.01 ? 2 : 1))}%`
}

function summaryOf({ changed, clearly }: Outcome, [first, second]: Pair<Size>): string {
  if (changed === 0) return words.samePixels
  const shared = Math.min(first.width, second.width) * Math.min(first.height, second.height)
  const covered = area(first) + area(second) - shared
  const [any, clear] = [percent(changed / covered), percent(clearly / covered)]
  return words.changed(any, clear === any ? undefined : clear)
}

function inWorker(task: Task, wanted: AbortSignal): Promise<Outcome> {
  wanted.throwIfAborted()
  const worker = new DifferenceWorker()
  return new Promise<Outcome>((resolve, reject) => {
    worker.addEventListener('message', ({ data }) => (data ? resolve(data as Outcome) : reject(new Error())))
    worker.addEventListener('error', reject)
    wanted.addEventListener('abort', reject)
    worker.postMessage(
      task,
      task.sides.flatMap(({ pixels }) => (pixels instanceof Blob ? [] : [pixels])),
    )
  }).finally(() => worker.terminate())
}

export async function measure(
  layers: Pair<Layer>,
  alignment: Alignment,
  wanted: AbortSignal,
): Promise<Measured> {
  const { frame, placed } = alignment
  const longest = Math.max(frame.width, frame.height)
  const ideal = layers.every(({ isDrawing }) => isDrawing) ? Math.max(1, LEAST_DRAWING_EDGE / longest) : 1
  const scale = Math.min(ideal, Math.sqrt(MOST_PIXELS / area(frame)), LONGEST_EDGE / longest)
  const bounded = ({ width, height }: Size): Size => ({
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  })
  const sizes = both((side) => bounded(placed[side]))
  const pixels = await Promise.all(both((side) => layers[side].pixels(sizes[side])))
  const sides = both((side) => ({ pixels: pixels[side], size: sizes[side] }))
  const outcome = await inWorker({ frame: bounded(frame), sides }, wanted)
  const map = Object.assign(document.createElement('canvas'), bounded(frame), {
    role: 'img',
    ariaLabel: words.modes.difference,
  })
  map.getContext('bitmaprenderer')?.transferFromImageBitmap(outcome.map)
  const summary = summaryOf(outcome, sizes)
  return { map, summary: scale < 1 ? `${summary} ${words.reduced}` : summary }
}
