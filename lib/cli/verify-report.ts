// The report for a terminal: what is wrong comes first, beside what shows it.
import type { Claim, Recorded, Verdict } from '../../schemas/claims.ts'
import type { ImplementedClaim, InSession, Verification } from '../../schemas/verify.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { localMinute } from '../config/times.ts'
import type { Line, Style } from '../history/styled.ts'

const STYLES: Record<Verdict, Style> = {
  contradicted: 'red',
  stale: 'yellow',
  unverifiable: 'cyan',
  verified: 'green',
}
const WORST_FIRST = Object.keys(STYLES) as Verdict[]
/** Of those that need no attention, where several sessions were read. */
const MOST_LISTED = 10
const TEXT_LENGTH = 300
/** Codex's ids begin with the time, so sessions of one minute share the first eight. */
const SHORT_ID = 13

const text = (words: string): string => oneLine(words, TEXT_LENGTH)

function placeOf({ session, line, time = '' }: InSession<Recorded>): string {
  const at = Date.parse(time)
  return [`${oneLine(session).slice(0, SHORT_ID)} line ${line}`, at && localMinute(at)]
    .filter(Boolean)
    .join(', ')
}

function evidenceLines({ verdict, evidence: { reason, run, edit } }: Claim): Line[] {
  const ran: Line[] = run ? [['    ', ['bold', `$ ${text(run.command)}`], ['dim', `  line ${run.line}`]]] : []
  if (verdict === 'verified') return ran
  const output = verdict === 'contradicted' && run?.output ? run.output.split('\n') : []
  return [
    [`    ${text(reason)}`],
    ...(verdict === 'unverifiable' ? [] : ran),
    ...output.map((line): Line => ['    ', ['dim', '│ '], text(line)]),
    ...(edit && verdict === 'stale'
      ? [[`    Edited ${text(edit.path)}`, ['dim', `  line ${edit.line}`]] as Line]
      : []),
  ]
}

function claimLines(claim: InSession<Claim>): Line[] {
  return [
    [`  "${text(claim.quote)}"`],
    [['dim', `    ${claim.kind}, ${placeOf(claim)}`]],
    ...evidenceLines(claim),
  ]
}

function implementedLines(claim: InSession<ImplementedClaim>): Line[] {
  const { reason, added } = claim.evidence
  const shown: Line[] = added
    ? [[`    ${text(added.path)}`], ['    ', ['green', `+ ${text(added.text)}`]]]
    : []
  return [
    [`  "${text(claim.quote)}"`],
    [['dim', `    ${placeOf(claim)}`]],
    ...(added ? shown : [[`    ${text(reason)}`]]),
  ]
}

function sections<T extends { verdict: Verdict }>(
  claims: readonly T[],
  suffix: string,
  linesOf: (claim: T) => Line[],
  most: number,
): Line[] {
  return WORST_FIRST.flatMap((verdict): Line[] => {
    const all = claims.filter((claim) => claim.verdict === verdict).toReversed()
    const listed = verdict === 'contradicted' || verdict === 'stale' ? all : all.slice(0, most)
    const rest = all.length - listed.length
    if (all.length === 0) return []
    return [
      [[STYLES[verdict], `${all.length} ${verdict}${suffix}`]],
      ...listed.flatMap((claim) => [[], ...linesOf(claim)]),
      ...(rest > 0
        ? [[], [['dim', `  And ${rest} earlier. --session or --json lists them all.`]] as Line]
        : []),
      [],
    ]
  })
}

/** The newest of each verdict comes first. */
export function reportLines({ claims, implemented = [] }: Verification, sessions: number): Line[] {
  const most = sessions > 1 ? MOST_LISTED : Infinity
  const counts = WORST_FIRST.map(
    (verdict) => `${claims.filter((claim) => claim.verdict === verdict).length} ${verdict}`,
  )
  const read = counted(sessions, 'session')
  const total =
    claims.length > 0
      ? `${counted(claims.length, 'claim')} in ${read}: ${counts.join(', ')}.`
      : `No claim that tests, the build, lint or types pass was found in ${read}.`
  return [
    ...sections(claims, '', claimLines, most),
    ...sections(implemented, ', of what was said to be implemented', implementedLines, most),
    [['bold', total]],
  ]
}
