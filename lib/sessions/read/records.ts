// From one line to the records on it.
import { parseFields, type Fields } from './fields.ts'

/** Just past the brace that closes the object at `start`, or the line's length. */
function endOfObject(line: string, start: number): number {
  let [depth, quoted] = [0, false]
  for (let at = start; at < line.length; at++) {
    const character = line[at]
    if (character === '"') quoted = !quoted
    else if (quoted) at += character === '\\' ? 1 : 0
    else if (character === '{') depth++
    else if (character === '}' && --depth === 0) return at + 1
  }
  return line.length
}

/** A client sometimes writes two records with nothing between them. */
export function recordsIn(line: string): { records: Fields[]; broken: boolean } {
  // Trimming also takes off a byte order mark.
  const text = line.trim()
  const only = text.startsWith('{') ? parseFields(text) : undefined
  if (only) return { records: [only], broken: false }
  const records: Fields[] = []
  let start = 0
  while (text[start] === '{') {
    const end = endOfObject(text, start)
    const record = parseFields(text.slice(start, end))
    if (!record) break
    records.push(record)
    start = end
  }
  return { records, broken: start < text.length }
}
