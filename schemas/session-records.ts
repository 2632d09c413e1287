// The records on the sessions ref.
import * as v from 'valibot'
import { Edit } from './edit.ts'
import { Count, described, Envelope, Id } from './envelope.ts'
import { FORMAT } from './format.ts'

const ofSession = { ...Envelope.entries, format: v.literal(FORMAT), session: v.string() }

export const Client = v.picklist(['claude-code', 'codex'])
export type Client = v.InferOutput<typeof Client>

/** The root of one agent session's transcript parts and labels. Its time is the session's start. */
export const KeptSession = v.object({
  ...ofSession,
  kind: v.literal('session'),
  client: Client,
  project: described(v.string(), "The project's name. Its id is in the ref."),
  lane: v.string(),
  branch: v.optional(v.string()),
  issue: v.optional(v.string()),
})
export type KeptSession = v.InferOutput<typeof KeptSession>

/** The lines that a transcript has gained, redacted. Its time is that of its last line, and its text is its prompts. */
export const TranscriptPart = v.object({
  ...ofSession,
  kind: v.literal('transcript'),
  about: Id,
  file: described(v.string(), '`main`, or a path such as `subagents/agent-1.jsonl`.'),
  edition: described(Count, 'Raised when the client replaced or shortened the file.'),
  start: described(Count, "Where it begins in the client's file, in bytes."),
  end: Count,
  lines: Count,
  mark: described(Count, 'A checksum that tells whether the file still begins as it did.'),
  entry: described(v.optional(v.string()), 'The lines beside it. Absent when they were removed.'),
  size: described(v.optional(Count), 'Of that entry.'),
  secretCalls: described(v.optional(v.array(v.string())), 'Tool calls whose results are withheld.'),
  lane: v.optional(v.string()),
  issue: v.optional(v.string()),
})
export type TranscriptPart = v.InferOutput<typeof TranscriptPart>

/** How the session's work turned out. The latest one counts. */
export const Label = v.object({
  ...ofSession,
  kind: v.literal('label'),
  about: Id,
  outcome: v.picklist(['accepted', 'rejected', 'mixed']),
})
export type Label = v.InferOutput<typeof Label>

/** What a removal took, by id alone, so that it is not kept anew from the client's files. */
export const Omission = v.object({
  ...Envelope.entries,
  format: v.literal(FORMAT),
  kind: v.literal('omission'),
  ids: described(v.array(v.string()), "Of posts, of sessions, and of transcripts' lines."),
})
export type Omission = v.InferOutput<typeof Omission>

export const SESSION_RECORDS = [KeptSession, TranscriptPart, Label, Omission, Edit] as const
export type SessionRecord = KeptSession | TranscriptPart | Label | Omission | Edit
