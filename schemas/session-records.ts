// The records on the sessions ref.
import * as v from 'valibot'
import { Edit } from './edit.ts'
import { Count, described, Envelope, Id } from './envelope.ts'
import { FORMAT } from './format.ts'
import { Evaluation, REVIEW_ENDINGS, TestOutcome } from './review.ts'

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

/**
 * A run of `dailies review`, as one process left it. The latest one counts, and its text is a title and the findings' titles.
 * Beside it lie `rounds.json`, `change.diff` and `trajectory.json`, all redacted.
 */
export const KeptReview = v.object({
  ...ofSession,
  kind: v.literal('review'),
  about: Id,
  ending: v.picklist(REVIEW_ENDINGS),
  mode: v.string(),
  base: described(v.string(), 'The commit that the change starts from.'),
  head: v.string(),
  backends: described(v.array(v.string()), 'Those that were called.'),
  tests: v.optional(TestOutcome.entries.status),
  evaluation: Evaluation,
  size: described(Count, 'Of its files together.'),
})
export type KeptReview = v.InferOutput<typeof KeptReview>

/** What a removal took, by id alone, so that it is not kept anew from the client's files. */
export const Omission = v.object({
  ...Envelope.entries,
  format: v.literal(FORMAT),
  kind: v.literal('omission'),
  ids: described(v.array(v.string()), "Of posts, of sessions, and of transcripts' lines."),
})
export type Omission = v.InferOutput<typeof Omission>

export const SESSION_RECORDS = [KeptSession, TranscriptPart, Label, Omission, Edit, KeptReview] as const
export type SessionRecord = KeptSession | TranscriptPart | Label | Omission | Edit | KeptReview
