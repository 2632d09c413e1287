import type { KeptSession, Label, TranscriptPart } from '../../../schemas/session-records.ts'
import type { Filing } from '../../store/index/project-index.ts'

export function fileKept(record: KeptSession | TranscriptPart | Label): Filing {
  return { ids: [record.id] }
}
