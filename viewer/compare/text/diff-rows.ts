import type { Pair } from '../pair.ts'
import { matchLines, type Run } from './match-lines.ts'

/** How far down a longer run of lines the match for a shorter one is looked for. */
const MOST_OFFSET = 20

export interface Line {
  number: number
  text: string
}

export interface Row {
  lines: Pair<Line | undefined>
  changed: boolean
}

export interface TextDiff {
  rows: Row[]
  added: number
  removed: number
  /** False if time ran out, and some stretch is shown as replaced whole. */
  matched: boolean
}

function sharedEnds(before: string | string[], after: string | string[]): [head: number, tail: number] {
  const most = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < most && before[head] === after[head]) head++
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return [head, tail]
}

/** Which of the `choices` begins and ends most like this line. */
function likest(line: string, choices: string[]): number {
  const scores = choices.map((choice) => sharedEnds(line, choice).reduce((head, tail) => head + tail))
  return scores.indexOf(Math.max(...scores))
}

export function diffRows(before: string[], after: string[]): TextDiff {
  const [head, tail] = sharedEnds(before, after)
  const [old, fresh] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)]
  const matches = matchLines(old, fresh)
  const diff: TextDiff = { rows: [], added: 0, removed: 0, matched: matches.matched }
  const at = { before: 0, after: 0 }
  const gap = { before: 0, after: 0 }

  function addRows(counts: typeof at, changed: boolean): void {
    const take = (key: keyof typeof at, lines: string[], index: number): Line | undefined =>
      index < counts[key] ? { text: lines[at[key]] ?? '', number: ++at[key] } : undefined
    for (let index = 0; index < Math.max(counts.before, counts.after); index++)
      diff.rows.push({ lines: [take('before', before, index), take('after', after, index)], changed })
  }

  /** Lines that were put in or taken out above an edited one get rows of their own. */
  function addChange(): void {
    const lines = { before, after }
    const [short, long] =
      gap.before < gap.after ? (['before', 'after'] as const) : (['after', 'before'] as const)
    const choices = lines[long].slice(at[long], at[long] + 1 + Math.min(gap[long] - gap[short], MOST_OFFSET))
    const offset = gap[short] > 0 ? likest(lines[short][at[short]] ?? '', choices) : 0
    addRows({ before: 0, after: 0, [long]: offset }, true)
    addRows({ ...gap, [long]: gap[long] - offset }, true)
  }

  const runs: Run[] = [{ count: head }, ...matches.runs, { count: tail }]
  for (const { count, added, removed } of runs) {
    if (added) gap.after += count
    else if (removed) gap.before += count
    else {
      addChange()
      diff.added += gap.after
      diff.removed += gap.before
      gap.before = gap.after = 0
      addRows({ before: count, after: count }, false)
    }
  }
  return diff
}
