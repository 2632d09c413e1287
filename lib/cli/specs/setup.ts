import { json, yes, type CommandSpec } from './spec.ts'

export const FOR_SETTING_UP = {
  init: {
    group: 'Setting up',
    operands: 'codex',
    most: 1,
    summary: "Set up Codex's hooks, instructions and sandbox",
    details:
      'Shows the change and asks first. It edits files in CODEX_HOME (~/.codex), and none in a project.',
    flags: { undo: { help: 'Take out what it added' }, yes, json },
    examples: ['dailies init codex'],
  },
  status: {
    group: 'Setting up',
    most: 0,
    summary: 'Where the store is, what takes its space, and what is running',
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
    details: 'It also writes entire-dailies, which Entire runs as "entire dailies".',
    flags: { json },
    examples: ['dailies link'],
  },
  completion: {
    group: 'Setting up',
    operands: 'bash|zsh|fish',
    most: 1,
    summary: 'Print the script that makes Tab complete commands, flags and ids',
    details: "Load it from your shell's start-up file. It follows updates.",
    examples: [
      'eval "$(dailies completion bash)"',
      'eval "$(dailies completion zsh)"',
      'dailies completion fish | source',
    ],
  },
  complete: {
    most: Infinity,
    summary: 'List what the last word may become',
    examples: ['dailies complete -- devlog s'],
  },
  off: {
    group: 'Setting up',
    most: 0,
    summary: 'Switch every hook off for this project',
    flags: { json },
    examples: ['dailies off'],
  },
  on: {
    group: 'Setting up',
    most: 0,
    summary: 'Switch the hooks on again',
    flags: { json },
    examples: ['dailies on'],
  },
  serve: {
    group: 'Setting up',
    most: 0,
    summary: 'Run the watcher in the foreground',
    details: 'You rarely need this: the watcher starts and stops by itself.',
    flags: {
      port: { value: 'PORT', help: 'The port; 0 takes any free one (default: 4777)' },
      host: { value: 'ADDRESS', help: 'The address to listen on (default: 127.0.0.1)' },
    },
    examples: ['dailies serve --port 5000'],
  },
  stop: {
    group: 'Setting up',
    most: 0,
    summary: 'Stop the watcher',
    flags: { json },
    examples: ['dailies stop'],
  },
  hook: {
    group: 'Setting up',
    operands: 'EVENT',
    most: 1,
    summary: 'Handle a hook event from standard input',
    details:
      'EVENT is session-start, pre-tool-use, post-tool-use, user-prompt-submit, stop, session-end, file-changed, cwd-changed or record.',
    examples: [`echo '{"session_id":"s1"}' | dailies hook stop`],
  },
  background: {
    most: Infinity,
    summary: 'Run a task that another command left behind',
    examples: ['dailies background receipts'],
  },
  doctor: {
    group: 'Setting up',
    most: 0,
    summary: "Check the store, both clients' hooks, the sandbox, port, ffmpeg and remotes",
    details: 'It names the fix for each problem, and repairs nothing. A warning does not make it exit 1.',
    flags: { json },
    examples: ['dailies doctor'],
  },
} satisfies Record<string, CommandSpec>
