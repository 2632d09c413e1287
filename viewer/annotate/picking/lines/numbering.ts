// Between the lines that a view shows and the lines of the file.
import { withoutEscapes } from '../../../media/text/lines.ts'
import { clipped, type Place } from '../places.ts'
import { lineBreaksIn, type Span } from './spans.ts'

const QUOTED_LINES = 20

export interface Numbering {
  placeOf: (shown: Span) => Place<'lines'>
  /** Undefined when this version of the file no longer has the quoted lines. */
  spanOf: (place: Place<'lines'>) => Span | undefined
}

const quoteOf = (lines: string[], { from, to }: Span): string =>
  clipped(withoutEscapes(lines.slice(from - 1, Math.min(to, from - 1 + QUOTED_LINES)).join('\n')))

/** The lines with the note's quote that are nearest to where it was made, which a later version may have moved. */
function findQuoted(lines: string[], { from, to, quote }: Place<'lines'>): Span | undefined {
  const [opening = ''] = quote.split('\n')
  const spanFrom = (start: number): Span => ({ from: start, to: start + to - from })
  let nearest: number | undefined
  for (const [index, line] of lines.entries()) {
    const start = index + 1
    if (nearest && start - from > Math.abs(nearest - from)) break
    if (withoutEscapes(line).startsWith(opening) && quoteOf(lines, spanFrom(start)) === quote) nearest = start
  }
  return nearest ? spanFrom(nearest) : undefined
}

const withoutSpace = (text: string): string => text.replace(/\s/g, '')

/** A note made on indented JSON quotes a part of the file's only line, with other spacing. */
function findInOnlyLine(lines: string[], { quote }: Place<'lines'>): Span | undefined {
  const [only, another] = lines.filter((line) => line.trim())
  if (!only || another || !withoutSpace(only).includes(withoutSpace(quote))) return undefined
  const line = lines.indexOf(only) + 1
  return { from: line, to: line }
}

export function ownNumbering(split: () => string[]): Numbering {
  let known: string[] | undefined
  const lines = (): string[] => (known ??= split())
  return {
    placeOf: ({ from, to }) => ({ type: 'lines', from, to, quote: quoteOf(lines(), { from, to }) }),
    spanOf: (place) => findQuoted(lines(), place) ?? findInOnlyLine(lines(), place),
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
    spanOf({ quote }): Span | undefined {
      const start = `\n${indented}`.indexOf(`\n${quote}`)
      // A note made on the source quotes the line as the file has it.
      if (start < 0 && !text.includes(quote)) return undefined
      const from = 1 + lineBreaksIn(indented.slice(0, Math.max(0, start)))
      return chosen.get(quote) ?? { from, to: from + lineBreaksIn(quote) }
    },
  }
}
