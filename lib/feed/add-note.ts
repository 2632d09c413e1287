// A person's notes, and what is later done to them.
import { imageMeta } from 'image-meta'
import type { Anchor } from '../../schemas/anchor.ts'
import { LIMITS } from '../../schemas/limits.ts'
import type { Amendment, Comment, Picture } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { appendRecord, signature } from '../store/append.ts'
import type { Tree } from '../store/read-object.ts'
import { writeObject } from '../store/write-object.ts'
import { whileWriting } from '../store/writers.ts'
import { atMost } from './draft.ts'
import { notesOf, type Note } from './notes.ts'
import { findItem, inThread, someWords, wordsOf } from './respond.ts'
import { subjectOf } from './subjects.ts'
import type { Thread } from './thread.ts'

/** The formats that an agent can look at. */
const READABLE = ['png', 'jpg', 'webp', 'gif']

export interface NoteDraft {
  text: string
  item?: string
  key?: string
  anchor?: Anchor
  still?: Buffer
  references?: Buffer[]
}

function describePicture(bytes: Buffer, name: string): Picture {
  atMost(LIMITS.pictureBytes, bytes.length, "Bytes in a note's picture", 'Use a smaller one.')
  try {
    const { type = '', width, height, orientation = 1 } = imageMeta(bytes)
    const size = orientation >= 5 ? { width: height, height: width } : { width, height }
    if (READABLE.includes(type)) return { entry: `${name}.${type}`, size: bytes.length, ...size }
  } catch {
    // Refused below, like any other format.
  }
  throw new UserError('bad-picture', 'A picture in a note must be a PNG, JPEG, WebP or GIF.')
}

/** Checks a note now, and gives the function that stores it, so that a review can be checked whole first. */
export function prepareNote(thread: Thread, draft: NoteDraft): (current: Thread) => Promise<Comment> {
  const { item, key, anchor, references = [] } = draft
  const text = (anchor || references.length > 0 ? wordsOf : someWords)(draft.text, 'the note')
  const isOnEdit = thread.post.edit && anchor?.type === 'lines' && anchor.side
  if (anchor && !item && !isOnEdit)
    throw new UserError('no-such-file', 'A note that points at something needs a file to point at.')
  const { items } = thread.post
  // A note on a post of one file is about that file, and follows it to its next version.
  const about = item ? findItem(thread, item) : items.length === 1 ? items[0] : undefined
  const still = draft.still && { bytes: draft.still, picture: describePicture(draft.still, 'still') }
  const others = references.map((bytes, index) => ({
    bytes,
    picture: describePicture(bytes, `reference-${index + 1}`),
  }))

  const store = async (current: Thread): Promise<Comment> => {
    const files: Tree = new Map()
    for (const { bytes, picture } of still ? [still, ...others] : others) {
      files.set(picture.entry, { oid: await writeObject('blob', bytes), isTree: false })
    }
    const pictures = {
      still: still?.picture,
      references: others.length > 0 ? others.map(({ picture }) => picture) : undefined,
    }
    const note: Comment = {
      ...signature('comment'),
      by: 'human',
      ...inThread(current),
      item,
      series: about?.series,
      key,
      anchor,
      ...pictures,
      text,
    }
    await appendRecord(current.projectId, note, subjectOf(note, current.post), files)
    return note
  }
  return (current) => whileWriting(() => store(current))
}

export function findNote(thread: Thread, id: string): Note {
  const note = notesOf(thread).get(id)
  if (!note || note.record.by === 'page')
    throw new UserError('no-such-note', `${thread.post.id} has no note ${oneLine(id)}.`)
  if (note.state === 'withdrawn') throw new UserError('no-such-note', `The note ${id} was withdrawn.`)
  return note
}

type Change = Pick<Amendment, 'by' | 'note' | 'action' | 'key' | 'resolvedBy'> & { text?: string }

export async function amendNote(
  thread: Thread,
  { by, action, key, resolvedBy, ...change }: Change,
): Promise<Amendment> {
  const note = findNote(thread, change.note)
  const { anchor, references, id } = note.record
  const text =
    action === 'edit' ? (anchor || references ? wordsOf : someWords)(change.text ?? '', 'the note') : ''
  const amendment: Amendment = {
    ...signature('amendment'),
    by,
    ...inThread(thread),
    note: id,
    action,
    resolvedBy,
    key,
    text,
  }
  await appendRecord(thread.projectId, amendment, `${action}: ${text || note.text || 'a mark'}`)
  return amendment
}
