// Every command's flags and help. `--help` and docs/commands.md are made from this.
import { oneLine } from '../config/plain-text.ts'
import { parseArguments, type Arguments, type Flag } from './arguments.ts'

export const GROUPS = ['For the agent', 'For you', 'Reading back', 'Setting up'] as const

export interface CommandSpec {
  /** Absent for a command that only Dailies itself runs. */
  group?: (typeof GROUPS)[number]
  operands?: string
  /** How many positional arguments it takes at most. */
  most: number
  summary: string
  details?: string
  flags?: Record<string, Flag>
  examples: string[]
}

const NOTE_ID = /^(?:c_[0-9a-z]{4,14}|[0-9a-f]{6})$/

const json: Flag = { help: 'Print one JSON document' }
const timeout: Flag = { value: 'TIME', help: 'Give up after 30s, 10m, 2h… (default 110m), and exit 0' }
const all: Flag = { help: 'Every project and worktree, not just this one' }

const postFlags: Record<string, Flag> = {
  title: { value: 'TEXT', short: 't', help: 'What it is, in a line' },
  note: { value: 'TEXT', short: 'n', help: 'What to look at, or what changed' },
  tag: { value: 'TAG', help: 'A tag (repeatable)' },
  fps: { value: 'RATE', help: 'Play numbered pictures as a clip' },
  resolves: { value: 'NOTE…', takesMore: NOTE_ID, help: 'Notes that this addresses' },
  revises: {
    value: 'ITEM',
    help: 'The file that this is a new version of, if its path differs (once for each file)',
  },
  from: { value: 'ITEM', help: 'A file that this was made from (repeatable)' },
  issue: { value: 'KEY', help: 'The issue it belongs to (default: from the branch name)' },
  lane: { value: 'NAME', help: 'File it under this branch or worktree' },
  project: { value: 'NAME', help: 'File it under this project' },
  'no-open': { help: 'Never open a browser' },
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

const specs = {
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
    summary: 'Ask them to pick between things they can see',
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
    flags: { session: { value: 'ID', help: 'The session (default: this one)' }, timeout, json },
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
  open: {
    group: 'For you',
    most: 0,
    summary: 'Open the review page, signed in',
    flags: {
      ssh: { value: 'HOST', help: "Open that machine's page, through a port that ssh forwards until Ctrl-C" },
      'no-open': { help: 'Only print the link' },
      json,
    },
    examples: ['dailies open', 'dailies open --ssh devbox'],
  },
  comment: {
    group: 'For you',
    operands: 'POST[:N] TEXT',
    most: Infinity,
    summary: 'Leave a note on a post, or on its Nth file',
    details: "Refused in an agent's shell. A TEXT of - is read from standard input.",
    flags: { json },
    examples: ['dailies comment p_mye0vm5q8dbf14:2 "The corner is too bright"'],
  },
  answer: {
    group: 'For you',
    operands: 'POST LETTER…',
    most: Infinity,
    summary: 'Answer a question',
    details: "Refused in an agent's shell.",
    flags: {
      question: {
        value: 'ID',
        short: 'q',
        help: 'Which question, by id or number (default: the first open one)',
      },
      note: { value: 'TEXT', short: 'n', help: 'Words to go with the pick, or in its place' },
      json,
    },
    examples: ['dailies answer p_mye0vm5q8dbf14 B --note "but keep the cape"'],
  },
  export: {
    group: 'For you',
    operands: 'FOLDER',
    most: 1,
    summary: 'Write a read-only copy of the page, to open or publish',
    details: 'It holds this project, narrowed by the flags. An earlier export in the folder is replaced.',
    flags: {
      issue: { value: 'KEY', help: 'Only this issue' },
      lane: { value: 'NAME', help: 'Only this branch or worktree' },
      since: { value: 'TIME', help: 'From 7d, yesterday, "2026-10-01 18:00"…' },
      until: { value: 'TIME', help: 'Up to then; a day counts whole' },
      project: { value: 'NAME', help: 'Another project' },
      all: { help: 'Every project' },
      json,
    },
    examples: ['dailies export review --issue GAME-12 --since 7d'],
  },
  demo: {
    group: 'For you',
    most: 0,
    summary: 'Try a small review in a throwaway store',
    details: 'In a terminal it stays, and prints your feedback as an agent would get it.',
    flags: { 'no-open': { help: 'Only print the link' }, json },
    examples: ['dailies demo'],
  },
  context: {
    group: 'Reading back',
    most: 0,
    summary: 'The selected post, or the newest, with paths to its files',
    flags: { json },
    examples: ['dailies context'],
  },
  feedback: {
    group: 'Reading back',
    operands: '[POST]',
    most: 1,
    summary: 'Notes and answers in this worktree, or on one post',
    details: 'Marks nothing as delivered.',
    flags: {
      since: { value: 'TIME', help: '2h, 7d (default), yesterday, or "2026-10-01 18:00"' },
      open: { help: 'Only notes that are not resolved, however old' },
      lane: { value: 'NAME', help: 'In this branch or worktree instead' },
      limit: { value: 'N', help: 'At most this many (default 30, or all with POST or --json)' },
      all,
      json,
    },
    examples: ['dailies feedback --since 2h'],
  },
  list: {
    group: 'Reading back',
    most: 0,
    summary: 'Recent posts in this worktree',
    flags: { limit: { value: 'N', help: 'At most this many (default 10)' }, all, json },
    examples: ['dailies list --limit 5'],
  },
  get: {
    group: 'Reading back',
    operands: 'ITEM | POST:N',
    most: 1,
    summary: 'Copy a stored file out, and print its path',
    flags: { to: { value: 'PATH', help: 'A file to write, or a folder to write into' }, json },
    examples: ['dailies get p_mye0vm5q8dbf14:2 --to art/cape.png'],
  },
  git: {
    group: 'Reading back',
    operands: 'ARGUMENT…',
    most: Infinity,
    summary: 'Run stock git on the store',
    details: "For log, show, grep and the like, HEAD is this project's newest record.",
    examples: ['dailies git log --oneline', 'dailies git grep "too dark" HEAD'],
  },
  status: {
    group: 'Setting up',
    most: 0,
    summary: 'Where the store is, and what is running',
    flags: { json },
    examples: ['dailies status'],
  },
  guide: {
    group: 'Setting up',
    most: 0,
    summary: 'Instructions to give an agent',
    examples: ['dailies guide >> AGENTS.md'],
  },
  link: {
    group: 'Setting up',
    operands: '[FOLDER]',
    most: 1,
    summary: 'Put dailies in your own terminal (default: ~/.local/bin)',
    examples: ['dailies link'],
  },
  off: {
    group: 'Setting up',
    most: 0,
    summary: 'Switch every hook off for this project',
    examples: ['dailies off'],
  },
  on: { group: 'Setting up', most: 0, summary: 'Switch them on again', examples: ['dailies on'] },
  serve: {
    group: 'Setting up',
    most: 0,
    summary: 'Run the watcher in the foreground',
    details: 'You rarely need this: the watcher starts and stops by itself.',
    flags: {
      port: { value: 'PORT', help: 'Default 4777; 0 takes any free port' },
      host: { value: 'ADDRESS', help: 'Default 127.0.0.1' },
    },
    examples: ['dailies serve --port 5000'],
  },
  stop: { group: 'Setting up', most: 0, summary: 'Stop the watcher', examples: ['dailies stop'] },
  hook: {
    group: 'Setting up',
    operands: 'EVENT',
    most: 1,
    summary: 'Handle a hook event from standard input',
    details:
      'EVENT is session-start, pre-tool-use, user-prompt-submit, stop, session-end, file-changed or cwd-changed.',
    examples: [`echo '{"session_id":"s1"}' | dailies hook stop`],
  },
  background: {
    most: Infinity,
    summary: 'Run a task that another command left behind',
    examples: ['dailies background receipts'],
  },
} satisfies Record<string, CommandSpec>

export type CommandName = keyof typeof specs
export const COMMANDS: Record<CommandName, CommandSpec> = specs

export function isCommand(name: string): name is CommandName {
  return Object.hasOwn(COMMANDS, name)
}

export function parseCommand(name: CommandName, words: readonly string[]): Arguments {
  const { flags, most } = COMMANDS[name]
  const args = parseArguments(name, { ...flags, help: { short: 'h', help: '' } }, words)
  const extra = args.positionals[most]
  if (extra !== undefined && !args.has('help'))
    throw args.misuse(`${name} did not expect "${oneLine(extra)}"`)
  return args
}
