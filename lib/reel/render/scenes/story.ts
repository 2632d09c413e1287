// Work that has no picture: what it is, beside its diff or its files.
import type { StoryScene } from '../../../../schemas/reel.ts'
import { counted } from '../../../config/plain-text.ts'
import { withoutCommonIndent } from '../../diff-lines.ts'
import { centredTop, COLOURS, MARGIN, MEASURE } from '../look.ts'
import { type Block, column, eyebrow, headline, label, paragraph } from '../shapes.ts'
import { type Layer, staggered, type Studio } from '../studio.ts'
import { shortened, widthOf } from '../text.ts'
import { CODE, codeRow, PADDING, PANEL_WIDTH, panelLayers, WORDS_WIDTH } from './panel.ts'

const MOST_FILES = 7
const MOST_DIFF_LINES = 10
const FILE = { ...CODE, size: 22 }
const TINTS: Record<string, string> = { '+': COLOURS.added, '-': COLOURS.problem }

async function fileRow({ path, added, removed }: NonNullable<StoryScene['files']>[number]): Promise<Block> {
  const [plus, minus] = [added ? `+${added}` : '', removed ? `−${removed}` : '']
  const minusWidth = minus ? (await widthOf(minus, FILE)) + 14 : 0
  const room = PANEL_WIDTH - 2 * PADDING - minusWidth - (await widthOf(plus, FILE)) - 16
  const shown = await shortened(path, FILE, room, 'end')
  const folder = shown.slice(0, shown.lastIndexOf('/') + 1)
  const indent = await widthOf(folder, FILE)
  return {
    width: PANEL_WIDTH,
    height: 54,
    at(x, y) {
      const right = x + PANEL_WIDTH - PADDING
      const svg =
        label(folder, x + PADDING, y + 27, { ...FILE, colour: COLOURS.faint }) +
        label(shown.slice(folder.length), x + PADDING + indent, y + 27, { ...FILE, colour: COLOURS.text }) +
        label(plus, right - minusWidth, y + 27, { ...FILE, colour: COLOURS.added, anchor: 'end' }) +
        label(minus, right, y + 27, { ...FILE, colour: COLOURS.problem, anchor: 'end' })
      return { svg, box: { x, y, width: PANEL_WIDTH, height: 54 } }
    },
  }
}

function diffRows(lines: string[]): Promise<Block>[] {
  return withoutCommonIndent(lines).map((line) =>
    codeRow(`${line.charAt(0)} ${line.slice(1)}`, TINTS[line.charAt(0)]),
  )
}

async function evidenceLayers({ diff, files = [] }: StoryScene, studio: Studio): Promise<Layer[]> {
  const first = diff?.lines.findIndex((line) => line.trim()) ?? -1
  if (diff && first >= 0)
    return panelLayers(
      studio,
      diff.path,
      await Promise.all(diffRows(diff.lines.slice(first, first + MOST_DIFF_LINES))),
      0.35,
    )
  if (files.length === 0) return []
  const rows = await Promise.all(files.slice(0, MOST_FILES).map(fileRow))
  if (files.length > MOST_FILES)
    rows.push(await codeRow(`and ${files.length - MOST_FILES} more`, undefined, COLOURS.faint))
  return panelLayers(studio, counted(files.length, 'file'), rows, 0.35)
}

export async function storyLayers(scene: StoryScene, studio: Studio): Promise<Layer[]> {
  const evidence = await evidenceLayers(scene, studio)
  const beside = evidence.length > 0
  const width = beside ? WORDS_WIDTH : MEASURE - 120
  const words = column(
    await eyebrow('The work', scene.tag, width),
    16,
    await headline(
      scene.heading,
      width,
      beside
        ? [
            [48, 3],
            [40, 4],
            [35, 6],
          ]
        : [
            [68, 2],
            [52, 3],
            [44, 4],
          ],
    ),
    20,
    await paragraph(scene.summary ?? '', { colour: COLOURS.soft }, width, beside ? [[23, 5]] : [[30, 4]]),
  )
  return [...(await staggered(studio, words.at(MARGIN, centredTop(words.height)))), ...evidence]
}
