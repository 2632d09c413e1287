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

export function isHunkLine(line: unknown): line is string {
  return typeof line === 'string' && (line[0] === ' ' || line[0] === '+' || line[0] === '-')
}
