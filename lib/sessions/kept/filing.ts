import type {
  KeptReview,
  KeptSession,
  Label,
  Omission,
  TranscriptPart,
} from '../../../schemas/session-records.ts'
import { counted, oneLine } from '../../config/plain-text.ts'
import type { Filing } from '../../store/index/project-index.ts'

/** Has a row for each root and each part, whose value is the session's id. */
export const ACTIVITY = 'session activity'
export const ALL_SESSIONS = 'sessions'
export const PART_SIZES = 'part sizes'
export const REVIEWS = 'reviews'
export const OMISSIONS = 'omissions'
/** Each root's value has its author and its project's name. */
export const rootsOf = (session: string): string => `roots of ${session}`
export const rangesOf = (session: string): string => `ranges of ${session}`

export const MAIN_FILE = 'main'

/** All that the next keep needs to know of a part. */
export type Range = Pick<TranscriptPart, 'file' | 'edition' | 'end' | 'mark' | 'secretCalls' | 'author'>
/** Enough to filter by. */
export type ReviewRow = Pick<KeptReview, 'session' | 'backends'> & {
  dollars: number
  grounding: number | null
}
export type OmissionRow = Pick<Omission, 'ids' | 'author' | 'writer'>

export function subjectOfPart({ session, lines, entry }: TranscriptPart): string {
  return `transcript: ${counted(lines, 'line')} of ${oneLine(session, 60)}${entry ? '' : ', omitted'}`
}

function fileRoot({ id, session, author, project }: KeptSession): Filing {
  return {
    keys: [[rootsOf(session), id, { author, project }]],
    lists: [
      [ACTIVITY, session],
      [ALL_SESSIONS, session],
    ],
  }
}

function filePart({
  id,
  session,
  file,
  edition,
  end,
  mark,
  secretCalls,
  author,
  size,
}: TranscriptPart): Filing {
  return {
    keys: [[rangesOf(session), id, { file, edition, end, mark, secretCalls, author } satisfies Range]],
    lists: [
      [ACTIVITY, session],
      [PART_SIZES, size ?? 0],
    ],
  }
}

function fileReview({ id, session, backends, size, evaluation: { dollars, grounding } }: KeptReview): Filing {
  return {
    ids: [id],
    lists: [
      [ACTIVITY, session],
      [PART_SIZES, size],
      [REVIEWS, { session, backends, dollars, grounding: grounding.rate } satisfies ReviewRow],
    ],
  }
}

export function fileKept(record: KeptSession | TranscriptPart | Label | Omission | KeptReview): Filing {
  if (record.kind === 'review') return fileReview(record)
  if (record.kind === 'omission') {
    const { id, ids, author, writer } = record
    return { lists: [[OMISSIONS, { ids, author, writer } satisfies OmissionRow, id]] }
  }
  if (record.kind === 'label') return { ids: [record.id] }
  return { ids: [record.id], ...(record.kind === 'session' ? fileRoot(record) : filePart(record)) }
}
