// A session's claims as a person reads them: by sentence, and knowing what came afterwards.
import { VERDICTS, type Claim, type ClaimKind } from '../../../schemas/claims.ts'
import {
  alarmOf,
  hasVerdict,
  type Alarms,
  type Statement,
  type VerdictCounts,
} from '../../../schemas/site-claims.ts'
import { addTo } from '../../config/collections.ts'
import { nameFor } from '../../config/digest.ts'

/** Takes claims oldest first, and gives statements newest first. */
export function statementsOf(sessionKey: string, claims: readonly Claim[]): Statement[] {
  const byKey = new Map<string, Statement>()
  for (const { transcript, line, time, quote, closing, kind, verdict, evidence } of claims) {
    const key = `${sessionKey}-${line}-${nameFor(`${transcript} ${quote}`).slice(-6)}`
    const statement = byKey.get(key) ?? { key, quote, line, time, closing, findings: [] }
    byKey.set(key, statement)
    if (!statement.findings.some((finding) => finding.kind === kind))
      statement.findings.push({ kind, verdict, evidence })
  }
  // The sentences of one message keep their order, and none of them puts another right.
  const messages = new Map<number, Statement[]>()
  for (const statement of byKey.values()) addTo(messages, statement.line, statement)
  const newestFirst = [...messages.values()].toReversed()
  const nextVerified = new Map<ClaimKind, string>()
  for (const message of newestFirst) {
    for (const finding of message.flatMap(({ findings }) => findings))
      if (finding.verdict === 'contradicted' || finding.verdict === 'stale')
        finding.putRightBy = nextVerified.get(finding.kind)
    for (const { key, findings } of message)
      for (const { kind, verdict } of findings) if (verdict === 'verified') nextVerified.set(kind, key)
  }
  return newestFirst.flat()
}

export function countsBy(count: (of: keyof VerdictCounts) => number): VerdictCounts {
  return Object.fromEntries((['all', ...VERDICTS] as const).map((of) => [of, count(of)])) as VerdictCounts
}

export function tally(statements: readonly Statement[]): { counts: VerdictCounts; alarms: Alarms } {
  const alarms: Alarms = {}
  for (const alarm of statements.flatMap((statement) => alarmOf(statement) ?? []))
    alarms[alarm] = (alarms[alarm] ?? 0) + 1
  const counts = countsBy((of) => statements.filter((one) => of === 'all' || hasVerdict(one, of)).length)
  return { counts, alarms }
}
