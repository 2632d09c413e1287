// The records on the sessions ref.
import * as v from 'valibot'
import { Edit } from './edit.ts'
import { Envelope, Id } from './envelope.ts'
import { FORMAT } from './format.ts'

const ofSession = { ...Envelope.entries, format: v.literal(FORMAT), session: v.string() }

/** The root of one agent session's transcript parts and labels. */
export const KeptSession = v.object({ ...ofSession, kind: v.literal('session') })
export type KeptSession = v.InferOutput<typeof KeptSession>

/** The lines that a transcript has gained, redacted. */
export const TranscriptPart = v.object({ ...ofSession, kind: v.literal('transcript'), about: Id })
export type TranscriptPart = v.InferOutput<typeof TranscriptPart>

/** How the session's work turned out. The latest one counts. */
export const Label = v.object({
  ...ofSession,
  kind: v.literal('label'),
  about: Id,
  outcome: v.picklist(['accepted', 'rejected', 'mixed']),
})
export type Label = v.InferOutput<typeof Label>

export const SESSION_RECORDS = [KeptSession, TranscriptPart, Label, Edit] as const
export type SessionRecord = KeptSession | TranscriptPart | Label | Edit
