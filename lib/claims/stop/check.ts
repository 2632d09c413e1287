// What Stop does about the claims in a closing message.
import { existsSync } from 'node:fs'
import type { Claim } from '../../../schemas/claims.ts'
import { nameFor } from '../../config/digest.ts'
import { readJson, replaceFile } from '../../config/private-files.ts'
import { sessionPath } from '../../handoff/sessions.ts'
import type { Place } from '../../project/place.ts'
import { findStatements } from '../statements/find.ts'
import { strictnessIn } from './strictness.ts'
import { forTheAgent, forThePerson } from './wording.ts'

const REMEMBERED = 50

export interface Closing {
  session: string
  place: Place
  message: string
  transcript: string
  /** The client's id for this turn, if it gives one. */
  turn?: string
  /** A Stop hook, or a wake, has kept this turn going. */
  isContinued: boolean
}

export interface Objections {
  toAgent?: string
  toPerson?: string
}

interface SentBack {
  turn?: string
  findings: string[]
}

/** The same while no new run or edit bears on the claim. A line's number is not: it counts from where reading began. */
function findingOf({ kind, verdict, evidence: { run, edit } }: Claim): string {
  return nameFor([kind, verdict, run?.time, run?.command, verdict === 'stale' && edit?.time].join('\n'))
}

export async function checkClosing(closing: Closing): Promise<Objections> {
  const { session, message, transcript, turn } = closing
  if (findStatements(message).length === 0 || !existsSync(transcript)) return {}
  const strictness = strictnessIn(closing.place)
  if (!strictness) return {}
  const { closingClaims } = await import('./closing-claims.ts')
  const { claims, isWhole } = await closingClaims(session, transcript, message)
  const doubtful = claims.filter(({ verdict, evidence }) =>
    verdict === 'unverifiable'
      ? strictness === 'strict' && (isWhole || evidence.run)
      : verdict !== 'verified',
  )
  if (doubtful.length === 0) return {}

  const path = sessionPath(session, 'sent-back.json')
  const before = readJson<SentBack>(path)
  const hasBeenSentBack = closing.isContinued && before !== undefined && before.turn === turn
  const goesBack = (claim: Claim): boolean =>
    (claim.verdict === 'contradicted' || strictness === 'strict') &&
    !before?.findings.includes(findingOf(claim))
  const back = hasBeenSentBack ? [] : doubtful.filter(goesBack)
  if (back.length === 0) return { toPerson: forThePerson(doubtful) }
  const findings = [...(before?.findings ?? []), ...back.map(findingOf)].slice(-REMEMBERED)
  replaceFile(path, JSON.stringify({ turn, findings } satisfies SentBack))
  const rest = doubtful.filter((claim) => !back.includes(claim))
  return { toAgent: forTheAgent(back), toPerson: rest.length > 0 ? forThePerson(rest) : undefined }
}
