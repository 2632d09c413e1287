import type { KeptSession, Label, TranscriptPart } from '../../../schemas/session-records.ts'
import type { Filing } from '../../store/index/project-index.ts'

/** Has a row for each root and each part, whose value is the session's id. */
export const ACTIVITY = 'session activity'
export const ALL_SESSIONS = 'sessions'
export const rootsOf = (session: string): string => `roots of ${session}`
export const rangesOf = (session: string): string => `ranges of ${session}`

export const MAIN_FILE = 'main'

/** All that the next keep needs to know of a part. */
export type Range = Pick<
  TranscriptPart,
  'file' | 'edition' | 'start' | 'end' | 'mark' | 'secretCalls' | 'writer'
>

export function fileKept(record: KeptSession | TranscriptPart | Label): Filing {
  const { id, session } = record
  if (record.kind === 'label') return { ids: [id] }
  if (record.kind === 'session') {
    return {
      ids: [id],
      keys: [[rootsOf(session), id, 0]],
      lists: [
        [ACTIVITY, session],
        [ALL_SESSIONS, session],
      ],
    }
  }
  const { file, edition, start, end, mark, secretCalls, writer } = record
  return {
    ids: [id],
    keys: [[rangesOf(session), id, { file, edition, start, end, mark, secretCalls, writer } satisfies Range]],
    lists: [[ACTIVITY, session]],
  }
}
