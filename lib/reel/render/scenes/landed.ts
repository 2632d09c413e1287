// What landed, as commits along a branch.
import type { LandedScene } from '../../../../schemas/reel.ts'
import { centredTop, COLOURS, MARGIN, MEASURE } from '../look.ts'
import {
  type Block,
  chip,
  circle,
  column,
  eyebrow,
  headline,
  label,
  paragraph,
  rectangle,
  rule,
} from '../shapes.ts'
import { type Layer, staggered, type Studio } from '../studio.ts'

const MOST_ENTRIES = 5
const INDENT = 44
const COMMIT_WIDTH = 116

async function row(entry: LandedScene['entries'][number], index: number, count: number): Promise<Block> {
  const issue = entry.issue ? await chip(entry.issue, { size: 19, weight: 600 }, COLOURS.stage) : undefined
  const right = MEASURE - (entry.commit ? COMMIT_WIDTH : 0)
  const room = right - INDENT - (issue ? issue.width + 24 : 12)
  const title = await paragraph(
    entry.title,
    { weight: 500 },
    room,
    count > 3
      ? [[28, 1]]
      : [
          [32, 1],
          [30, 2],
        ],
  )
  const height = title.height + (count > 4 ? 34 : 46)
  return {
    width: MEASURE,
    height,
    at(x, y) {
      const middle = y + height / 2
      const [from, to] = [index === 0 ? middle : y, index === count - 1 ? middle : y + height]
      const svg = [
        index > 0 ? rule(x + INDENT, y, MEASURE - INDENT) : '',
        rectangle({ x: x + 8, y: from, width: 2, height: to - from }, COLOURS.lineStrong),
        circle(x + 9, middle, 13, COLOURS.page),
        circle(x + 9, middle, 7, COLOURS.accent),
        title.at(x + INDENT, middle - title.height / 2).svg,
        issue?.at(x + right - issue.width, middle - issue.height / 2).svg,
        label(entry.commit?.slice(0, 7) ?? '', x + MEASURE, middle, {
          size: 21,
          mono: true,
          colour: COLOURS.faint,
          anchor: 'end',
        }),
      ]
      return { svg: svg.join(''), box: { x, y, width: MEASURE, height } }
    },
  }
}

export async function landedLayers(scene: LandedScene, studio: Studio): Promise<Layer[]> {
  const entries = scene.entries.slice(0, MOST_ENTRIES)
  const more = (scene.more ?? 0) + scene.entries.length - entries.length
  const head = column(
    await eyebrow('Changes', scene.tag, MEASURE),
    12,
    await headline(scene.heading, MEASURE, [
      [52, 1],
      [40, 1],
    ]),
  )
  const list = column(
    ...(await Promise.all(entries.map((entry, index) => row(entry, index, entries.length)))),
  )
  const rest = await paragraph(more > 0 ? `and ${more} more` : '', { colour: COLOURS.faint }, 400, [[22, 1]])
  const top = centredTop(head.height + 22 + list.height + rest.height)
  const listTop = top + head.height + 22
  const rows = [...list.at(MARGIN, listTop), rest.at(MARGIN + INDENT, listTop + list.height)]
  return [...(await staggered(studio, head.at(MARGIN, top))), ...(await staggered(studio, rows, 0.45, 0.16))]
}
