import { BACKENDS } from '../../agents/call.ts'
import { json, limit, period, type CommandSpec } from './spec.ts'

export const FOR_REVIEW_RUNS = {
  'review runs': {
    group: 'Checking the work',
    operands: '[RUN]',
    most: 1,
    summary: 'List the reviews of every project, or show one',
    details:
      'With RUN, or the start of it, it prints that run\'s findings and diff. "dailies sessions export RUN" gives its trajectory, and "dailies label RUN" changes its outcome.',
    flags: {
      project: { value: 'PROJECT', help: 'Only this project' },
      ...period(),
      backend: { value: 'CLIENT', short: 'b', choices: BACKENDS, help: 'Those that called claude, or codex' },
      outcome: {
        value: 'OUTCOME',
        choices: ['accepted', 'rejected', 'mixed', 'none'],
        help: 'accepted, rejected, mixed, or none',
      },
      'min-cost': { value: 'DOLLARS', help: 'Those that cost at least this' },
      'max-cost': { value: 'DOLLARS', help: 'Or at most this' },
      'min-grounding': { value: 'RATE', help: 'A grounding rate of at least this, as 0.8 or 80%' },
      'max-grounding': { value: 'RATE', help: 'Or at most this' },
      limit: limit(20),
      json,
    },
    examples: [
      'dailies review runs --backend codex --max-grounding 80% --since 30d',
      'dailies review runs 5f0c2abb',
    ],
  },
} satisfies Record<string, CommandSpec>
