import * as v from 'valibot'
import { Anchor } from './anchor.ts'
import { LIMITS } from './limits.ts'
import { Count, Id, ProjectId } from './envelope.ts'
import { NoteAction } from './records.ts'

const onPost = { projectId: ProjectId, post: Id }
const inQueue = { scope: v.string(), upTo: Id }
const key = v.pipe(v.string(), v.regex(/^[\w-]{8,64}$/))

/** A PNG, JPEG, WebP or GIF, in base 64. */
const Picture = v.string()

/** It needs words, a place or a reference picture. An anchor needs an item, unless it is on an edit. */
export const NewNote = v.object({
  key,
  ...onPost,
  item: v.optional(Id),
  text: v.string(),
  anchor: v.optional(Anchor),
  /** What the person saw, with their marks, cropped with some context. */
  still: v.optional(Picture),
  references: v.optional(v.pipe(v.array(Picture), v.maxLength(LIMITS.referencesPerNote))),
})
export type NewNote = v.InferOutput<typeof NewNote>

/** What a tab sends over the WebSocket. */
export const PageMessage = v.variant('type', [
  v.object({ type: v.literal('comment'), ...NewNote.entries }),
  /**
   * Notes that wake their agent once. If one is refused, none is stored, and `refused` has the review's key.
   * Otherwise `stored` comes for each note's key, and last for the review's.
   */
  v.object({
    type: v.literal('review'),
    key,
    notes: v.pipe(v.array(NewNote), v.minLength(1), v.maxLength(LIMITS.notesPerReview)),
  }),
  /** `post` is the one that holds the note. Only an edit has text. */
  v.object({ type: v.literal('amend'), key, ...onPost, note: Id, action: NoteAction, text: v.string() }),
  v.object({
    type: v.literal('answer'),
    key,
    ...onPost,
    question: v.string(),
    choices: v.array(v.string()),
    text: v.string(),
  }),
  /** The file itself is at fault, for this reason in English. A live session is told, once. Has no reply. */
  v.object({ type: v.literal('failure'), ...onPost, item: Id, reason: v.string() }),
  /** This browser cannot play that video or sound. */
  v.object({ type: v.literal('convert'), ...onPost, item: Id }),
  v.object({ type: v.literal('path'), key, ...onPost, item: Id }),
  /** Purges the post and its thread, for good. `done` comes once its tombstone is committed. */
  v.object({ type: v.literal('remove'), key, ...onPost }),
  /** From now on, that author's notes reach agents here. `done` follows. */
  v.object({ type: v.literal('trust'), key, author: v.pipe(v.string(), v.maxLength(LIMITS.lineLength)) }),
  /** Marks the row that holds `edit`, or else every row, as far as the edit `upTo`. */
  v.object({
    type: v.literal('seen'),
    key,
    ...inQueue,
    filter: v.object({
      byFile: v.optional(v.boolean()),
      withCleared: v.optional(v.boolean()),
      since: v.optional(Id),
      until: v.optional(Id),
    }),
    edit: v.optional(Id),
    seen: v.boolean(),
  }),
  /** Takes the scope's edits out of the queue, as far as the edit `upTo`. */
  v.object({ type: v.literal('clear'), key, ...inQueue }),
  /** Opens the edit's file on the watcher's machine. */
  v.object({ type: v.literal('editor'), key, projectId: ProjectId, edit: Id, line: Count }),
  /** Syncs now. Has no reply but the `sync` messages. */
  v.object({ type: v.literal('sync') }),
  /** What `dailies context` reports in that post's project. Without a post, it clears the selection. */
  v.object({ type: v.literal('select'), ...onPost, post: v.optional(Id), item: v.optional(Id) }),
])
export type PageMessage = v.InferOutput<typeof PageMessage>
