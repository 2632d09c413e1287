// The claims of one session, fit to be shown.
import type { Claim } from '../../../schemas/claims.ts'
import { emptyTally, type Tally } from '../../sessions/model/events.ts'
import type { SessionSource } from '../../sessions/model/source.ts'
import { readSession } from '../../sessions/read/read-session.ts'
import { withoutSecrets } from '../../sessions/redact/text.ts'
import { Judge } from '../judge/judge.ts'

export interface SessionClaims {
  claims: Claim[]
  /** The id that its own lines give it. */
  session?: string
  hasConversation: boolean
  tally: Tally
}

function redactedClaim(claim: Claim, secrets: readonly string[]): Claim {
  const clean = (text: string): string => withoutSecrets(text, secrets)
  const { reason, run, edit } = claim.evidence
  const evidence = {
    reason: clean(reason),
    run: run && { ...run, command: clean(run.command), output: clean(run.output) },
    edit: edit && { ...edit, path: clean(edit.path) },
  }
  return { ...claim, quote: clean(claim.quote), evidence }
}

/** The lines are judged as they are, and only what is quoted from them is redacted, which is far less. */
export async function readClaims(source: SessionSource, secrets: readonly string[]): Promise<SessionClaims> {
  const found: SessionClaims = { claims: [], hasConversation: false, tally: emptyTally() }
  const judge = new Judge()
  for await (const event of readSession(source, { tally: found.tally })) {
    if (event.kind === 'setting') found.session = event.session ?? found.session
    found.hasConversation ||= event.kind === 'prompt' || event.kind === 'message' || event.kind === 'call'
    found.claims.push(...judge.take(event))
  }
  return {
    ...found,
    claims: [...found.claims, ...judge.finish()].map((claim) => redactedClaim(claim, secrets)),
  }
}
