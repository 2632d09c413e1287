import type { Hunk } from '../model/events.ts'

function signed(sign: '-' | '+', text: string): string[] {
  if (text === '') return []
  return (text.endsWith('\n') ? text.slice(0, -1) : text).split('\n').map((line) => sign + line)
}

/** For a change of which only the two texts were recorded. */
export function replacement(before: string, after: string): Hunk {
  return { lines: signed('-', before).concat(signed('+', after)) }
}

export function wholeFile(content: string): Hunk {
  return { oldStart: 0, newStart: 1, lines: signed('+', content) }
}

export function hunksOfDiff(diff: string): Hunk[] {
  const hunks: Hunk[] = []
  for (const line of diff.split('\n')) {
    const [, oldStart, newStart] = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line) ?? []
    if (oldStart) hunks.push({ oldStart: Number(oldStart), newStart: Number(newStart), lines: [] })
    else if (isHunkLine(line)) hunks.at(-1)?.lines.push(line)
  }
  return hunks
}

export function countLines(hunks: readonly Hunk[], sign: '-' | '+'): number {
  return hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line[0] === sign).length, 0)
}

export function isHunkLine(line: unknown): line is string {
  return typeof line === 'string' && (line[0] === ' ' || line[0] === '+' || line[0] === '-')
}
