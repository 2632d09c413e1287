import { budgetFlag, modelFlag } from './model-flags.ts'
import { json, paging, type CommandSpec } from './spec.ts'

export const VERIFY_DOLLARS = 0.5

export const FOR_VERIFYING = {
  verify: {
    group: 'Checking the work',
    operands: '[REPO or URL]',
    most: 1,
    summary: 'Check what agents said of tests, build, lint and types against their recorded runs',
    details:
      "It reads this project's kept sessions and Entire checkpoints, or those of the folder or URL that you name. Without --since, it reads them all.",
    flags: {
      since: { value: 'TIME', help: 'Claims made since then: 2h, 7d, yesterday, or "2026-10-01 18:00"' },
      until: { value: 'TIME', help: 'And before then' },
      session: { value: 'ID', help: 'One session. The start of its id is enough' },
      transcript: { value: 'FILE', help: 'One Claude Code transcript or Codex rollout, gzipped or not' },
      all: { help: 'The kept sessions of every project' },
      strict: { help: 'Exit with status 2 if a claim is contradicted' },
      model: modelFlag('Also check "I implemented X" against the diff'),
      budget: budgetFlag(VERIFY_DOLLARS),
      json,
      ...paging,
    },
    examples: ['dailies verify --since 7d', 'dailies verify --transcript session.jsonl --json --strict'],
  },
} satisfies Record<string, CommandSpec>
