// A few kilobytes of Markdown can hold a parser for minutes, or overflow its stack.

/** A short row is filled up to the heading's width, so cells can grow with the square of the text. */
const MOST_CELLS = 50_000
const TABLE_RULE = /^[ \t>|:-]+$/

function cellsIn(markdown: string): number {
  let [cells, columns] = [0, 0]
  for (const line of markdown.split(/\r\n?|\n/)) {
    if (!line.trim()) columns = 0
    else if (TABLE_RULE.test(line) && line.includes('|'))
      columns = Math.max(columns, line.match(/-+/g)?.length ?? 0)
    cells += columns
  }
  return cells
}

/** Undefined for Markdown that is better shown as it was written. */
export function unlessIntricate<T>(markdown: string, render: (markdown: string) => T): T | undefined {
  if (cellsIn(markdown) > MOST_CELLS) return undefined
  try {
    return render(markdown)
  } catch (error) {
    // Quotes or lists nested thousands deep. Firefox has a name of its own for that.
    if (error instanceof Error && ['RangeError', 'InternalError'].includes(error.name)) return undefined
    throw error
  }
}
