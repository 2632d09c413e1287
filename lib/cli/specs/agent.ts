import type { Flag } from '../arguments.ts'
import { filing, fps, json, noOpen, type CommandSpec } from './spec.ts'

const NOTE_ID = /^(?:c_[0-9a-z]{4,14}|[0-9a-f]{6})$/

const timeout: Flag = { value: 'DURATION', help: 'Give up after 30s, 10m, 2h… (default: 110m), and exit 0' }

const postFlags: Record<string, Flag> = {
  title: { value: 'TEXT', short: 't', help: 'What it is, in a line' },
  note: { value: 'TEXT', short: 'n', help: 'What to look at, or what changed' },
  fps,
  resolves: { value: 'NOTE…', takesMore: NOTE_ID, help: 'Notes that this addresses' },
  revises: {
    value: 'ITEM',
    help: 'The file that this is a new version of, if its path differs (once for each file)',
  },
  from: { value: 'ITEM', help: 'A file that this was made from (repeatable)' },
  issue: { value: 'KEY', help: 'The issue it belongs to (default: from the branch name)' },
  ...filing,
  'no-open': noOpen,
  json,
}

const SHEET_HELP = `A sheet is JSON, YAML, or Markdown with the same fields as front matter. Paths are relative to it:

  title: Cape review
  questions:
    - text: Which colour?
      why: Red matches the banner.      # optional, as are id, multi and files
      options:
        - { label: Red, files: [red.png], body: Warmer }
        - Neither`

export const FOR_THE_AGENT = {
  show: {
    group: 'For the agent',
    operands: 'FILE…',
    most: Infinity,
    summary: 'Put files in front of the person',
    details:
      'A folder shows its files, or runs as a site if it has an index.html. A page or a model brings the files it refers to.',
    flags: postFlags,
    examples: [
      'dailies show a.png b.png --title "Lighting: A / B" --note "B lowers the fill light"',
      'dailies show a.png --resolves c_mye2s0rkdcafd3',
    ],
  },
  ask: {
    group: 'For the agent',
    operands: 'QUESTION [FILE…]',
    most: Infinity,
    summary: 'Ask the person to pick between things they can see',
    details: `Each file, --option and --pattern is one option, lettered in the order given.\n\n${SHEET_HELP}`,
    flags: {
      option: { value: 'TEXT', short: 'o', help: 'An option in words (repeatable)' },
      pattern: { value: 'LABEL', short: 'p', help: 'An option made of the files that follow (repeatable)' },
      about: { value: 'FILE', short: 'a', help: 'A file shown above the options (repeatable)' },
      why: { value: 'TEXT', help: 'Your reasons or your recommendation' },
      multi: { help: 'Let them pick several' },
      file: { value: 'SHEET', short: 'f', help: 'Ask the questions of a review sheet' },
      wait: { help: 'Then wait for the answers' },
      timeout,
      ...postFlags,
    },
    examples: [
      'dailies ask "Which do we keep?" a.png b.png --option "Neither" --why "B matches the back view"',
      'dailies ask "Which palette?" --pattern Cool c1.png c2.png --pattern Warm w1.png w2.png',
      'dailies ask "Ship this cut?" --about cut.mp4 --option Yes --option "Not yet" --wait',
    ],
  },
  wait: {
    group: 'For the agent',
    operands: 'POST',
    most: 1,
    summary: "Wait for a post's answers, and print them",
    details: 'Ends when no question is open, or when the person adds a note. Run it in the background.',
    flags: { timeout, json },
    examples: ['dailies wait p_mye0vm5q8dbf14 --timeout 30m'],
  },
  watch: {
    group: 'For the agent',
    most: 0,
    summary: "Wait for any feedback on this session's posts",
    details: 'For agents without hooks: Claude Code is woken without it.',
    flags: { session: { value: 'SESSION', help: 'The session (default: this one)' }, timeout, json },
    examples: ['dailies watch --timeout 1h'],
  },
  reply: {
    group: 'For the agent',
    operands: 'POST|NOTE TEXT',
    most: Infinity,
    summary: "Answer the person's notes on the page",
    details: 'A TEXT of - is read from standard input.',
    flags: { resolve: { help: 'Mark that note as addressed' }, json },
    examples: ['dailies reply p_mye0vm5q8dbf14 "Lowered the fill light; rendering again"'],
  },
} satisfies Record<string, CommandSpec>
