import { all, issue, json, lane, noOpen, period, project, type CommandSpec } from './spec.ts'

export const FOR_THE_PERSON = {
  open: {
    group: 'For you',
    most: 0,
    summary: 'Open the review page, signed in',
    flags: {
      ssh: { value: 'HOST', help: "Open that machine's page, through a port that ssh forwards until Ctrl-C" },
      'no-open': noOpen,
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
    flags: { ...period(), issue, lane, project, all, json },
    examples: ['dailies export review --issue GAME-12 --since 7d'],
  },
  demo: {
    group: 'For you',
    most: 0,
    summary: 'Try a small review in a throwaway store',
    details: 'In a terminal it stays, and prints your feedback as an agent would get it.',
    flags: { 'no-open': noOpen, json },
    examples: ['dailies demo'],
  },
} satisfies Record<string, CommandSpec>
