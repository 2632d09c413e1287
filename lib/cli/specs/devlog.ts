import { json, type CommandSpec } from './spec.ts'

export const FOR_THE_DEVLOG = {
  'devlog sweep': {
    group: 'Keeping the store',
    most: 0,
    summary: 'Keep the transcripts that the hooks have not',
    details:
      "It looks through Claude Code's and Codex's folders, and keeps what is new, redacted. A transcript belongs to the project of the folder that it records.",
    flags: {
      all: { help: 'Every project, not just this one' },
      quiet: { short: 'q', help: 'Print only errors' },
      json,
    },
    examples: ['dailies devlog sweep', 'dailies devlog sweep --all --quiet'],
  },
} satisfies Record<string, CommandSpec>
