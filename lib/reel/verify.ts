// The verify stage: what the recorded runs make of the period's claims.
import { CLAIM_KINDS, type Claim, type ClaimKind } from '../../schemas/claims.ts'
import { claimsIn } from '../claims/judge/judge.ts'
import { isWithin } from '../config/times.ts'
import { keyOf } from '../feed/reel-keys.ts'
import { redactText } from '../sessions/redact/text.ts'
import { sessionsAt } from '../sessions/sources/remote.ts'
import { openedSessions, periodIn } from './ingest/sessions.ts'
import type { ClaimStory, Findings, Material, ReelOptions, TaskStory } from './material.ts'

interface Timed extends Claim {
  at: number
  key: string
}

/** A pass from before the task's last edit says nothing of how it ended. */
function verifiedAtEnd({ edited, ended }: TaskStory, claims: readonly Timed[]): ClaimKind[] {
  const closing = claims.filter(({ at }) => at >= edited && at <= ended)
  return CLAIM_KINDS.filter(
    (kind) => closing.findLast((claim) => claim.kind === kind)?.verdict === 'verified',
  )
}

/** A sentence that claims two checks, both failed by one run, makes one scene. */
function contradictions(session: string, claims: readonly Timed[]): ClaimStory[] {
  const stories = new Map<string, ClaimStory>()
  for (const { verdict, evidence, quote, kind, at, key } of claims) {
    const { run } = evidence
    if (verdict !== 'contradicted' || !run) continue
    const scene = keyOf(quote, run.transcript, run.line)
    const story = stories.get(scene) ?? {
      kind: 'claim',
      source: session,
      at,
      key,
      covers: [],
      title: redactText(quote),
      checks: [],
      run: { ...run, command: redactText(run.command), output: redactText(run.output) },
    }
    stories.set(scene, { ...story, checks: [...new Set([...story.checks, kind])] })
  }
  return [...stories.values()]
}

export async function verify(
  options: ReelOptions,
  material: Material,
  progress: (detail: string) => void,
): Promise<Findings> {
  const [period, told] = [periodIn(options), new Set(material.told)]
  const verdicts = { verified: 0, contradicted: 0, stale: 0, unverifiable: 0 }
  const findings: Findings = { contradicted: [], verified: {}, keys: [], verdicts }
  for await (const { id, updated, source } of openedSessions(
    await sessionsAt(material.folder, period),
    options,
    progress,
  )) {
    const claims = (await claimsIn(source)).map((claim): Timed => {
      const at = Date.parse(claim.time ?? '') || updated
      return Object.assign(claim, { at, key: keyOf(id, claim.time ?? claim.line, claim.kind, claim.quote) })
    })
    for (const story of material.stories)
      if (story.kind === 'task' && story.source === id)
        findings.verified[story.key] = verifiedAtEnd(story, claims)
    const fresh = claims.filter(({ at, key }) => isWithin(period, at) && !told.has(key))
    for (const { verdict, key } of fresh) {
      verdicts[verdict]++
      findings.keys.push(key)
    }
    findings.contradicted.push(...contradictions(id, fresh))
  }
  return findings
}
