// A window of code or output, beside a scene's words.
import { type Box, centredTop, COLOURS, MARGIN, WIDTH } from '../look.ts'
import { type Block, column, label, rectangle, rule, type Style } from '../shapes.ts'
import { entering, type Layer, staggered, type Studio } from '../studio.ts'
import { shortened } from '../text.ts'

export const WORDS_WIDTH = 410
export const PANEL_WIDTH = 700
export const PADDING = 24
export const CODE: Style = { size: 20, mono: true, colour: COLOURS.soft }
const LEFT = WIDTH - MARGIN - PANEL_WIDTH
const BAR = 54
const ROW = 35

/** A line of code. A tint colours both its text and the band behind it. */
export async function codeRow(
  text: string,
  tint?: string,
  colour: string | undefined = tint,
): Promise<Block> {
  const shown = await shortened(text, CODE, PANEL_WIDTH - 2 * PADDING)
  return {
    width: PANEL_WIDTH,
    height: ROW,
    at(x, y) {
      const box = { x: x + 1, y, width: PANEL_WIDTH - 2, height: ROW }
      const band = tint ? rectangle(box, `${tint}1f`) + rectangle({ ...box, width: 3 }, tint) : ''
      return {
        box,
        svg: band + label(shown, x + PADDING, y + ROW / 2, { ...CODE, colour: colour ?? CODE.colour }),
      }
    },
  }
}

/** The window comes in at `start`, and then its rows one by one. */
export async function panelLayers(
  studio: Studio,
  title: string,
  rows: Block[],
  start: number,
): Promise<Layer[]> {
  const body = column(...rows)
  const height = BAR + body.height + 32
  const box: Box = { x: LEFT, y: centredTop(height), width: PANEL_WIDTH, height }
  const style: Style = { size: 19, weight: 500, colour: COLOURS.soft }
  const svg =
    rectangle(box, COLOURS.raised, 14, COLOURS.line) +
    rule(box.x, box.y + BAR, box.width) +
    label(
      await shortened(title, style, box.width - 2 * PADDING, 'end'),
      box.x + PADDING,
      box.y + BAR / 2,
      style,
    )
  return [
    await entering(studio, { svg, box }, start),
    ...(await staggered(studio, body.at(box.x, box.y + BAR + 16), start + 0.3, 0.06, 6)),
  ]
}
