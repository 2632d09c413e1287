import { budgetFlag, modelFlag } from './model-flags.ts'
import { all, json, paging, period, session, type CommandSpec } from './spec.ts'

export const VERIFY_DOLLARS = 0.5

export const FOR_VERIFYING = {
  verify: {
    group: 'Checking the work',
    operands: '[REPO|URL]',
    most: 1,
    summary: "Check agents' claims of passing tests and builds against their runs",
    details:
      "The claims are about tests, the build, lint and types. It reads this project's kept sessions and Entire checkpoints, or those of the folder or URL that you name. Without --since, it reads them all.",
    flags: {
      ...period(),
      session,
      transcript: { value: 'FILE', help: 'One Claude Code transcript or Codex rollout, gzipped or not' },
      all,
      strict: { help: 'Exit with status 2 if a claim is contradicted' },
      model: modelFlag('Also check "I implemented X" against the diff'),
      budget: budgetFlag(VERIFY_DOLLARS),
      json,
      ...paging,
    },
    examples: ['dailies verify --since 7d', 'dailies verify --transcript session.jsonl --json --strict'],
  },
} satisfies Record<string, CommandSpec>
