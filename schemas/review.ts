// What a review finds, and what becomes of it.
import * as v from 'valibot'
import { Count, described } from './envelope.ts'

export const SEVERITIES = ['high', 'medium', 'low'] as const

export const Finding = v.object({
  id: described(
    v.string(),
    'A digest of its file and its code, so it is the same in a later run. Further findings in that code end in -2, -3.',
  ),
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

export const REVIEW_ENDINGS = ['finished', 'interrupted', 'failed'] as const
export type ReviewEnding = (typeof REVIEW_ENDINGS)[number]

const Ratio = v.object({
  part: Count,
  whole: Count,
  rate: described(v.nullable(v.number()), 'From 0 to 1. Null when the whole is 0.'),
})
export type Ratio = v.InferOutput<typeof Ratio>

export const Evaluation = v.object({
  dollars: v.number(),
  isEstimate: described(v.boolean(), 'A client gave no cost for part of it.'),
  tokens: v.object({ input: Count, cached: Count, output: Count }),
  findings: Count,
  fixed: Count,
  grounding: described(Ratio, 'Of the proposed findings, those whose code is where they say.'),
  coverage: described(Ratio, 'Of the changed files, those that a reviewer was given whole.'),
  accepted: described(Ratio, 'Of the findings that were decided on, those chosen for fixing.'),
})
export type Evaluation = v.InferOutput<typeof Evaluation>

/** A round, as `rounds.json` holds it. */
export const KeptRound = v.object({
  intent: v.optional(v.string()),
  alternatives: v.optional(v.array(v.string())),
  findings: v.array(Finding),
  unread: v.array(v.object({ path: v.string(), reason: v.string() })),
  plan: v.optional(v.string()),
  accepted: v.optional(v.array(v.string())),
  fixes: v.optional(v.array(FixOutcome)),
  tests: v.optional(TestOutcome),
})
export type KeptRound = v.InferOutput<typeof KeptRound>
