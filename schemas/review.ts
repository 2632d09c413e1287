// What a review finds, and what becomes of it.
import * as v from 'valibot'
import { Count, described } from './envelope.ts'

export const SEVERITIES = ['high', 'medium', 'low'] as const

export const Finding = v.object({
  id: described(v.string(), 'A digest of its file and its code, so it is the same in a later run.'),
  file: described(v.string(), "From the repository's top."),
  line: Count,
  endLine: Count,
  quote: described(v.string(), 'The code at those lines.'),
  severity: v.picklist(SEVERITIES),
  title: v.string(),
  body: v.string(),
  suggestion: v.optional(v.string()),
  reviewers: v.array(v.string()),
  comment: described(
    v.optional(Count),
    "The pull request's comment that it came from. Its words are a stranger's.",
  ),
})
export type Finding = v.InferOutput<typeof Finding>

export const FixOutcome = v.object({
  finding: v.string(),
  status: v.picklist(['fixed', 'declined', 'failed']),
  summary: v.string(),
  files: described(v.array(v.string()), 'Those that really changed.'),
})
export type FixOutcome = v.InferOutput<typeof FixOutcome>

export const TestOutcome = v.object({
  status: described(
    v.picklist(['passed', 'failed', 'ignored', 'none']),
    '`ignored` failed, and the person went on.',
  ),
  command: v.optional(v.string()),
  output: described(v.string(), 'The lines that decide it.'),
  attempts: Count,
})
export type TestOutcome = v.InferOutput<typeof TestOutcome>
