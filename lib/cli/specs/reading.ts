import type { Flag } from '../arguments.ts'
import {
  all,
  issue,
  json,
  lane,
  limit,
  paging,
  period,
  project,
  session,
  to,
  type CommandSpec,
} from './spec.ts'

const elsewhere: Record<string, Flag> = {
  lane: { ...lane, help: 'In this branch or worktree instead' },
  project: { ...project, help: 'In all of this project instead' },
  all: { help: 'Every project and worktree, not just this one' },
}
const { since, until } = period()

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
      ...period('7d'),
      open: { help: 'Only notes that are not resolved, however old' },
      limit: limit('30, or all with POST or --json'),
      ...elsewhere,
      json,
    },
    examples: ['dailies feedback --since 2h'],
  },
  list: {
    group: 'Reading back',
    most: 0,
    summary: 'Recent posts in this worktree',
    flags: { limit: limit(10), ...elsewhere, json },
    examples: ['dailies list --limit 5'],
  },
  get: {
    group: 'Reading back',
    operands: 'ITEM|POST:N',
    most: 1,
    summary: 'Copy a stored file out, and print its path',
    flags: { to: to('A file to write, or a folder to write into'), json },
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
      limit: limit(),
      oneline: { help: 'One line each, with a short id' },
      stat: { help: "Each post's files, and how much they changed" },
      patch: { short: 'p', help: "Each file's difference from its previous version" },
      reverse: { help: 'Oldest first' },
      since: { ...since, aliases: ['after'] },
      until: { ...until, aliases: ['before'] },
      grep: { value: 'PATTERN', help: 'Only where the words match this regular expression' },
      author: { value: 'PATTERN', help: "Only where the author's name matches" },
      'regexp-ignore-case': { short: 'i', help: 'Patterns ignore case' },
      'fixed-strings': { short: 'F', help: 'Patterns are plain text' },
      kind: { value: 'KIND', help: 'post, question, devlog, note, answer, reply…; several with commas' },
      issue,
      lane,
      session,
      project,
      all,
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
