import { json, project, quiet, type CommandSpec } from './spec.ts'

export const FOR_ISSUES = {
  issue: {
    group: 'Reading back',
    operands: '[KEY]',
    most: 1,
    summary: "Print, fetch or write an issue's summary",
    details:
      "KEY is GAME-12, 123 or '#123', and by default the branch's. A flag changes only its own field, and an empty value clears it. A fetch replaces them all.",
    flags: {
      refresh: { help: 'Run the issueCommand of your config file now' },
      title: { value: 'TEXT', short: 't', help: 'Its title' },
      description: { value: 'TEXT', help: 'Markdown; - reads standard input' },
      status: { value: 'TEXT', help: 'Such as "In progress"' },
      url: { value: 'URL', help: 'Its page, at an http or https address' },
      milestone: { value: 'TEXT', help: 'Its milestone' },
      label: { value: 'TEXT', help: 'A label; repeat it to give them all' },
      detail: { value: 'TEXT', help: 'Any other fact; repeat it to give them all' },
      project,
      quiet,
      json,
    },
    examples: [
      'dailies issue 123 --refresh',
      'dailies issue GAME-12 --title "Thicker cape" --status Started',
    ],
  },
} satisfies Record<string, CommandSpec>
