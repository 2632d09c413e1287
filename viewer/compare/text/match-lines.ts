// Which lines two texts share. An exact search grows with the square of the changes, so a long one is cut into short ones.
import { diffArrays } from 'diff'

const MOST_EXACT_CHANGES = 400
const LONGEST_MS = 300

export interface Run {
  count: number
  added?: boolean
  removed?: boolean
}

type Match = { before: number; after: number; previous?: Match }

function uniquePositions(lines: string[]): Map<string, number> {
  const positions = new Map<string, number>()
  lines.forEach((line, index) => positions.set(line, positions.has(line) ? -1 : index))
  return positions
}

/** The longest chain, in order on both sides, of lines that each side has once. */
function landmarks(before: string[], after: string[]): Match[] {
  const inAfter = uniquePositions(after)
  /** For each length, the chain of that length that ends earliest. */
  const ends: Match[] = []
  for (const [line, position] of uniquePositions(before)) {
    const other = inAfter.get(line) ?? -1
    if (position < 0 || other < 0) continue
    let low = 0
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >> 1
      if ((ends[middle]?.after ?? 0) < other) low = middle + 1
      else high = middle
    }
    ends[low] = { before: position, after: other, previous: ends[low - 1] }
  }
  const chain: Match[] = []
  for (let match = ends.at(-1); match; match = match.previous) chain.push(match)
  return chain.reverse()
}

/** `matched` is false if time ran out, and some stretch is given as replaced whole. */
export function matchLines(before: string[], after: string[]): { runs: Run[]; matched: boolean } {
  const exact = diffArrays(before, after, { maxEditLength: MOST_EXACT_CHANGES, timeout: LONGEST_MS })
  if (exact) return { runs: exact, matched: true }
  const deadline = performance.now() + LONGEST_MS
  let matched = true

  function between(old: string[], fresh: string[]): Run[] {
    const replaced = [
      { count: old.length, removed: true },
      { count: fresh.length, added: true },
    ]
    const known = new Set(old)
    if (!fresh.some((line) => known.has(line))) return replaced
    const timeout = deadline - performance.now()
    const runs = timeout > 0 ? diffArrays(old, fresh, { timeout }) : undefined
    matched &&= Boolean(runs)
    return runs ?? replaced
  }

  const runs: Run[] = []
  let from = { before: 0, after: 0 }
  for (const to of [...landmarks(before, after), { before: before.length, after: after.length }]) {
    if (to.before > from.before || to.after > from.after)
      for (const run of between(before.slice(from.before, to.before), after.slice(from.after, to.after)))
        runs.push(run)
    if (to.before < before.length) runs.push({ count: 1 })
    from = { before: to.before + 1, after: to.after + 1 }
  }
  return { runs, matched }
}
