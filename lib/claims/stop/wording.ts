import type { Claim } from '../../../schemas/claims.ts'
import { oneLine } from '../../config/plain-text.ts'

const MOST_CLAIMS = 3
const MOST_OUTPUT_LINES = 8

const quoted = ({ quote }: Claim): string => `"${oneLine(quote, 140)}"`

function whatIsWrong({ verdict, evidence: { run, edit } }: Claim): string {
  const command = run && `\`${oneLine(run.command, 120)}\``
  if (verdict === 'contradicted')
    return `${command} failed${edit ? ', and has not been run since the code changed' : ''}`
  if (verdict === 'stale') return `${oneLine(edit?.path ?? 'code', 120)} changed after ${command} passed`
  return command ? `${command} does not show that` : 'no run shows that'
}

function withOutput(claim: Claim): string {
  const output = claim.verdict === 'contradicted' ? (claim.evidence.run?.output.split('\n') ?? []) : []
  const lines = output.slice(-MOST_OUTPUT_LINES).map((line) => `  > ${oneLine(line, 200)}`)
  return [
    `You wrote ${quoted(claim)}, but ${whatIsWrong(claim)}${lines.length > 0 ? ':' : '.'}`,
    ...lines,
  ].join('\n')
}

/** The kinds of one sentence often fall by the same run. */
function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts)].slice(0, MOST_CLAIMS)
}

export function forTheAgent(claims: readonly Claim[]): string {
  return `Dailies: ${distinct(claims.map(withOutput)).join('\n')}\nRun the check again and fix what fails, or tell the user plainly how things stand.`
}

export function forThePerson(claims: readonly Claim[]): string {
  return `Dailies: ${distinct(claims.map((claim) => `${quoted(claim)} is ${claim.verdict}: ${whatIsWrong(claim)}.`)).join(' ')}`
}
