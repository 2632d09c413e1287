// The first scene and the last.
import type { ClosingScene, Count, Storyboard, TitleScene } from '../../../../schemas/reel.ts'
import { isPixelArt } from '../footage.ts'
import { type Box, centredTop, COLOURS, MARGIN, MEASURE, WIDTH } from '../look.ts'
import { screenOf } from '../screen.ts'
import {
  type Block,
  column,
  EYEBROW,
  eyebrow,
  headline,
  label,
  paragraph,
  rectangle,
  rule,
  type Style,
} from '../shapes.ts'
import type { Source } from '../sources.ts'
import { entering, type Layer, staggered, type Studio } from '../studio.ts'
import { shortened, widthOf } from '../text.ts'

const GAP = 12
const MOSAIC: Box = { x: 696, y: 60, width: 520, height: 560 }

async function countBlocks(counts: Count[], width: number, anchor: 'start' | 'middle'): Promise<Block[]> {
  const shown = counts.slice(0, 4)
  const cell = Math.min(width / shown.length, 260)
  const number: Style = { size: cell < 200 ? 54 : 68, weight: 600, tracking: -0.03, anchor }
  const noun: Style = { size: cell < 200 ? 19 : 23, colour: COLOURS.soft, anchor }
  const indent = anchor === 'middle' ? cell / 2 : 0
  return Promise.all(
    shown.map(async (count) => {
      const value = count.value.toLocaleString('en')
      const size = number.size * Math.min(1, (cell - 36) / (await widthOf(value, number)))
      const name = await shortened(count.label, noun, cell - 20)
      return {
        width: cell,
        height: 108,
        at: (x: number, y: number) => ({
          box: { x, y, width: cell, height: 108 },
          svg: label(value, x + indent, y + 34, { ...number, size }) + label(name, x + indent, y + 90, noun),
        }),
      }
    }),
  )
}

function divider(width: number): Block {
  return { width, height: 1, at: (x, y) => ({ svg: rule(x, y, width), box: { x, y, width, height: 1 } }) }
}

/** The striped arm of a clapperboard, along the top of a title that has no picture. */
function clapper(studio: Studio): Promise<Layer> {
  const box = { x: 0, y: 0, width: WIDTH, height: 44 }
  const stripes = Array.from({ length: 12 }, (_, index) => {
    const colour = index === 1 ? COLOURS.accent : COLOURS.line
    return `<path d="M${MARGIN + 128 * (index - 1)} 44h64l36-44h-64z" fill="${colour}"/>`
  })
  return entering(studio, { svg: rectangle(box, COLOURS.sunken) + stripes.join(''), box }, -Infinity)
}

/** The first three pictures that the reel goes on to show. Pixel art would suffer from the cropping. */
function previews({ scenes }: Storyboard, studio: Studio): Source[] {
  return scenes
    .flatMap((scene) => (scene.kind === 'wipe' ? scene.after : 'media' in scene ? scene.media : []))
    .map((media) => studio.sourceOf(media))
    .filter((source) => 'width' in source && !isPixelArt(source))
    .slice(0, 3)
}

function tilesFor(count: number): Box[] {
  const { x, y, width, height } = MOSAIC
  if (count === 1) return [{ x, y: y + 84, width, height: height - 168 }]
  const top = count === 2 ? (height - GAP) / 2 : 332
  const across = (width - GAP * (count - 2)) / (count - 1)
  return Array.from({ length: count }, (_, index) =>
    index === 0
      ? { x, y, width, height: top }
      : { x: x + (index - 1) * (across + GAP), y: y + top + GAP, width: across, height: height - top - GAP },
  )
}

export async function titleLayers(
  scene: TitleScene,
  storyboard: Storyboard,
  studio: Studio,
): Promise<Layer[]> {
  const sources = previews(storyboard, studio)
  const width = sources.length > 0 ? MOSAIC.x - MARGIN - 48 : MEASURE
  const sizes: [number, number][] = [
    [120, 1],
    [96, 1],
    [76, 1],
    [64, 2],
    [48, 3],
  ]
  const counts = await countBlocks(scene.counts, width, 'start')
  const words = column(
    await eyebrow('Dailies', undefined, width),
    16,
    await headline(scene.project, width, sizes),
    8,
    await paragraph(scene.period, { colour: COLOURS.soft }, width, [
      [32, 1],
      [26, 2],
    ]),
    44,
    counts[0] && divider(width),
  )
  const top = centredTop(words.height + (counts[0] ? 140 : 0)) + (sources.length > 0 ? 0 : 28)
  const tiles = tilesFor(sources.length)
  const screens = await Promise.all(
    sources.map((source, index) => screenOf(source, tiles[index]!, studio, 'cover')),
  )
  const figures = counts.map((count, index) =>
    count.at(MARGIN + index * count.width, top + words.height + 32),
  )
  return [
    ...(screens.length > 0 ? screens : [await clapper(studio)]),
    // Feeds show the first frame before they play, so the name is there from the start.
    ...(await staggered(studio, words.at(MARGIN, top), -Infinity)),
    ...(await staggered(studio, figures, 0.2, 0.14)),
  ]
}

export async function closingLayers(scene: ClosingScene, studio: Studio): Promise<Layer[]> {
  const counts = await countBlocks(scene.counts ?? [], MEASURE, 'middle')
  const words = column(
    await paragraph('DAILIES', { ...EYEBROW, anchor: 'middle' }, MEASURE, [[EYEBROW.size, 1]]),
    20,
    await headline(
      scene.heading,
      MEASURE,
      [
        [84, 1],
        [64, 2],
        [48, 3],
      ],
      'middle',
    ),
    14,
    await paragraph(scene.detail ?? '', { colour: COLOURS.soft, anchor: 'middle' }, MEASURE, [[30, 2]]),
  )
  const top = centredTop(words.height + (counts[0] ? 156 : 0))
  const figures = counts.map((count, index) =>
    count.at(WIDTH / 2 + (index - counts.length / 2) * count.width, top + words.height + 48),
  )
  return staggered(studio, [...words.at(MARGIN, top), ...figures])
}
