// The client's own files still hold what a removal took from the store. These records keep it from coming back.
import { ID_PREFIX } from '../../../schemas/ids.ts'
import type { Omission } from '../../../schemas/session-records.ts'
import { nameFor } from '../../config/digest.ts'
import { statePath } from '../../config/paths.ts'
import { counted } from '../../config/plain-text.ts'
import { WHILE_ALIVE, withProcessLock } from '../../config/process-lock.ts'
import { appendRecord, signature } from '../../store/append.ts'
import { newestFirst, type ProjectIndex } from '../../store/index/project-index.ts'
import { SESSIONS } from '../../store/refs.ts'
import { trustedAuthors } from '../../store/trust.ts'
import { OMISSIONS, type OmissionRow } from './filing.ts'

const IDS_IN_ONE = 50_000
const POST_ID = new RegExp(`${ID_PREFIX.post}_[0-9a-z]{14}`, 'g')
/** A fork or a rewritten file repeats lines under these same ids. */
const LINE_ID = /(?<="(?:uuid|id|call_id)":")[\w-]{16,80}(?=")/g

export function postIdsIn(text: string): string[] {
  return text.match(POST_ID) ?? []
}

export function lineIdsIn(text: string): string[] {
  return text.match(LINE_ID) ?? []
}

/** With a writer, only what that one has noted. */
export function omittedIds(indexes: readonly ProjectIndex[], writer?: string): Set<string> {
  const trusted = trustedAuthors()
  return new Set(
    Array.from(newestFirst<OmissionRow>(indexes, OMISSIONS)).flatMap(({ value }) =>
      (writer ? value.writer === writer : trusted.has(value.author)) ? value.ids : [],
    ),
  )
}

export async function writeOmissions(projectId: string, all: readonly string[]): Promise<void> {
  for (let start = 0; start < all.length; start += IDS_IN_ONE) {
    const ids = all.slice(start, start + IDS_IN_ONE)
    const omission: Omission = { ...signature('omission'), by: 'human', clock: 0, ids, text: '' }
    await appendRecord(projectId, omission, `omit: ${counted(ids.length, 'id')}`, undefined, SESSIONS)
  }
}

/** A keep holds this from a session's first new part to its last. */
export function withSessionLock<T>(session: string, job: () => Promise<T>): Promise<T> {
  return withProcessLock(statePath('keeping', nameFor(session)), WHILE_ALIVE, job)
}

/** Held to check and commit a part, and to search the parts for a removal, so that none slips between the two. */
export function withPartsLock<T>(job: () => Promise<T>): Promise<T> {
  return withProcessLock(statePath('keeping', 'parts'), WHILE_ALIVE, job)
}
