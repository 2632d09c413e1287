import type { Claim } from '../../../schemas/claims.ts'
import { nameFor } from '../../config/digest.ts'
import { oneLine } from '../../config/plain-text.ts'
import { MAIN_FILE } from '../../sessions/kept/filing.ts'
import type { StoredSession } from '../../sessions/kept/sessions.ts'
import type { Row } from './cache.ts'
import { statementsOf, tally } from './statements.ts'
import { holdsLine, placedParts } from './unread.ts'

/** Undefined for a session without claims. */
export function rowOf(stored: StoredSession, claims: readonly Claim[]): Row | undefined {
  const { projectId, root, firstPrompt = '' } = stored
  const key = nameFor(root.session)
  const statements = statementsOf(key, claims)
  if (statements.length === 0) return undefined
  const holders = placedParts(stored, MAIN_FILE)
    .filter((placed) => statements.some(({ line }) => holdsLine(placed, line)))
    .map(({ part }) => part)
  const places = new Map<string, Row['places'][number]>()
  for (const holder of holders.length > 0 ? holders : [root]) {
    const { lane = stored.lane, issue } = holder.lane ? holder : stored
    places.delete(issue ?? lane)
    places.set(issue ?? lane, { lane, issue })
  }
  const latest = holders.at(-1) ?? root
  const saidAt = Date.parse(statements[0]?.time ?? '')
  return {
    key,
    projectId,
    project: root.project,
    session: root.session,
    title: oneLine(firstPrompt, 140),
    places: [...places.values()],
    first: root.id,
    latest: latest.id,
    // A transcript's word on the time is not checked, but its part's is.
    time: saidAt <= Date.parse(latest.time) ? new Date(saidAt).toISOString() : latest.time,
    revision: nameFor(JSON.stringify(statements)),
    ...tally(statements),
  }
}
