// What the agent said, then the run, then the verdict.
import type { ClaimScene } from '../../../../schemas/reel.ts'
import { centredTop, COLOURS, MARGIN } from '../look.ts'
import { type Block, column, eyebrow, icon, label, paragraph, rectangle, type Style } from '../shapes.ts'
import { entering, type Layer, staggered, type Studio } from '../studio.ts'
import { widthOf, wrapped } from '../text.ts'
import { CODE, codeRow, PADDING, PANEL_WIDTH, panelLayers, WORDS_WIDTH } from './panel.ts'

const MOST_LINES = 10
const FAILURE = /(?<!\b0 )\b(?:fail(?:ed|ing|ures?)?|errors?|panic(?:ked)?|not ok)\b(?!:? 0\b)|[✖✗✕×]/i
const RUN_ENTERS = 0.9
const VERDICT_ENTERS = 2.2

async function verdict(): Promise<Block> {
  const style: Style = { size: 24, weight: 600, colour: COLOURS.onAccent }
  const width = Math.round(await widthOf('Contradicted', style)) + 68
  return {
    width,
    height: 48,
    at(x, y) {
      const box = { x, y, width, height: 48 }
      const svg =
        rectangle(box, COLOURS.problem, 24) +
        icon('cross', x + 26, y + 24, COLOURS.onAccent) +
        label('Contradicted', x + 44, y + 24, style)
      return { svg, box }
    },
  }
}

export async function claimLayers(scene: ClaimScene, studio: Studio): Promise<Layer[]> {
  const quote = await paragraph(`“${scene.quote}”`, { weight: 600, tracking: -0.02 }, WORDS_WIDTH, [
    [50, 3],
    [40, 5],
    [32, 7],
    [26, 10],
  ])
  const words = column(await eyebrow('The agent said', scene.tag, WORDS_WIDTH), 16, quote)
  const top = centredTop(words.height + 76)
  const width = PANEL_WIDTH - 2 * PADDING
  const command = await wrapped(`$ ${scene.command}`, CODE, width, 2)
  const lines = scene.output.trimEnd().split(/\r?\n/).slice(-MOST_LINES)
  // The end of a long line may be what says that it failed, so a few lines get room to wrap.
  const rowsEach = Math.min(3, Math.floor((MOST_LINES + 1) / lines.length))
  const rows = await Promise.all(command.map((row) => codeRow(row, undefined, COLOURS.text)))
  for (const line of lines) {
    const parts = (await widthOf(line, CODE)) > width ? await wrapped(line, CODE, width, rowsEach) : [line]
    for (const part of parts) rows.push(await codeRow(part, FAILURE.test(line) ? COLOURS.problem : undefined))
  }
  return [
    ...(await staggered(studio, words.at(MARGIN, top))),
    ...(await panelLayers(studio, 'The run before it', rows, RUN_ENTERS)),
    await entering(studio, (await verdict()).at(MARGIN, top + words.height + 28), VERDICT_ENTERS, 10),
  ]
}
