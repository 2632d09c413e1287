import { dsvFormat } from 'd3-dsv'
import { lineBreaksIn, type Span } from '../../annotate/picking/lines/spans.ts'

/** On a tie the earlier wins: commas also stand inside numbers and sentences. */
const DELIMITERS = ['\t', ';', ',', '|']
const SAMPLE_CHARACTERS = 32 * 1024
/** Excel's way to name the delimiter. */
const DECLARATION = /^sep=([\t;,|])(?:\r\n|\r|\n)/i

/** With its lines in the file. */
export interface Row extends Span {
  cells: string[]
}

const isBlank = ({ cells }: Row): boolean => cells.length === 1 && !cells[0]?.trim()

/** Finds each field in quotes, with the delimiter before it. People who type a table put spaces around them. */
function quotedFields(delimiter: string, isWhole: boolean): RegExp {
  const closing = isWhole ? '"' : '(?:"|(?![^]))'
  return new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*${closing}) *(?=[${delimiter}]|$)`, 'gm')
}

/** Undefined if a field opens with a quotation mark that does not close at its end, where text would be lost. */
function parse(text: string, delimiter: string, isWhole: boolean, linesBefore = 0): Row[] | undefined {
  const quoted = quotedFields(delimiter, isWhole)
  if (new RegExp(`(?:^|[${delimiter}])"`, 'm').test(text.replace(quoted, '$1'))) return undefined
  let to = linesBefore
  const rows = dsvFormat(delimiter).parseRows(text.replace(quoted, '$1$2'), (cells): Row => {
    const from = to + 1
    to = from + lineBreaksIn(cells.join())
    return { cells, from, to }
  })
  return rows.filter((row) => !isBlank(row))
}

/** How many rows this delimiter splits into the same number of fields. */
function agreement(sample: string, delimiter: string): number {
  const rowsOfWidth = new Map<number, number>()
  for (const {
    cells: { length },
  } of parse(sample, delimiter, false) ?? []) {
    if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1)
  }
  return Math.max(0, ...rowsOfWidth.values())
}

function findDelimiter(text: string, name: string): string {
  if (/\.tsv$/i.test(name) && text.includes('\t')) return '\t'
  const scores = DELIMITERS.map((delimiter) => agreement(text.slice(0, SAMPLE_CHARACTERS), delimiter))
  const best = Math.max(...scores)
  return (best > 0 && DELIMITERS[scores.indexOf(best)]) || ','
}

/** Rows of values, each exactly as written. Undefined when the quoting is broken, so that any table might mislead. */
export function readTable(text: string, name: string, isWhole: boolean): Row[] | undefined {
  const [declaration = '', declared] = DECLARATION.exec(text) ?? []
  const body = text.slice(declaration.length)
  const delimiter = declared ?? findDelimiter(body, name)
  const rows = parse(body, delimiter, isWhole, lineBreaksIn(declaration))
  return isWhole ? rows : rows?.slice(0, -1)
}
