// Colour is added last, to text that has been made plain, so nothing in a record can reach the terminal as a control.
import { plainText } from '../config/plain-text.ts'

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 }

export type Style = keyof typeof CODES
export type Span = string | [style: Style, text: string]
export type Line = Span[]

export function render(lines: readonly Line[], inColour: boolean): string {
  const paint = (span: Span): string => {
    if (typeof span === 'string') return plainText(span)
    const [style, text] = span
    return inColour ? `\u001b[${CODES[style]}m${plainText(text)}\u001b[m` : plainText(text)
  }
  return lines.map((line) => `${line.map(paint).join('')}\n`).join('')
}
