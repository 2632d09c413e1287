// The scenes that give the frame to a picture or a clip.
import type { MediaScene, WipeScene } from '../../../../schemas/reel.ts'
import { paint, solid } from '../canvas.ts'
import { type Box, centredTop, COLOURS, easeInOut, MARGIN, progress, SCREEN } from '../look.ts'
import { fitted, screenOf } from '../screen.ts'
import {
  chip,
  circle,
  column,
  eyebrow,
  headline,
  icon,
  label,
  paragraph,
  rectangle,
  type Style,
} from '../shapes.ts'
import type { Source } from '../sources.ts'
import {
  entering,
  FIRST_ENTRANCE,
  inPixels,
  type Layer,
  rasterise,
  staggered,
  type Studio,
} from '../studio.ts'
import { shortened, widthOf } from '../text.ts'

const NARROWEST_WIPE = 240
const BESIDE: Box = { x: 616, y: 32, width: 600, height: 600 }

function widened(box: Box, least: number): Box {
  const width = Math.max(box.width, least)
  return { ...box, x: box.x - (width - box.width) / 2, width }
}

/** One line above the media, in line with its edges if it is wide enough. */
async function header(title: string, detail: string, media: Box, studio: Studio): Promise<Layer> {
  const strong: Style = { size: 26, weight: 600, tracking: -0.01 }
  const quiet: Style = { size: 19, colour: COLOURS.faint, anchor: 'end' }
  const aside = await shortened(detail, quiet, 280)
  const asideWidth = (await widthOf(aside, quiet)) + 32
  const heading = await shortened(title, strong, SCREEN.width - asideWidth)
  const { x, width } = widened(media, (await widthOf(heading, strong)) + asideWidth)
  const box = { x, y: media.y - 48, width, height: 40 }
  const svg = label(heading, x, box.y + 20, strong) + label(aside, x + width, box.y + 22, quiet)
  return entering(studio, { svg, box }, FIRST_ENTRANCE, 8)
}

/** Narrow media stands to the right of its heading, and wide media under it. */
function roomFor(...sources: Source[]): Box {
  return sources.every((source) => fitted(source, SCREEN).width <= BESIDE.width) ? BESIDE : SCREEN
}

async function headingLayers(
  scene: MediaScene | WipeScene,
  name: string,
  room: Box,
  media: Box,
  studio: Studio,
): Promise<Layer[]> {
  const detail = name === scene.heading ? '' : name
  if (room === SCREEN) return [await header(scene.heading, scene.tag ?? detail, media, studio)]
  const width = Math.min(560, media.x - MARGIN - 56)
  const words = column(
    await eyebrow(scene.kind === 'wipe' ? 'Before and after' : 'Shown', scene.tag, width),
    16,
    await headline(scene.heading, width, [
      [56, 3],
      [44, 4],
      [35, 6],
    ]),
    16,
    await paragraph(detail, { colour: COLOURS.faint }, width, [[22, 2]]),
  )
  return staggered(studio, words.at(MARGIN, centredTop(words.height)))
}

export async function mediaLayers(scene: MediaScene, studio: Studio): Promise<Layer[]> {
  const source = studio.sourceOf(scene.media)
  const room = roomFor(source)
  return [
    await screenOf(source, room, studio),
    ...(await headingLayers(scene, source.name, room, fitted(source, room), studio)),
  ]
}

/** The share of the width that shows Before: all of it, then none, and half at the end so that both can be compared. */
function dividerAt(seconds: number, length: number): number {
  const across = easeInOut(progress(seconds, 0.14 * length, 0.32 * length))
  const back = easeInOut(progress(seconds, 0.66 * length, 0.18 * length))
  return 1 - across + back / 2
}

export async function wipeLayers(scene: WipeScene, studio: Studio): Promise<Layer[]> {
  const { scale } = studio
  const [before, after] = [studio.sourceOf(scene.before), studio.sourceOf(scene.after)]
  const room = roomFor(before, after)
  const [old, fresh] = [fitted(before, room), fitted(after, room)]
  const tall = old.height > fresh.height ? old : fresh
  const box = widened(tall, Math.max(old.width, fresh.width, NARROWEST_WIPE))
  const screens = [await screenOf(before, room, studio), await screenOf(after, room, studio)] as const
  const beforeChip = await chip('Before', { size: 21, weight: 600 }, '#141414e0')
  const afterChip = await chip('After', { size: 21, weight: 600, colour: COLOURS.onAccent }, COLOURS.accent)
  const left = await rasterise(beforeChip.at(box.x + 16, box.y + 16), scale)
  const right = await rasterise(afterChip.at(box.x + box.width - 16 - afterChip.width, box.y + 16), scale)
  const middle = box.y + box.height / 2
  // Drawn at the left edge of the frame, and moved from there. The dark rim shows on a white picture.
  const svg =
    rectangle({ ...box, x: -3, width: 6 }, '#00000040') +
    circle(0, middle, 26, '#00000040') +
    rectangle({ ...box, x: -1.5, width: 3 }, '#ffffff') +
    circle(0, middle, 24, '#ffffff') +
    icon('arrows', 0, middle, COLOURS.page)
  const handle = await rasterise(
    { svg, box: { x: -26, y: box.y - 26, width: 52, height: box.height + 52 } },
    scale,
  )
  const edges = inPixels(box, scale)
  // It shows only where the two differ in shape.
  const backing = solid(edges.width, edges.height, COLOURS.stage)
  const wipe: Layer = async (canvas, seconds) => {
    paint(canvas, backing, edges)
    const divider = edges.x + edges.width * dividerAt(seconds, studio.seconds)
    await screens[0](canvas, seconds, { to: divider })
    await screens[1](canvas, seconds, { from: divider })
    paint(canvas, left.raster, { ...left, to: divider })
    paint(canvas, right.raster, { ...right, from: divider })
    paint(canvas, handle.raster, { x: handle.x + divider, y: handle.y })
  }
  return [wipe, ...(await headingLayers(scene, after.name, room, box, studio))]
}
