import { structuredPatch } from 'diff'

const MAX_EDITS = 4000

export interface LineDiff {
  added: number
  removed: number
  /** The first line that changed, in the new text. */
  line: number
  /** The hunks of a unified diff. */
  patch: string[]
}

/** Undefined when the two differ in too many places. */
export function diffLines(before: string, after: string): LineDiff | undefined {
  // The search costs the square of the edits, unless one side is empty.
  const maxEditLength = before && after ? MAX_EDITS : Infinity
  const hunks = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength })?.hunks
  if (!hunks) return undefined
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`
  const patch = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ])
  const count = (sign: string): number => patch.filter((line) => line.startsWith(sign)).length
  const line = (hunks[0]?.newStart ?? 1) + (hunks[0]?.lines.findIndex((text) => !text.startsWith(' ')) ?? 0)
  return { added: count('+'), removed: count('-'), line, patch }
}
