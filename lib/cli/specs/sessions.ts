import { all, json, limit, period, project, to, type CommandSpec } from './spec.ts'

export const FOR_SESSIONS = {
  sessions: {
    group: 'Reading back',
    operands: '[WORD…] | export [SESSION]',
    most: Infinity,
    pathsAfterDashes: true,
    summary: "List and search this project's agent sessions, or export one",
    details:
      'Words are looked for in prompts, branch names and label notes; put -- before a first word "export". An export is a redacted ATIF v1.7 trajectory.',
    flags: {
      ...period(),
      limit: limit(20),
      project,
      all,
      transcript: {
        value: 'PATH',
        help: 'Export a transcript (gzipped or not), or from a folder or repository of Entire checkpoints',
      },
      to: to('Write the export there, and not to standard output'),
      json,
    },
    examples: ['dailies sessions cape physics --since 7d', 'dailies sessions export 5f0c2abb --to cape.json'],
  },
  label: {
    group: 'For you',
    operands: 'SESSION [TEXT]',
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
