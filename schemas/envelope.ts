import * as v from 'valibot'
import { ID_PATTERN, PROJECT_ID_PATTERN } from './ids.ts'

export const Id = v.pipe(v.string(), v.regex(ID_PATTERN))
export const ProjectId = v.pipe(v.string(), v.regex(PROJECT_ID_PATTERN))
export const Sha256 = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/))
export const Digest = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/))
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0))

export function described<Schema extends v.GenericSchema>(schema: Schema, text: string): Schema {
  return v.pipe(schema, v.description(text)) as unknown as Schema
}

/** What every record has, whatever its kind. Sync and removal need nothing else. */
export const Envelope = v.object({
  format: described(Count, 'The version of the record format.'),
  id: Id,
  kind: v.string(),
  time: v.pipe(v.string(), v.isoTimestamp()),
  author: described(v.string(), 'The account that wrote it. Not authenticated.'),
  by: described(v.picklist(['human', 'agent', 'page']), '`page` for a note that a file could not be shown.'),
  machine: v.string(),
  writer: described(v.string(), 'The writer whose ref it was first committed to.'),
  session: described(v.optional(v.string()), 'The agent session whose thread it belongs to.'),
  about: described(v.optional(Id), 'The record whose thread it belongs to.'),
  clock: described(Count, 'Above every clock in its thread when it was written.'),
  text: described(v.string(), 'The Markdown body, below the front matter.'),
})
export type Envelope = v.InferOutput<typeof Envelope>
