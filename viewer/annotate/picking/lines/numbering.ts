// Between the lines that a view shows and the lines of the file.
import { withoutEscapes } from '../../../media/text/lines.ts'
import { clipped, type Place } from '../places.ts'
import { lineBreaksIn, type Span } from './spans.ts'

const QUOTED_LINES = 20

export interface Numbering {
  placeOf: (shown: Span) => Place<'lines'>
  spanOf: (place: Place<'lines'>) => Span
}

const quoteOf = (lines: string[], { from, to }: Span): string =>
  clipped(withoutEscapes(lines.slice(from - 1, Math.min(to, from - 1 + QUOTED_LINES)).join('\n')))

export function ownNumbering(lines: () => string[]): Numbering {
  return {
    placeOf: ({ from, to }) => ({ type: 'lines', from, to, quote: quoteOf(lines(), { from, to }) }),
    spanOf: (place) => place,
  }
}

/** For JSON that is one line in the file, where only the quote can tell one place from another. */
export function indentedNumbering(text: string, indented: string): Numbering {
  const line = 1 + lineBreaksIn(text.slice(0, text.search(/\S/)))
  const chosen = new Map<string, Span>()
  return {
    placeOf(shown): Place<'lines'> {
      const quote = quoteOf(indented.split('\n'), shown)
      chosen.set(quote, shown)
      return { type: 'lines', from: line, to: line, quote }
    },
    spanOf({ quote }): Span {
      const from = 1 + lineBreaksIn(indented.slice(0, Math.max(0, `\n${indented}`.indexOf(`\n${quote}`))))
      return chosen.get(quote) ?? { from, to: from + lineBreaksIn(quote) }
    },
  }
}
