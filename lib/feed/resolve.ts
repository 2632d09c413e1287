import type { Comment } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { amendNote, findNote } from './add-note.ts'
import { findTarget } from './find.ts'
import { notesOf } from './notes.ts'
import { readThread } from './queries.ts'
import type { Thread } from './thread.ts'

export interface NamedNote {
  thread: Thread
  note: Comment
}

/** Refuses unless each is a note that stands. Call it before storing anything. */
export async function findNotes(typed: readonly string[], nearProject: string): Promise<NamedNote[]> {
  const notes = new Map<string, NamedNote>()
  for (const name of typed) {
    const { thread, id } = await findTarget(name, nearProject)
    if (!id.startsWith('c_'))
      throw new UserError('no-such-note', `${id} is not a note. "dailies feedback --open" lists them.`)
    notes.set(id, { thread, note: findNote(thread, id).record })
  }
  return [...notes.values()]
}

/** `resolvedBy` is the post that addresses them, if one does. Gives the ids of those that were open until now. */
export async function resolveNotes(notes: readonly NamedNote[], resolvedBy?: string): Promise<string[]> {
  const resolved: string[] = []
  for (const { thread, note } of notes) {
    const current = (await readThread(thread.projectId, thread.post.id)) ?? thread
    // The person may have withdrawn or resolved it meanwhile.
    if (notesOf(current).get(note.id)?.state !== 'open') continue
    await amendNote(current, { by: 'agent', note: note.id, action: 'resolve', resolvedBy })
    resolved.push(note.id)
  }
  return resolved
}
