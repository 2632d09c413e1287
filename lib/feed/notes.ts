// What has become of each note in a thread.
import type { Amendment, Comment } from '../../schemas/records.ts'
import type { NoteState } from '../../schemas/views.ts'
import type { Thread } from './thread.ts'

export interface Note {
  record: Comment
  /** Its words now. */
  text: string
  state: NoteState
  /** In order. */
  amendments: Amendment[]
}

const STATE_AFTER = { withdraw: 'withdrawn', resolve: 'resolved', reopen: 'open' } as const

function firstState({ by, text, anchor, references, verdict }: Comment): NoteState {
  return by === 'page' || verdict || (text === 'OK' && !anchor && !references) ? 'remark' : 'open'
}

const folded = new WeakMap<Thread, Map<string, Note>>()

/** By id, oldest first. A withdrawal is final. */
export function notesOf(thread: Thread): Map<string, Note> {
  const notes = folded.get(thread) ?? fold(thread)
  folded.set(thread, notes)
  return notes
}

function fold({ responses }: Thread): Map<string, Note> {
  const notes = new Map<string, Note>()
  for (const record of responses) {
    if (record.kind === 'comment')
      notes.set(record.id, { record, text: record.text, state: firstState(record), amendments: [] })
    const note = record.kind === 'amendment' ? notes.get(record.note) : undefined
    if (record.kind !== 'amendment' || !note || note.state === 'withdrawn') continue
    note.amendments.push(record)
    if (record.action !== 'edit') note.state = STATE_AFTER[record.action]
    else {
      note.text = record.text
      if (note.state === 'remark') note.state = firstState({ ...note.record, text: record.text })
    }
  }
  return notes
}
