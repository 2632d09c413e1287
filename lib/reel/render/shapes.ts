// The parts of a scene, as SVG. Text enters SVG only through `label`.
import { type Box, COLOURS } from './look.ts'
import { balanced, drawable, escapeXml, familyOf, type Font, shortened, widthOf } from './text.ts'

export interface Style extends Font {
  colour?: string
  anchor?: 'start' | 'middle' | 'end'
}

export interface Drawing {
  svg: string
  box: Box
}

/** Something whose size is known before its place. */
export interface Block {
  width: number
  height: number
  at(x: number, y: number): Drawing
}

export const EYEBROW: Style = { size: 17, weight: 600, tracking: 0.12, colour: COLOURS.accent }

/** One line of text, whose capitals are centred on `y`. */
export function label(text: string, x: number, y: number, style: Style): string {
  const { size, weight = 400, tracking = 0, colour = COLOURS.text, anchor = 'start' } = style
  const font = `font-family="${familyOf(style)}" font-size="${size}" font-weight="${weight}" letter-spacing="${tracking * size}"`
  return `<text xml:space="preserve" x="${x}" y="${y + 0.36 * size}" ${font} fill="${colour}" text-anchor="${anchor}">${escapeXml(drawable(text))}</text>`
}

export function rectangle(
  { x, y, width, height }: Box,
  fill: string,
  radius = 0,
  stroke = 'none',
  line = 1,
): string {
  const inset = stroke === 'none' ? 0 : line / 2
  return `<rect x="${x + inset}" y="${y + inset}" width="${width - 2 * inset}" height="${height - 2 * inset}" rx="${radius}" fill="${fill}" stroke="${stroke}" stroke-width="${line}"/>`
}

export function rule(x: number, y: number, width: number): string {
  return rectangle({ x, y, width, height: 1 }, COLOURS.line)
}

export function circle(x: number, y: number, radius: number, fill: string, stroke = 'none'): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" stroke="${stroke}" stroke-width="2"/>`
}

const ICONS = {
  tick: 'm-6 0 4 4.500 8-9',
  cross: 'm-5-5 10 10m0-10-10 10',
  arrows: 'm-5-6-6 6 6 6m10-12 6 6-6 6',
}

export function icon(name: keyof typeof ICONS, x: number, y: number, colour: string): string {
  return `<path d="M${x} ${y}${ICONS[name]}" fill="none" stroke="${colour}" stroke-width="2.600" stroke-linecap="round" stroke-linejoin="round"/>`
}

/** Set in the first of the sizes at which it is whole, or else cut short in the last. */
export async function paragraph(
  text: string,
  style: Omit<Style, 'size'>,
  width: number,
  sizes: [size: number, mostLines: number][],
): Promise<Block> {
  let lines: string[] = []
  let size = 0
  for (const [tried, mostLines] of sizes) {
    size = tried
    lines = await balanced(text, { ...style, size }, width, mostLines)
    if (!lines.at(-1)?.endsWith('…')) break
  }
  const leading = Math.round(size * (size > 34 ? 1.18 : 1.38))
  const height = lines.length * leading
  const indent = style.anchor === 'middle' ? width / 2 : 0
  return {
    width,
    height,
    at: (x, y) => ({
      box: { x, y, width, height },
      svg: lines
        .map((line, row) => label(line, x + indent, y + (row + 0.5) * leading, { ...style, size }))
        .join(''),
    }),
  }
}

export function headline(
  text: string,
  width: number,
  sizes: [number, number][],
  anchor?: 'middle',
): Promise<Block> {
  return paragraph(text, { weight: 700, tracking: -0.025, anchor }, width, sizes)
}

/** What kind of scene this is, and then its tag. */
export async function eyebrow(kind: string, tag: string | undefined, width: number): Promise<Block> {
  const name = kind.toUpperCase()
  const indent = (await widthOf(name, EYEBROW)) + 18
  const quiet: Style = { size: 19, colour: COLOURS.faint }
  const beside = await shortened(tag ?? '', quiet, width - indent)
  return {
    width,
    height: 24,
    at: (x, y) => ({
      box: { x, y, width, height: 24 },
      svg: label(name, x, y + 12, EYEBROW) + label(beside, x + indent, y + 12, quiet),
    }),
  }
}

export async function chip(text: string, style: Style, fill: string, mostWidth = 200): Promise<Block> {
  const words = await shortened(text, style, mostWidth)
  const height = Math.round(style.size * 1.8)
  const width = Math.round((await widthOf(words, style)) + style.size * 1.3)
  return {
    width,
    height,
    at(x, y) {
      const box = { x, y, width, height }
      return {
        box,
        svg:
          rectangle(box, fill, 8) +
          label(words, x + width / 2, y + height / 2, { ...style, anchor: 'middle' }),
      }
    },
  }
}

/** Blocks one under the other. A number is a gap, which counts only when the block after it is there. */
export function column(...parts: (Block | number | undefined)[]): {
  height: number
  at(x: number, y: number): Drawing[]
} {
  const placed: { block: Block; top: number }[] = []
  let height = 0
  let gap = 0
  for (const part of parts) {
    if (typeof part === 'number') gap = part
    else if (part?.height) {
      placed.push({ block: part, top: height + gap })
      height += gap + part.height
    }
  }
  return { height, at: (x, y) => placed.map(({ block, top }) => block.at(x, y + top)) }
}
