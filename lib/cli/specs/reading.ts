import type { Flag } from '../arguments.ts'
import { json, type CommandSpec } from './spec.ts'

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
    details: "For log, show, grep and the like, HEAD is this project's newest record.",
    examples: ['dailies git log --oneline', 'dailies git grep "too dark" HEAD'],
  },
  log: { group: 'Reading back', most: 0, summary: 'History', examples: ['dailies log'] },
} satisfies Record<string, CommandSpec>
