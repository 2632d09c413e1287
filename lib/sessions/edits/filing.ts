import type { Edit } from '../../../schemas/edit.ts'
import type { Filing } from '../../store/index/project-index.ts'

export const ALL_EDITS = 'edits'
export const editsOfSession = (session: string): string => `edits of ${session}`
/** Edits that hold this content, on either side. */
export const editsHolding = (sha256: string): string => `edits holding ${sha256}`

/** What `ALL_EDITS` holds of each: all that a list of them shows. */
export type EditRow = Omit<
  Edit,
  'format' | 'kind' | 'id' | 'time' | 'by' | 'writer' | 'clock' | 'text' | 'about'
>

export function fileEdit(edit: Edit): Filing {
  const {
    format: _format,
    kind: _kind,
    id,
    time: _time,
    by: _by,
    writer: _writer,
    clock: _clock,
    text: _text,
    ...row
  } = edit
  const hashes = [edit.before, edit.after].flatMap((side) => side?.sha256 ?? [])
  return {
    ids: [id],
    keys: hashes.map((sha256) => [editsHolding(sha256), id, 0]),
    lists: [
      [ALL_EDITS, row satisfies EditRow],
      [editsOfSession(edit.session ?? ''), 0],
    ],
  }
}
