import type { Flag } from '../arguments.ts'
import { json, paging, type CommandSpec } from './spec.ts'

const all: Flag = { help: 'Every project and worktree, not just this one' }

export const FOR_READING = {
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
    details:
      "HEAD is the newest record that this machine wrote in this project. Given no revision, log and grep read the other machines' too.",
    examples: ['dailies git log --oneline', 'dailies git grep "too dark"'],
  },
  log: {
    group: 'Reading back',
    operands: '[POST] [-- PATH…]',
    most: Infinity,
    pathsAfterDashes: true,
    summary: "This project's posts, notes and answers, as git log shows commits",
    details: 'With POST, only its thread. With paths, only what is about those files or folders.',
    flags: {
      'max-count': {
        value: 'N',
        short: 'n',
        aliases: ['limit'],
        takesBareNumber: true,
        help: 'At most this many; -20 works too',
      },
      oneline: { help: 'One line each, with a short id' },
      stat: { help: "Each post's files, and how much they changed" },
      patch: { short: 'p', help: "Each file's difference from its previous version" },
      reverse: { help: 'Oldest first' },
      since: {
        value: 'TIME',
        aliases: ['after'],
        help: 'From 2h, "2 weeks ago", yesterday, "2026-10-01 18:00"…',
      },
      until: { value: 'TIME', aliases: ['before'], help: 'Up to then; a day counts whole' },
      grep: { value: 'PATTERN', help: 'Only where the words match this regular expression' },
      author: { value: 'PATTERN', help: "Only where the author's name matches" },
      'regexp-ignore-case': { short: 'i', help: 'Patterns ignore case' },
      'fixed-strings': { short: 'F', help: 'Patterns are plain text' },
      kind: { value: 'KIND', help: 'post, question, devlog, note, answer, reply…; several with commas' },
      issue: { value: 'KEY', help: 'Only this issue' },
      lane: { value: 'NAME', help: 'Only this branch or worktree' },
      session: { value: 'ID', help: 'Only this agent session; the start of its id is enough' },
      project: { value: 'NAME', help: 'Another project' },
      all: { help: 'Every project' },
      ...paging,
      json,
    },
    examples: [
      'dailies log --oneline -20',
      'dailies log --since yesterday --kind note,answer',
      'dailies log -p -- docs/plan.md',
    ],
  },
} satisfies Record<string, CommandSpec>
