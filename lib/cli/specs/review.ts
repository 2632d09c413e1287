import { BACKENDS } from '../../agents/call.ts'
import { either } from '../../config/word-lists.ts'
import { PHASES } from '../../review/options.ts'
import { type Flag } from '../arguments.ts'
import { json, NEWEST_RUN, noOpen, type CommandSpec } from './spec.ts'

export const REVIEW_DOLLARS = 5
export const USUAL_ROUNDS = 5
export const READING_CODE = ['scan', 'intent', 'review']
export const FIXING = ['decide', 'fix', 'test']
/** The stages at which a run can start again. */
export const STARTS = [...READING_CODE, 'merge', 'plan', ...FIXING, 'deliver']

const backend = { value: 'CLIENT', choices: BACKENDS }
const model = { value: 'MODEL' }
const byPhase = PHASES.flatMap((phase) =>
  Object.entries({ backend, model }).map(([what, takes]): [string, Flag] => [
    `${phase}-${what}`,
    { ...takes, aliases: phase === 'intent' ? [`exploration-${what}`] : [], isUnlisted: true, help: '' },
  ]),
)

const common: Record<string, Flag> = {
  yes: { short: 'y', help: 'Fix every finding, and ask nothing' },
  'test-command': { value: 'LINE', help: "What runs the tests (default: the project's usual one)" },
  commit: { help: 'Commit the fixes' },
  push: { help: 'Commit and push them' },
  worktree: { help: 'Work in a temporary worktree' },
  copy: { value: 'PATH', help: 'An ignored file or folder that the worktree needs (repeatable)' },
  backend: { ...backend, short: 'b', help: 'claude or codex (default: the one installed)' },
  model: {
    ...model,
    help: "For every phase (default: the client's own, and a cheap one for cheap phases)",
  },
  ...Object.fromEntries(byPhase),
  budget: { value: 'DOLLARS', help: `The most that it may spend (default: ${REVIEW_DOLLARS.toFixed(2)})` },
  timeout: { value: 'DURATION', help: 'For each call to an agent, and each run of the tests (default: 15m)' },
  report: { value: 'PATH', help: 'Write the report there, as Markdown' },
  trajectory: { value: 'PATH', help: 'Write the ATIF trajectory there' },
  eval: { help: 'Print cost, grounding rate, file coverage and the share of findings accepted' },
  'no-archive': { help: 'Keep nothing of the run' },
  'no-open': noOpen,
  json,
}

const PHASES_HELP = `--PHASE-backend and --PHASE-model choose for one phase: ${PHASES.join(', ')}.`

export const FOR_REVIEWS = {
  review: {
    group: 'Checking the work',
    operands: '[TARGET]',
    most: 1,
    summary: 'Have your agent review a change, and fix what you tick',
    details: `It reviews the folder TARGET against the main branch, with what is not committed. The findings arrive on the page; the ticked ones are fixed, and the tests are run. It exits with 2 if they still fail, or it declines a commit that was asked for. A failure that can be resumed gives 1.\n${PHASES_HELP}`,
    flags: {
      review: { help: 'Print a report, and stop' },
      comment: { help: "Post the findings on the branch's pull request, and stop" },
      plan: { help: 'Add a plan for the fixes' },
      shallow: { help: 'One reviewer, one pass' },
      skill: {
        value: 'SKILL',
        short: 's',
        help: "One stack's checklist, such as python, or an installed skill",
      },
      branch: { value: 'BRANCH', help: 'Review this branch (default: what is checked out)' },
      base: { value: 'REF', help: "Against this (default: the pull request's base, or the main branch)" },
      'ignore-path': { value: 'PATH', help: 'Leave out a path or a glob (repeatable)' },
      loop: { help: 'Review again after each round of fixes' },
      'max-iterations': { value: 'N', help: `The most rounds of --loop (default: ${USUAL_ROUNDS})` },
      ...common,
      resume: {
        value: 'RUN',
        implied: NEWEST_RUN,
        help: 'Continue a run where it stopped (default: the newest)',
      },
      'start-at': {
        value: 'STAGE',
        help: `Do the newest run again from ${either(STARTS)}. With no fixes to test, test runs the tests alone`,
      },
    },
    examples: [
      'dailies review',
      'dailies review --review --plan --branch cape --report review.md',
      'dailies review --yes --loop --backend codex --fix-backend claude',
      'dailies review --resume --budget 8',
    ],
  },
  'review pr': {
    group: 'Checking the work',
    operands: 'NUMBER [TARGET]',
    most: 2,
    summary: "Fix a bot's comments on a pull request, and reply to them",
    details: `It needs gh. "dailies review --resume" continues it.\n${PHASES_HELP}`,
    flags: { bot: { value: 'NAME', help: 'The bot whose comments to take' }, ...common },
    examples: ['dailies review pr 42 --bot coderabbitai --push'],
  },
} satisfies Record<string, CommandSpec>
