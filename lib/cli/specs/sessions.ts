import { json, type CommandSpec } from './spec.ts'

export const FOR_SESSIONS = {
  sessions: {
    group: 'Reading back',
    operands: '[WORD…] | export [ID]',
    most: Infinity,
    pathsAfterDashes: true,
    summary: "List and search this project's agent sessions, or export one",
    details:
      'Words are looked for in prompts, branch names and label notes; put -- before a first word "export". An export is a redacted ATIF v1.7 trajectory. The start of an id is enough.',
    flags: {
      all: { help: 'Every project, not just this one' },
      since: { value: 'TIME', help: 'Active since then: 2h, 7d, yesterday, or "2026-10-01 18:00"' },
      limit: { value: 'N', help: 'At most this many (default 20)' },
      transcript: {
        value: 'PATH',
        help: 'Export a transcript (gzipped or not), or from a folder or repository of Entire checkpoints',
      },
      to: { value: 'FILE', help: 'Write the export there, and not to stdout' },
      json,
    },
    examples: ['dailies sessions cape physics --since 7d', 'dailies sessions export 5f0c2abb --to cape.json'],
  },
  label: {
    group: 'For you',
    operands: 'SESSION [NOTE]',
    most: 2,
    summary: "Record how a session's work turned out",
    details: 'The latest label counts, and goes into exports.',
    flags: {
      accepted: { help: 'The work was taken' },
      rejected: { help: 'It was not' },
      mixed: { help: 'Some of it was' },
      json,
    },
    examples: ['dailies label 5f0c2abb --mixed "Kept the fix, dropped the refactoring"'],
  },
} satisfies Record<string, CommandSpec>
