// A question and its options. The pick is marked once there has been time to see them all.
import type { DecisionScene } from '../../../../schemas/reel.ts'
import { type Box, centredTop, COLOURS, grown, MARGIN, MEASURE } from '../look.ts'
import { screenOf } from '../screen.ts'
import {
  circle,
  column,
  type Drawing,
  eyebrow,
  headline,
  icon,
  label,
  paragraph,
  rectangle,
  type Style,
} from '../shapes.ts'
import { entered, entering, type Layer, staggered, type Studio } from '../studio.ts'
import { shortened } from '../text.ts'

type Option = DecisionScene['options'][number]

const MOST_OPTIONS = 4
const GAP = 14
const LABEL_HEIGHT = 62
const ROOM = 572
const PICK_ENTERS = 1.7

function shownOf(options: Option[]): Option[] {
  const kept = new Set(options.toSorted((a, b) => Number(b.picked) - Number(a.picked)).slice(0, MOST_OPTIONS))
  return options.filter((option) => kept.has(option))
}

/** The card of an option. Its label is in the bottom `strip` of it. */
async function card(option: Option, box: Box, strip: number, picked: boolean): Promise<Drawing> {
  const style: Style = {
    size: box.width > 400 ? 26 : 21,
    weight: 500,
    colour: picked ? COLOURS.text : COLOURS.soft,
  }
  const [x, y] = [box.x + 32, box.y + box.height - strip / 2]
  const svg = picked
    ? rectangle(box, COLOURS.stage, 12, COLOURS.accent, 2) +
      circle(x, y, 15, COLOURS.accent) +
      icon('tick', x, y, COLOURS.onAccent)
    : rectangle(box, COLOURS.raised, 12, COLOURS.line) + circle(x, y, 13, 'none', COLOURS.lineStrong)
  return { box, svg: svg + label(await shortened(option.label, style, box.width - 76), x + 28, y, style) }
}

export async function decisionLayers(scene: DecisionScene, studio: Studio): Promise<Layer[]> {
  const options = shownOf(scene.options)
  const sources = options.map(({ media }) => media && studio.sourceOf(media))
  const pictured = sources.some(Boolean)
  const head = column(
    await eyebrow('Decision', scene.tag, MEASURE),
    12,
    await headline(
      scene.heading,
      MEASURE,
      pictured
        ? [
            [42, 1],
            [35, 2],
          ]
        : [
            [52, 1],
            [40, 2],
          ],
    ),
  )
  const comment = await paragraph(
    scene.comment ? `“${scene.comment}”` : '',
    { colour: COLOURS.soft },
    MEASURE,
    [[24, 2]],
  )
  const around = head.height + 26 + (comment.height && comment.height + 20)
  const count = Math.max(1, options.length)
  const across = (MEASURE + GAP) / count - GAP
  const tallest = Math.max(
    ...sources.map((source) => (source && 'width' in source ? source.height / source.width : 0.5)),
  )
  const height = Math.floor(
    pictured
      ? Math.min(ROOM - around, (across - 16) * tallest + 8 + LABEL_HEIGHT)
      : Math.min(76, (ROOM - around + GAP) / count - GAP),
  )
  const total = pictured ? height : count * (height + GAP) - GAP
  const top = centredTop(around + total)
  const first = top + head.height + 26

  const layers = await staggered(studio, head.at(MARGIN, top))
  for (const [index, option] of options.entries()) {
    const box = pictured
      ? { x: MARGIN + index * (across + GAP), y: first, width: across, height }
      : { x: MARGIN, y: first + index * (height + GAP), width: MEASURE, height }
    const strip = pictured ? LABEL_HEIGHT : height
    const start = 0.4 + 0.12 * index
    layers.push(
      await entering(studio, await card(option, box, strip, false), start, pictured ? 0 : undefined),
    )
    if (option.picked)
      layers.push(await entering(studio, await card(option, box, strip, true), PICK_ENTERS, 0))
    const source = sources[index]
    if (!source) continue
    const screen = await screenOf(source, { ...grown(box, -8), height: height - strip - 8 }, studio)
    layers.push((canvas, seconds) => screen(canvas, seconds, { opacity: entered(seconds, start) }))
  }
  return [...layers, await entering(studio, comment.at(MARGIN, first + total + 20), PICK_ENTERS + 0.3, 8)]
}
