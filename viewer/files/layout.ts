// Sizes come from the records, never from loaded media, so nothing moves when a file arrives.
import type { Item, MediaKind } from '../../schemas/records.ts'
import { clamp } from '../clamp.ts'

const STRIP_KINDS: MediaKind[] = ['audio', 'file']
const VIDEO_RATIO = 16 / 9
const DEFAULT_RATIO = 4 / 3
const TINY_PX = 128
const ENLARGED_PX = 256
/** The size up to which a sprite sheet or a low-resolution frame is enlarged. */
const LOW_RESOLUTION = { width: 1024, height: 432, pixels: 384 * 216 }
const BAR_PX = 37
const FEED_WIDTH_PX = 1280
const LEAST_STAGE_PX = 180
const MOST_STAGE_PX = 2000

export interface Stage {
  ratio: number
  /** In pixels: no file needs more than this. */
  height: number
}

/** Whether a file has nothing to look at, and so takes a slim row. */
export function isStrip({ kind }: Item): boolean {
  return STRIP_KINDS.includes(kind)
}

export function columnsFor(count: number): number {
  return count === 4 ? 2 : clamp(count, 1, 3)
}

export function isVector({ mime }: Item): boolean {
  return mime.startsWith('image/svg')
}

/** Whether it is a picture that most browsers show only through its converted copy. */
export function needsConversion({ mime }: Item): boolean {
  return /^image\/(?:tiff|x-tga|x-exr)$/.test(mime)
}

/** Icons, sprite sheets and low-resolution frames are enlarged by a whole factor. Other pictures never are. */
export function zoomOf(item: Item): number {
  const { width, height, mime } = item
  if (!width || !height || isVector(item)) return 1
  const longest = Math.max(width, height)
  if (longest <= TINY_PX) return Math.floor(ENLARGED_PX / longest)
  if (mime === 'image/jpeg' || width * height > LOW_RESOLUTION.pixels) return 1
  return Math.max(1, Math.floor(Math.min(LOW_RESOLUTION.width / width, LOW_RESOLUTION.height / height)))
}

/** An `<img>`'s `sizes`: about how wide the picture is shown among its post's files. */
export function widthHintFor({ width = 1, height = 1 }: Item, among: Item[]): string {
  const columns = columnsFor(among.filter((item) => !isStrip(item)).length)
  const tallest = `${Math.ceil((68 * width) / height)}vh`
  return `(max-width: 600px) 100vw, min(${Math.ceil(FEED_WIDTH_PX / columns)}px, ${tallest})`
}

function textHeight({ name, size }: Item): number {
  // A few bytes of these can hold a picture, a diagram, or many lines once indented.
  const least = /\.(?:md|markdown|mmd|mermaid|json)$/i.test(name) ? 320 : 96
  // About one line in twenty bytes, which errs towards showing a short file whole.
  return clamp(BAR_PX + 24 + Math.ceil(size / 20) * 20, least, 520)
}

function heightNeeded(item: Item): number {
  const { kind, width, height } = item
  if (kind === 'text') return textHeight(item)
  if (kind === 'model') return 480
  if (kind === 'video' || !width || !height) return MOST_STAGE_PX
  if (isVector(item)) return Math.max(height, 320)
  const zoom = zoomOf(item)
  return Math.max(height * zoom + (zoom > 1 ? 48 : 0), LEAST_STAGE_PX) + (kind === 'frames' ? BAR_PX : 0)
}

function ratioWanted({ kind, width, height }: Item): number[] {
  if (!width || !height) return kind === 'video' ? [VIDEO_RATIO] : []
  // A clip's bar lies below its frames.
  return [width / (kind === 'frames' ? height * 1.2 : height)]
}

/** The one stage size on which these files are shown side by side. */
export function stageFor(items: Item[]): Stage {
  const staged = items.filter((item) => !isStrip(item))
  const ratios = staged.flatMap(ratioWanted)
  const median = ratios.toSorted((a, b) => a - b)[Math.floor(ratios.length / 2)] ?? DEFAULT_RATIO
  return { ratio: clamp(median, 0.6, 4), height: Math.max(0, ...staged.map(heightNeeded)) }
}

/** Only the head of a file is probed, and a GIF's second frame may lie beyond it. */
export const mayMove = ({ animated, mime }: Item): boolean => Boolean(animated) || mime === 'image/gif'
