import * as v from 'valibot'
import { Count, described, Envelope, Sha256 } from './envelope.ts'
import { FORMAT } from './format.ts'

/** A file as it was, or as it became. */
export const EditSide = v.object({
  entry: described(
    v.optional(v.string()),
    'Its name beside the record. Absent when its content is not kept.',
  ),
  sha256: described(v.optional(Sha256), 'Of what is kept, which is redacted.'),
  size: v.optional(Count),
  width: v.optional(Count),
  height: v.optional(Count),
})
export type EditSide = v.InferOutput<typeof EditSide>

/** One change to one file. `session` is the one that made it, or else the one that noticed it. */
export const Edit = v.object({
  ...Envelope.entries,
  format: v.literal(FORMAT),
  kind: v.literal('edit'),
  project: described(v.string(), "The project's name. Its id is in the ref."),
  lane: v.string(),
  issue: v.optional(v.string()),
  path: described(
    v.string(),
    'Within the worktree. For a file outside it, absolute, with ~ for the home folder.',
  ),
  via: described(
    v.picklist(['tool', 'outside']),
    '`outside` when no edit tool made it, and a snapshot found it.',
  ),
  tool: described(v.optional(v.string()), 'The edit tool, or the tool after which it was found.'),
  subagent: described(v.optional(v.string()), 'The type of the subagent that made it.'),
  unattributed: described(v.optional(v.boolean()), 'Another session, or the person, may have made it.'),
  form: described(
    v.picklist(['text', 'image', 'binary', 'large', 'secret']),
    'Only text and pictures are kept. A secret file is known by its name.',
  ),
  mime: described(v.optional(v.string()), 'Of a picture.'),
  before: described(v.optional(EditSide), 'Absent when the file is new.'),
  after: described(v.optional(EditSide), 'Absent when the file was deleted.'),
  added: described(v.optional(Count), 'Lines. Absent unless both sides are known as text.'),
  removed: v.optional(Count),
  line: described(v.optional(Count), 'The first line that changed, from 1.'),
})
export type Edit = v.InferOutput<typeof Edit>
