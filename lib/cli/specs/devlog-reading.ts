import type { Flag } from '../arguments.ts'
import { all, issue, json, limit, period, project, type CommandSpec } from './spec.ts'

function choosing(usualStart: string): Record<string, Flag> {
  return { ...period(usualStart), issue, project, all }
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
      limit: limit(),
      json,
    },
    examples: ['dailies devlog list --since 2w --issue GAME-12'],
  },
  'devlog show': {
    group: 'The devlog',
    operands: 'ENTRY',
    most: 1,
    summary: 'Print one entry in full, with its corrections',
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
    operands: 'FOLDER',
    most: 1,
    summary: 'Write entries as Markdown to publish, with their media',
    details:
      'It writes FOLDER/index.md and FOLDER/media, and replaces only what it wrote before. Local paths, local links and session ids are left out of the text. Files are copied as they are.',
    flags: {
      ...choosing('the first entry'),
      decisions: { help: "Add the period's answers and resolved notes" },
      json,
    },
    examples: ['dailies devlog export docs/devlog', 'dailies devlog export ../blog/week-40 --since monday'],
  },
} satisfies Record<string, CommandSpec>
