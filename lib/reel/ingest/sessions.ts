// The sessions that a reel may tell of, redacted.
import type { Period } from '../../config/times.ts'
import type { SessionSource } from '../../sessions/model/source.ts'
import { redacted } from '../../sessions/sources/redacted.ts'
import type { Repository } from '../../sessions/sources/remote.ts'
import type { ReelOptions } from '../material.ts'
import { isLeftOut } from '../told.ts'

export interface OpenSession {
  id: string
  /** For events that have no time of their own. */
  updated: number
  source: SessionSource
}

export function periodIn({ since, until = Infinity }: ReelOptions): Period {
  return { since, until }
}

export async function* openedSessions(
  { sessions, secrets }: Repository,
  { without }: ReelOptions,
  progress: (detail: string) => void,
): AsyncGenerator<OpenSession> {
  const wanted = sessions.filter(({ id, isTrusted }) => isTrusted && !isLeftOut(id, without))
  for (const [position, session] of wanted.entries()) {
    progress(`session ${position + 1} of ${wanted.length}`)
    yield { id: session.id, updated: session.updated, source: redacted(await session.open(), secrets) }
  }
}
