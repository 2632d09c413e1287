// Which part of the output is whose, when a line runs the same tool twice.
import { echoedText } from './line/echoes.ts'
import type { Step } from './line/steps.ts'
import { viewThrough } from './line/view.ts'
import type { Run } from './runs.ts'

/** Undefined when there are no rivals, or nothing tells their output apart. */
export function sectionOf(
  run: Run,
  rivals: readonly Run[],
  steps: readonly Step[],
  lines: readonly string[],
): readonly string[] | undefined {
  if (rivals.length === 0) return undefined
  const at = steps.indexOf(run.step)
  const others = [...new Set(rivals.map(({ step }) => steps.indexOf(step)))]
  return (
    betweenMarkers(at, others, steps, lines) ??
    bySummaries(run, others.filter((other) => other < at).length, others.length + 1, lines)
  )
}

function betweenMarkers(
  at: number,
  others: number[],
  steps: readonly Step[],
  lines: readonly string[],
): readonly string[] | undefined {
  let start = { step: -1, line: -1 }
  let end = { step: steps.length, line: lines.length }
  for (const [step, { words, isConditional }] of steps.entries()) {
    const text = isConditional ? undefined : echoedText(words)
    const line = text ? lines.indexOf(text, start.line + 1) : -1
    if (line < 0) continue
    if (step > at) {
      end = { step, line }
      break
    }
    start = { step, line }
  }
  return others.some((other) => other > start.step && other < end.step)
    ? undefined
    : lines.slice(start.line + 1, end.line)
}

/** With as many summaries as runs, they are in the runs' order. */
function bySummaries(
  { readers }: Run,
  place: number,
  count: number,
  lines: readonly string[],
): readonly string[] | undefined {
  const summaries = readers
    .map((reader) => reader.read(lines, viewThrough([], 0)).summaries)
    .filter((found) => found.length > 0)
  if (summaries.length !== 1 || summaries[0]?.length !== count) return undefined
  const ends = [0]
  for (const summary of summaries[0]) {
    const end = summary.lines.reduce(
      (from, line) => (from < 0 ? from : lines.indexOf(line, from) + 1 || -1),
      ends.at(-1) ?? 0,
    )
    if (end < 0) return undefined
    ends.push(end)
  }
  return lines.slice(ends[place], place + 1 < count ? ends[place + 1] : undefined)
}
