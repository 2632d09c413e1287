// Turns drawings into layers at the film's scale. Each is rasterised once, and only moved and faded after that.
import type { SceneMedia } from '../../../schemas/reel.ts'
import { loadSharp } from '../../media/sharp-picture.ts'
import { even, fromRgba, paint, type Raster } from './canvas.ts'
import { type Box, easeOut, grown, progress } from './look.ts'
import type { Drawing } from './shapes.ts'
import type { Source } from './sources.ts'

/** Paints its part of a scene, as it is so many seconds in. */
export type Layer = (canvas: Raster, seconds: number) => void | Promise<void>

export interface Studio {
  scale: number
  /** How long the scene lasts. */
  seconds: number
  /** Ends with the scene, and stops its decoders. */
  signal: AbortSignal
  sourceOf(media: SceneMedia): Source
  warn(warning: string): void
}

export interface Sprite {
  raster: Raster
  x: number
  y: number
}

/** Room for the strokes and letters that reach out of their box. */
const BLEED = 14
const ENTRANCE_SECONDS = 0.55
/** The scene before has all but faded by then. */
export const FIRST_ENTRANCE = 0.15

export function inPixels(box: Box, scale: number): Box {
  const side = (length: number): number => Math.max(2, even(length * scale))
  return { x: even(box.x * scale), y: even(box.y * scale), width: side(box.width), height: side(box.height) }
}

export async function rasterise({ svg, box }: Drawing, scale: number): Promise<Sprite> {
  const { x, y, width, height } = inPixels(grown(box, BLEED), scale)
  const page = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><g transform="translate(${-x} ${-y}) scale(${scale})">${svg}</g></svg>`
  const rgba = await loadSharp()(Buffer.from(page)).ensureAlpha().raw().toBuffer()
  return { raster: fromRgba(rgba, width, height), x, y }
}

export function entered(seconds: number, start: number): number {
  return easeOut(progress(seconds, start, ENTRANCE_SECONDS))
}

/** Fades in at `start`, while it rises into place. */
export async function entering(studio: Studio, drawing: Drawing, start: number, rise = 18): Promise<Layer> {
  const { raster, x, y } = await rasterise(drawing, studio.scale)
  return (canvas, seconds) => {
    const opacity = entered(seconds, start)
    paint(canvas, raster, { x, y: y + (1 - opacity) * rise * studio.scale, opacity })
  }
}

export function staggered(
  studio: Studio,
  drawings: Drawing[],
  start = FIRST_ENTRANCE,
  step = 0.09,
  rise?: number,
): Promise<Layer[]> {
  return Promise.all(drawings.map((drawing, index) => entering(studio, drawing, start + index * step, rise)))
}
