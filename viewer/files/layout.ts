// Sizes come from the records, never from loaded media, so nothing moves when a file arrives.
import type { Item, MediaKind } from '../../schemas/records.ts'

const STRIP_KINDS: MediaKind[] = ['audio', 'pdf', 'file']
const VIDEO_RATIO = 16 / 9
const DEFAULT_RATIO = 4 / 3
const TINY_PX = 128
const ENLARGED_PX = 256
const LEAST_STAGE_PX = 180
const MOST_STAGE_PX = 2000

export interface Stage {
  ratio: number
  /** In pixels: no file needs more than this. */
  height: number
}

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most)

/** Whether a file has nothing to look at, and so takes a slim row. */
export function isStrip({ kind }: Item): boolean {
  return STRIP_KINDS.includes(kind)
}

export function columnsFor(count: number): number {
  return count === 4 ? 2 : clamp(count, 1, 3)
}

/** Icons and sprites are enlarged by a whole factor. Other pictures are never shown above their size. */
export function zoomFor(width: number, height: number): number {
  const longest = Math.max(width, height)
  return longest <= TINY_PX ? Math.floor(ENLARGED_PX / longest) : 1
}

export function isVector({ mime }: Item): boolean {
  return mime.startsWith('image/svg')
}

function heightNeeded(item: Item): number {
  const { kind, width, height, size } = item
  // About one line in thirty bytes, which errs towards showing a short file whole.
  if (kind === 'text') return clamp(32 + Math.ceil(size / 30) * 20, 96, 420)
  if (kind === 'model') return 480
  if (kind !== 'image' || !width || !height) return MOST_STAGE_PX
  if (isVector(item)) return Math.max(height, 320)
  const zoom = zoomFor(width, height)
  return Math.max(height * zoom + (zoom > 1 ? 48 : 0), LEAST_STAGE_PX)
}

/** The one stage size on which these files are shown side by side. */
export function stageFor(items: Item[]): Stage {
  const staged = items.filter((item) => !isStrip(item))
  const ratios = staged.flatMap(({ width, height }) => (width && height ? [width / height] : []))
  const usual = staged.some(({ kind }) => kind === 'video') ? VIDEO_RATIO : DEFAULT_RATIO
  const median = ratios.toSorted((a, b) => a - b)[Math.floor(ratios.length / 2)] ?? usual
  return { ratio: clamp(median, 0.6, 4), height: Math.max(0, ...staged.map(heightNeeded)) }
}
