// The new side of a diff, which is where GitHub takes a comment.
import type { Finding } from '../../../schemas/review.ts'
import { redactText } from '../../sessions/redact/text.ts'

export interface Span {
  line: number
  endLine: number
}

export interface Hunk {
  start: number
  lines: string[]
}

export function hunksIn(patch: string): Hunk[] {
  const hunks: Hunk[] = []
  for (const text of patch.split('\n')) {
    const start = /^@@ -\S+ \+(\d+)/.exec(text)?.[1]
    if (start) hunks.push({ start: Number(start), lines: [] })
    else if (/^[ +]/.test(text)) hunks.at(-1)?.lines.push(text.slice(1))
  }
  return hunks
}

/** The same whether or not the code was redacted or indented anew. */
export function comparableLines(code: string, file: string): string[] {
  return redactText(code, file)
    .split('\n')
    .map((line) => line.trim())
}

export function startsOf(quoted: readonly string[], lines: readonly string[]): number[] {
  return lines.flatMap((_, at) => (quoted.every((text, index) => text === lines[at + index]) ? at : []))
}

/** Goes by the code, since the workspace may be ahead of what is pushed. Undefined when the diff does not show it. */
export function placeInDiff({ file, line, quote }: Finding, patch: string): Span | undefined {
  const quoted = comparableLines(quote, file)
  const hunks = hunksIn(patch).map(({ start, lines }) => ({
    start,
    lines: comparableLines(lines.join('\n'), file),
  }))
  const moved = hunks.flatMap(({ start, lines }) => startsOf(quoted, lines).map((at) => start + at))
  // A comment cannot reach beyond its hunk, so it covers the part that is inside.
  for (const { start, lines } of hunks) {
    const [first, end] = [Math.max(line, start), Math.min(line + quoted.length, start + lines.length)]
    const shared = first < end ? lines.slice(first - start, end - start) : []
    if (shared.some(Boolean) && shared.every((text, index) => text === quoted[first - line + index]))
      return { line: first, endLine: end - 1 }
  }
  const [only, rival] = moved
  return only === undefined || rival !== undefined
    ? undefined
    : { line: only, endLine: only + quoted.length - 1 }
}
