import type { Flag } from '../arguments.ts'
import { json, type CommandSpec } from './spec.ts'

function choosing(usualStart: string): Record<string, Flag> {
  return {
    since: { value: 'TIME', help: `From 2w, friday, "1 Oct", "2026-10-01 18:00"… (default: ${usualStart})` },
    until: { value: 'TIME', help: 'Up to then; a day counts whole' },
    issue: { value: 'KEY', help: 'Only this issue' },
    all: { help: 'Every project, not just this one' },
  }
}

export const FOR_READING_THE_DEVLOG = {
  'devlog list': {
    group: 'The devlog',
    most: 0,
    summary: "List this project's entries, newest first",
    flags: {
      ...choosing('30d'),
      all: { help: 'Every project, and retracted entries too' },
      retracted: { help: 'Retracted entries too' },
      limit: { value: 'N', help: 'At most this many' },
      json,
    },
    examples: ['dailies devlog list --since 2w --issue GAME-12'],
  },
  'devlog show': {
    group: 'The devlog',
    operands: 'ENTRY',
    most: 1,
    summary: 'Print one entry in full, with its corrections',
    details: 'ENTRY is an id, the end of one, or a link to the entry.',
    flags: { original: { help: 'As it was first recorded' }, json },
    examples: ['dailies devlog show 8150b5'],
  },
  'devlog summary': {
    group: 'The devlog',
    most: 0,
    summary: "Gather a period's work for an update, as Markdown",
    details:
      'Entries, decisions, posts, commits on the main branch and kept transcripts, by issue, and by lane where there is none.',
    flags: { ...choosing('7d'), json },
    examples: [
      'dailies devlog summary --since "last friday 18:00"',
      'dailies devlog summary --since "1 Oct" --until "7 Oct" --all --json',
    ],
  },
  'devlog export': {
    group: 'The devlog',
    operands: 'DIR',
    most: 1,
    summary: 'Write entries as Markdown to publish, with their media',
    details:
      'It writes DIR/index.md and DIR/media, and replaces only what it wrote before. Local paths, local links and session ids are left out of the text. Files are copied as they are.',
    flags: {
      ...choosing('the first entry'),
      decisions: { help: "Add the period's answers and resolved notes" },
      json,
    },
    examples: ['dailies devlog export docs/devlog', 'dailies devlog export ../blog/week-40 --since monday'],
  },
} satisfies Record<string, CommandSpec>
