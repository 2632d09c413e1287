// What a run cost and came to, by counting alone. None of it says whether a finding is true.
import type { Evaluation, Ratio } from '../../../schemas/review.ts'
import { inDollars } from '../../agents/budget.ts'
import { counted } from '../../config/plain-text.ts'
import type { Round } from '../review.ts'

export type Cost = Pick<Evaluation, 'dollars' | 'isEstimate' | 'tokens'>

function ratio(part: number, whole: number): Ratio {
  return { part, whole, rate: whole > 0 ? part / whole : null }
}

/** A file counts as its latest round left it. */
function coverageOf(rounds: readonly Round[]): Ratio {
  const wasRead = new Map<string, boolean>()
  for (const { change, reading } of rounds) {
    if (!reading) continue
    for (const { path } of [...(change?.files ?? []), ...(change?.unread ?? [])]) wasRead.set(path, false)
    for (const path of reading.read) wasRead.set(path, true)
    for (const { path } of reading.unread) wasRead.set(path, false)
  }
  return ratio([...wasRead.values()].filter(Boolean).length, wasRead.size)
}

/** A finding that several rounds give counts once. `isFromBot`: no reviewer of ours read the change. */
export function evaluate(rounds: readonly Round[], cost: Cost, isFromBot = false): Evaluation {
  const distinct = (idsOf: (round: Round) => string[] | undefined): number =>
    new Set(rounds.flatMap((round) => idsOf(round) ?? [])).size
  const found = ({ reading }: Round): string[] | undefined => reading?.findings.map(({ id }) => id)
  const total = (name: 'proposed' | 'dropped'): number =>
    rounds.reduce((sum, { reading }) => sum + (reading?.[name] ?? 0), 0)
  return {
    ...cost,
    findings: distinct(found),
    fixed: distinct(({ fixes }) =>
      fixes?.filter(({ status }) => status === 'fixed').map(({ finding }) => finding),
    ),
    grounding: ratio(total('proposed') - total('dropped'), total('proposed')),
    coverage: coverageOf(isFromBot ? [] : rounds),
    accepted: ratio(
      distinct(({ accepted }) => accepted),
      distinct((round) => round.accepted && found(round)),
    ),
  }
}

/** Rounded down, so that 100% means all. */
export function inPercent({ part, whole }: Ratio): string {
  return whole > 0 ? `${Math.floor((100 * part) / whole)}%` : 'none'
}

export function describeCost({ dollars, isEstimate }: Cost): string {
  return `${isEstimate ? 'about ' : ''}${inDollars(dollars)}`
}

export function describeEvaluation(evaluation: Evaluation): string {
  const { tokens, grounding, coverage, accepted } = evaluation
  const share = (of: Ratio, noun: string, otherwise: string): string =>
    `${inPercent(of)} (${of.whole > 0 ? `${of.part} of ${counted(of.whole, noun)}` : otherwise})`
  return [
    `Cost            ${describeCost(evaluation)} (${counted(tokens.input, 'token')} in, ${tokens.output} out)`,
    `Grounding rate  ${share(grounding, 'proposed finding', 'no finding was proposed')}`,
    `File coverage   ${share(coverage, 'changed file', 'no reviewer read the change')}`,
    `Accepted        ${share(accepted, 'finding', 'no finding was decided on')}`,
  ].join('\n')
}
