import { json, type CommandSpec } from './spec.ts'

export const FOR_THE_DEVLOG = {
  devlog: {
    group: 'Keeping the store',
    operands: 'sweep',
    most: 1,
    summary: 'Keep the transcripts that the hooks have not',
    details:
      "sweep looks through Claude Code's and Codex's folders, and keeps what is new, redacted. A transcript belongs to the project of the folder that it records.",
    flags: {
      all: { help: 'Every project, not just this one' },
      quiet: { short: 'q', help: 'Print only errors' },
      json,
    },
    examples: ['dailies devlog sweep', 'dailies devlog sweep --all --quiet'],
  },
} satisfies Record<string, CommandSpec>
