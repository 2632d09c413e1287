// Measuring and wrapping text, with the fonts that will draw it.
import { stripVTControlCharacters } from 'node:util'
import { plainText } from '../../config/plain-text.ts'
import { loadSharp } from '../../media/sharp-picture.ts'

const SANS =
  'Inter,Helvetica Neue,Segoe UI,Noto Sans,Liberation Sans,Arial,DejaVu Sans,Hiragino Sans,Noto Sans CJK JP,sans-serif'
const MONO = 'SF Mono,Menlo,Consolas,DejaVu Sans Mono,Liberation Mono,Noto Sans Mono CJK JP,monospace'
/** Text is measured large, where hinting does not change its width. */
const MEASURED_SIZE = 100
const LONGEST_TEXT = 1000
/** A picture of text has a greatest width, so long text is measured in pieces. */
const PIECES = /.{1,150}/gsu
const NO_BREAK_BEFORE =
  /^[\s、。，．・：；？！ー）」』】〕ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)\]”’…%]/u
const BREAKS_AFTER = /[\s/、。\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]$|\w-$/u

export interface Font {
  size: number
  weight?: 400 | 500 | 600 | 700
  mono?: boolean
  /** Added between letters, as a share of the size. */
  tracking?: number
}

export function familyOf(font: Font): string {
  return font.mono ? MONO : SANS
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

/** On one line, and with nothing that XML refuses. Indentation stays. */
export function drawable(text: string): string {
  return plainText(stripVTControlCharacters(text.slice(0, LONGEST_TEXT)))
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replaceAll('\t', '  ')
    .replace(/\s*[\n\u2028\u2029]\s*/g, ' ')
    .trimEnd()
}

export async function inkOf(text: string, font: Font): Promise<{ width: number; height: number }> {
  const spacing = Math.round((font.tracking ?? 0) * MEASURED_SIZE * 1024)
  const markup = `<span weight="${font.weight ?? 400}" letter_spacing="${spacing}">${escapeXml(text)}</span>`
  const sharp = loadSharp()
  const drawn = { text: { text: markup, font: `${familyOf(font)} ${MEASURED_SIZE}`, dpi: 72 } }
  const { width, height } = await sharp(drawn).metadata()
  return { width: (width * font.size) / MEASURED_SIZE, height: (height * font.size) / MEASURED_SIZE }
}

export async function widthOf(text: string, font: Font): Promise<number> {
  // Only ink is measured, so bars at both ends make the spaces count.
  const bars = await inkOf('||', font)
  let width = 0
  for (const piece of drawable(text).match(PIECES) ?? [])
    width += (await inkOf(`|${piece}|`, font)).width - bars.width
  return width
}

function segments(text: string, granularity: 'word' | 'grapheme'): string[] {
  return Array.from(new Intl.Segmenter('en', { granularity }).segment(text), ({ segment }) => segment)
}

function mayBreak(before: string, after: string): boolean {
  // Hiragana ends the word before it, as a particle or an inflection.
  if (/^\p{sc=Hiragana}/u.test(after)) return /[\s、。]$/.test(before)
  return BREAKS_AFTER.test(before) && !NO_BREAK_BEFORE.test(after)
}

/** The runs between the places where a line may break. */
function wordsOf(text: string): string[] {
  const words: string[] = []
  for (const segment of segments(text, 'word')) {
    const last = words.at(-1)
    if (last === undefined || mayBreak(last, segment)) words.push(segment)
    else words[words.length - 1] = last + segment
  }
  return words
}

/** How many of the parts fit, from the first. */
async function countFitting(parts: string[], font: Font, width: number, mark = ''): Promise<number> {
  // No letter is narrower than a fifth of its size.
  let [fits, most] = [0, Math.min(parts.length, Math.ceil((5 * width) / font.size))]
  while (fits < most) {
    const count = Math.ceil((fits + most) / 2)
    if ((await widthOf(parts.slice(0, count).join('') + mark, font)) <= width) fits = count
    else most = count - 1
  }
  return fits
}

/** One line, with an ellipsis for what does not fit. A path keeps its end. */
export async function shortened(
  text: string,
  font: Font,
  width: number,
  keep: 'start' | 'end' = 'start',
): Promise<string> {
  const whole = drawable(text)
  if ((await widthOf(whole, font)) <= width) return whole
  const letters = segments(whole, 'grapheme')
  const count = await countFitting(keep === 'end' ? letters.toReversed() : letters, font, width, '…')
  return keep === 'end'
    ? `…${letters.slice(letters.length - count).join('')}`
    : `${letters.slice(0, count).join('').trimEnd()}…`
}

export async function wrapped(text: string, font: Font, width: number, mostLines: number): Promise<string[]> {
  const lines: string[] = []
  for (let rest = drawable(text).trim(); rest;) {
    if (lines.length === mostLines - 1) return [...lines, await shortened(rest, font, width)]
    let parts = wordsOf(rest)
    let count = await countFitting(parts, font, width)
    if (count === 0) {
      parts = segments(rest, 'grapheme')
      count = Math.max(1, await countFitting(parts, font, width))
    }
    lines.push(parts.slice(0, count).join('').trimEnd())
    rest = parts.slice(count).join('').trimStart()
  }
  return lines
}

/** Wrapped into lines of about one length, so that no word is left alone on the last. */
export async function balanced(
  text: string,
  font: Font,
  width: number,
  mostLines: number,
): Promise<string[]> {
  const lines = await wrapped(text, font, width, mostLines)
  if (lines.length < 2 || lines.at(-1)?.endsWith('…')) return lines
  const share = (await widthOf(text, font)) / lines.length
  const longestWord = wordsOf(drawable(text)).reduce((a, b) => (b.length > a.length ? b : a))
  const least = await widthOf(longestWord, font)
  for (const slack of [1.08, 1.2, 1.35]) {
    const narrower = await wrapped(
      text,
      font,
      Math.min(width, Math.max(least, share * slack)),
      lines.length + 1,
    )
    if (narrower.length === lines.length) return narrower
  }
  return lines
}
