// A transcript and the recording hook each note an edit, and share no id. Its file and its time tell which it is.
import type { EditEvidence } from '../../../schemas/claims.ts'
import { timeOf } from '../../../schemas/ids.ts'
import type { Finding } from '../../../schemas/site-claims.ts'
import { openSessions } from '../../sessions/filing.ts'
import type { Origin } from '../edits/catalog.ts'
import { recallEdits } from '../edits/stored-edits.ts'

const NEAR_MS = 30_000
const MAX_CANDIDATES = 20

/** `origins` are those of the session that made it. */
export async function recordedEdit(
  { path, time = '' }: EditEvidence,
  origins: readonly Origin[],
): Promise<Finding['recordedEdit']> {
  const at = Date.parse(time)
  const distance = ({ id }: { id: string }): number => Math.abs(timeOf(id) - at)
  const near = origins
    .flatMap(({ entries }) => entries.filter((entry) => distance(entry) < NEAR_MS))
    .toSorted((a, b) => distance(a) - distance(b))
  for (const { id, origin } of near.slice(0, MAX_CANDIDATES)) {
    const [stored] = recallEdits(await openSessions(origin.projectId), [id])
    if (stored && `/${path}`.endsWith(`/${stored.edit.path}`))
      return { id, scope: origin.scopes.at(-1) ?? '', path: stored.edit.path }
  }
  return undefined
}
