// What every runner's output is read into.
import type { ClaimKind } from '../../../../schemas/claims.ts'
import type { Counts, NamedResult } from '../check.ts'
import type { View } from '../line/view.ts'

/** A runner's closing word. It is `partial` when it looks green, but a line that was cut may say otherwise. */
export interface Summary {
  outcome: 'passed' | 'failed' | 'empty' | 'partial'
  lines: string[]
  counts?: Counts
}

export interface Reading {
  summaries: Summary[]
  /** Lines that report one failure. They decide only when there is no summary. */
  signs: string[]
  named: NamedResult[]
  /** What the run shows about a check of another kind. */
  implies: { kind: ClaimKind; outcome: 'passed' | 'failed'; lines: string[] }[]
}

export interface Reader {
  read: (lines: readonly string[], view: View) => Reading
  /** It prints nothing when all is well. */
  isSilent?: boolean
  /** It gives a summary for each project, so the last does not speak for the rest. */
  sumsUpParts?: boolean
}

export function emptyReading(): Reading {
  return { summaries: [], signs: [], named: [], implies: [] }
}

/** The sum of the numbers before these words, as in `2 failed, 1 error`. */
export function countOf(text: string, words: string): number {
  let sum = 0
  for (const [, count, word] of text.matchAll(/\b(\d{1,9}) ([a-z]+)/g)) {
    if (words.split(' ').includes(word ?? '')) sum += Number(count)
  }
  return sum
}

export function summaryOf(counts: Counts, lines: string[], isComplete = true): Summary {
  if (counts.failed > 0) return { outcome: 'failed', lines, counts }
  if (!isComplete) return { outcome: 'partial', lines }
  return { outcome: counts.passed > 0 ? 'passed' : 'empty', lines, counts }
}

/** Notes a test that a line names. A failed one is also a sign. */
export function addTest(
  reading: Reading,
  line: string,
  name: string,
  passed: boolean,
  isGroup = false,
): void {
  reading.named.push({ name, outcome: passed ? 'passed' : 'failed', isGroup })
  if (!passed) reading.signs.push(line)
}

interface Patterns {
  passed?: RegExp
  failed?: RegExp
  empty?: RegExp
  sign?: RegExp
  isSilent?: boolean
}

/** For a tool whose every line speaks for itself. */
export function byLines({ isSilent, sign, ...summaries }: Patterns): Reader {
  function read(lines: readonly string[]): Reading {
    const reading = emptyReading()
    for (const line of lines) {
      const outcome = (['empty', 'failed', 'passed'] as const).find((key) => summaries[key]?.test(line))
      if (outcome) reading.summaries.push({ outcome, lines: [line] })
      else if (sign?.test(line)) reading.signs.push(line)
    }
    return reading
  }
  return { read, isSilent }
}
