import { idsOfKind } from '../../schemas/ids.ts'
import { counted } from '../config/plain-text.ts'

const NOUNS = {
  session: 'kept session',
  transcript: 'transcript part',
  review: 'review record',
  edit: 'edit',
} as const

/** Such as "2 kept sessions" and "31 edits". */
export function sessionCounts(ids: readonly string[]): string[] {
  return (['session', 'transcript', 'review', 'edit'] as const).flatMap((kind) => {
    const { length } = idsOfKind(ids, kind)
    return length > 0 ? [counted(length, NOUNS[kind])] : []
  })
}
