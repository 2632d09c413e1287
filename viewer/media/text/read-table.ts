import { dsvFormat } from 'd3-dsv'

/** On a tie the earlier wins: commas also stand inside numbers and sentences. */
const DELIMITERS = ['\t', ';', ',', '|']
const SAMPLE_CHARACTERS = 32 * 1024
/** Excel's way to name the delimiter. */
const DECLARATION = /^sep=([\t;,|])(?:\r\n|\r|\n)/i

const isBlank = (row: string[]): boolean => row.length === 1 && row[0] === ''

function parse(text: string, delimiter: string): string[][] {
  return dsvFormat(delimiter)
    .parseRows(text)
    .filter((row) => !isBlank(row))
}

/** Whether a field opens with a quotation mark that does not close at its end. A parser would lose text there. */
function hasStrayQuote(text: string, delimiter: string, isWhole: boolean): boolean {
  const closing = isWhole ? '"' : '(?:"|(?![^]))'
  const quoted = new RegExp(`(^|[${delimiter}])"[^"]*(?:""[^"]*)*${closing}(?=[${delimiter}]|$)`, 'gm')
  return new RegExp(`(?:^|[${delimiter}])"`, 'm').test(text.replace(quoted, '$1'))
}

/** How many rows this delimiter splits into the same number of fields. */
function agreement(sample: string, delimiter: string): number {
  if (hasStrayQuote(sample, delimiter, false)) return 0
  const rowsOfWidth = new Map<number, number>()
  for (const { length } of parse(sample, delimiter)) {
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
export function readTable(text: string, name: string, isWhole: boolean): string[][] | undefined {
  const [declaration = '', declared] = DECLARATION.exec(text) ?? []
  const body = text.slice(declaration.length)
  const delimiter = declared ?? findDelimiter(body, name)
  if (hasStrayQuote(body, delimiter, isWhole)) return undefined
  const rows = parse(body, delimiter)
  return isWhole ? rows : rows.slice(0, -1)
}
