import type { Flag } from '../arguments.ts'
import { all, filing, fps, json, quiet, type CommandSpec } from './spec.ts'

const contents: Record<string, Flag> = {
  title: { value: 'TEXT', short: 't', help: 'What changed, in a line' },
  summary: { value: 'TEXT', short: 's', help: 'What changed, and why. - reads standard input' },
  craft: { value: 'TEXT', help: 'What worked' },
  struggle: { value: 'TEXT', help: 'What was hard' },
  decided: { value: 'TEXT', help: 'What was decided' },
  before: { value: 'FILE…', help: 'How it was: paths, or the ids of files that were shown' },
  after: { value: 'FILE…', help: 'How it is now' },
  'no-before': { help: 'Have no before' },
  'no-after': { help: 'Have no after' },
  fps,
  issue: { value: 'KEY', help: 'The issue it belongs to' },
}
const reason: Flag = { value: 'TEXT', help: 'Why, for the page to show' }

export const FOR_THE_DEVLOG = {
  'devlog add': {
    group: 'The devlog',
    operands: '[FILE…]',
    most: Infinity,
    summary: 'Record work that has landed',
    details:
      'The entry takes the commits of the work that landed last, and its issue. Given no files, it takes the first and last versions that were shown.\nThe summary may hold the other sections under headings: "## What worked", "## What was hard" and "## Decided", or 工夫, 苦労 and 決めたこと.',
    flags: {
      ...contents,
      branch: { value: 'BRANCH', help: 'The branch whose work it is, even if it is deleted (repeatable)' },
      commits: { value: 'RANGE', help: 'auto (the default), none, a commit, or A..B' },
      note: { value: 'TEXT', short: 'n', help: 'A remark on the files' },
      ...filing,
      open: { help: 'Open it in a browser' },
      'no-open': { help: 'Do not open it (the default)' },
      json,
    },
    examples: [
      'dailies devlog add --title "A red cape" --summary "It now reads at a distance" --before old.png --after new.png',
    ],
  },
  'devlog edit': {
    group: 'The devlog',
    operands: 'ENTRY',
    most: Infinity,
    summary: 'Correct an entry',
    details:
      'What is not given stays, and an empty text clears. The page can still show the entry as first recorded.',
    flags: { ...contents, reason, json },
    examples: ['dailies devlog edit p_4f2a9c --before first.png --reason "That was the second try"'],
  },
  'devlog retract': {
    group: 'The devlog',
    operands: 'ENTRY',
    most: 1,
    summary: 'Take an entry back',
    details:
      'It leaves every list, and its commits are free for another entry. "dailies remove" deletes it for good.',
    flags: { reason, undo: { help: 'Put it back' }, json },
    examples: [
      'dailies devlog retract p_4f2a9c --reason "Reverted"',
      'dailies devlog retract p_4f2a9c --undo',
    ],
  },
  'devlog sweep': {
    group: 'Keeping the store',
    most: 0,
    summary: 'Keep the transcripts that the hooks have not',
    details:
      "It looks through Claude Code's and Codex's folders, and keeps what is new, redacted. A transcript belongs to the project of the folder that it records.",
    flags: { all, quiet, json },
    examples: ['dailies devlog sweep', 'dailies devlog sweep --all --quiet'],
  },
} satisfies Record<string, CommandSpec>
