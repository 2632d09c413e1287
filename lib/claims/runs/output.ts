// Output as the lines that a terminal would have left on show.

// oxlint-disable-next-line no-control-regex
const ESCAPES = /\u001b(?:\[[\d;:?]{0,40}[ -/]?[@-~]|\][^\u0007\u001b]{0,500}(?:\u0007|\u001b\\)|\(B)/g
/** Keeps every pattern's work on a line small. No summary is longer. */
const MAX_LINE = 400

/** What mise, concurrently, turbo, pnpm and compose put before a task's lines. Maven's and Prettier's tags stay. */
const TASK_PREFIX =
  /^(?:\[(?!warn\]|error\]|vite[\]:]|webpack)[a-z\d][\w:./-]{0,60}\] {0,1}|[\w@/.-]{1,60}[: ](?:test|lint|build|type-?check|check)(?::[\w-]{1,30})?: |[\w-]{1,60}-\d +\| )/

export function linesOf(output: string): string[] {
  if (output.trim() === '' || /^\((?:Bash completed with no output|No content)\)$/.test(output)) return []
  return output
    .trimEnd()
    .split('\n')
    .map((raw) => {
      const line = (raw.includes('\u001b') ? raw.replace(ESCAPES, '') : raw).trimEnd()
      const start = line.lastIndexOf('\r') + 1
      return line.slice(start, start + MAX_LINE)
    })
}

export function withoutTaskPrefixes(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(TASK_PREFIX, ''))
}
