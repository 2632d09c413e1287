// Shows any source in a box: footage, a sound's waveform, or a card for what cannot be decoded.
import { oneLine } from '../../config/plain-text.ts'
import { decodeSound, levelsOf, SAMPLE_RATE } from '../voice/samples.ts'
import { even, paint, type Placement, type Raster } from './canvas.ts'
import { footageOf, isPixelArt } from './footage.ts'
import { type Box, COLOURS, easeInOut, progress, SCREEN } from './look.ts'
import { label, rectangle, type Style } from './shapes.ts'
import { isLongPage, type Source } from './sources.ts'
import { inPixels, rasterise, type Studio } from './studio.ts'
import { shortened } from './text.ts'

export type Screen = (canvas: Raster, seconds: number, how?: Omit<Placement, 'x' | 'y'>) => Promise<void>

/** How many times the room's height a long page may be. More would scroll too fast to see. */
const MOST_SCREENFULS = 4

function scrolls(source: Source, room: Box): boolean {
  return isLongPage(source) && room.height >= SCREEN.height
}

/** The largest part of the room that has the source's shape. Pixel art grows by a whole number. */
export function fitted(source: Source, room: Box): Box {
  let { width, height } = { width: Math.min(room.width, 1024), height: Math.min(room.height, 400) }
  if ('width' in source) {
    const reach = room.height * (scrolls(source, room) ? MOST_SCREENFULS : 1)
    const most = Math.min(room.width / source.width, reach / source.height)
    const factor = isPixelArt(source) && most > 2 ? Math.floor(most) : most
    width = source.width * factor
    height = Math.min(room.height, source.height * factor)
  }
  return { x: room.x + (room.width - width) / 2, y: room.y + (room.height - height) / 2, width, height }
}

async function card(source: Source, box: Box, studio: Studio): Promise<Screen> {
  studio.warn(`${oneLine(source.name)} could not be decoded, so a card stands in for it.`)
  const size = box.width > 500 ? 30 : 18
  const name: Style = { size, mono: true, anchor: 'middle' }
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  const svg =
    rectangle(box, COLOURS.raised, 12, COLOURS.line) +
    label(await shortened(source.name, name, box.width - 32, 'end'), x, y - size * 0.7, name) +
    label('No preview', x, y + size * 0.8, { size: size * 0.8, colour: COLOURS.faint, anchor: 'middle' })
  const sprite = await rasterise({ svg, box }, studio.scale)
  return async (canvas, _, how) => paint(canvas, sprite.raster, { ...sprite, ...how })
}

async function waveform(path: string, box: Box, studio: Studio): Promise<Screen> {
  const samples = await decodeSound(path, { channels: 1, seconds: studio.seconds, signal: studio.signal })
  const inset = box.width / 18
  const span = box.width - 2 * inset
  const levels = levelsOf(
    samples,
    Math.max(1, Math.ceil(samples.length / Math.max(1, Math.floor(span / 10)))),
  )
  const loudest = Math.max(1, ...levels)
  const bars = (colour: string): string =>
    levels
      .map((level, index) => {
        const height = Math.max(5, (level / loudest) * box.height * 0.68)
        const x = box.x + inset + (span * index) / levels.length
        return rectangle({ x, y: box.y + (box.height - height) / 2, width: 5, height }, colour, 2.5)
      })
      .join('')
  const panel = rectangle(box, COLOURS.raised, 12, COLOURS.line)
  const ahead = await rasterise({ svg: panel + bars(COLOURS.lineStrong), box }, studio.scale)
  const played = await rasterise({ svg: bars(COLOURS.accent), box }, studio.scale)
  return async (canvas, seconds, how) => {
    const head =
      (box.x + inset + span * Math.min(1, (seconds * SAMPLE_RATE) / (samples.length || 1))) * studio.scale
    paint(canvas, ahead.raster, { ...ahead, ...how })
    paint(canvas, played.raster, { ...played, ...how, to: Math.min(head, how?.to ?? head) })
  }
}

export async function screenOf(
  source: Source,
  room: Box,
  studio: Studio,
  fit: 'fill' | 'cover' = 'fill',
): Promise<Screen> {
  const box = fit === 'cover' ? room : fitted(source, room)
  try {
    if (source.kind === 'broken') return await card(source, box, studio)
    if (source.kind === 'sound') return await waveform(source.path, box, studio)
    const { x, y, ...size } = inPixels(box, studio.scale)
    const height =
      fit === 'fill' && scrolls(source, room)
        ? even((size.width * source.height) / source.width)
        : size.height
    const footage = footageOf(
      source,
      { width: size.width, height: Math.max(height, size.height) },
      fit,
      studio,
    )
    let frame = await footage(0)
    return async (canvas, seconds, how) => {
      frame = await footage(seconds).catch(() => {
        studio.signal.throwIfAborted()
        studio.warn(`Part of ${oneLine(source.name)} could not be decoded, so a frame of it is held.`)
        return frame
      })
      const scrolled = (frame.height - size.height) * easeInOut(progress(seconds, 0.8, studio.seconds - 1.6))
      paint(canvas, frame, { x, y: y - scrolled, rows: [y, y + size.height], ...how })
    }
  } catch {
    studio.signal.throwIfAborted()
    return card(source, fitted({ kind: 'broken', name: source.name }, room), studio)
  }
}
