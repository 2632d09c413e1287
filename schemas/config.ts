import * as v from 'valibot'
import { described } from './envelope.ts'

const Program = v.pipe(v.array(v.string()), v.minLength(1))

export const VOICES = ['auto', 'none', 'say', 'flite', 'espeak-ng'] as const

export const ProjectSettings = v.strictObject({
  keepTranscripts: described(
    v.optional(v.boolean()),
    'Keep redacted transcripts in the store. Default: true.',
  ),
  recordChanges: described(v.optional(v.boolean()), "Record the agent's changes to files. Default: true."),
  mainBranch: described(
    v.optional(v.pipe(v.string(), v.nonEmpty())),
    "The branch on which work lands. Default: origin's default, or else main, master or trunk.",
  ),
  checkClaims: described(
    v.optional(v.union([v.boolean(), v.literal('strict')])),
    'Send the agent back when a run contradicts its closing message. `strict`: unless a run verifies it. Default: true.',
  ),
  testCommand: described(
    v.optional(v.pipe(v.string(), v.nonEmpty())),
    "The shell line with which a review runs the tests. Default: the project's usual one.",
  ),
  suggestDevlog: described(
    v.optional(v.boolean()),
    'Tell the agent once when its work has landed without a devlog entry. Default: true.',
  ),
  voice: described(
    v.optional(v.union([v.picklist(VOICES), Program])),
    "Speaks a reel's lines: a voice's name, or a program and its arguments. Default: auto.",
  ),
  editor: described(
    v.optional(Program),
    'A program and its arguments, in which {file} and {line} are filled in.',
  ),
  issueCommand: described(
    v.optional(v.union([v.pipe(v.string(), v.regex(/\S/)), Program, v.literal(false)])),
    'Prints the issue {key} as JSON: a line for sh, or a program and its arguments. false is for none.',
  ),
})
export type ProjectSettings = v.InferOutput<typeof ProjectSettings>

/** `~/.config/dailies/config.json`. */
export const Config = v.strictObject({
  $schema: v.optional(v.string()),
  ...ProjectSettings.entries,
  projects: described(v.optional(v.record(v.string(), ProjectSettings)), "By a project's name or id."),
})
export type Config = v.InferOutput<typeof Config>
