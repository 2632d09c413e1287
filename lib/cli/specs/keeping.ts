import { all, json, yes, type CommandSpec } from './spec.ts'

export const FOR_KEEPING = {
  sync: {
    group: 'Keeping the store',
    most: 0,
    summary: 'Fetch from your private remote, and push to it',
    details: 'Once a remote is set, this also runs by itself in the background.',
    flags: {
      remote: { value: 'URL', help: 'Set the remote of this project, after saying what will be sent' },
      all: { help: 'With --remote or --forget: for every project, now and later' },
      sessions: { help: 'With --remote: also send kept sessions' },
      'allow-public': { help: 'With --remote: accept one that anybody can read' },
      forget: { help: 'Stop syncing this project. Nothing is deleted' },
      yes,
      json,
    },
    examples: ['dailies sync --remote git@example.com:me/dailies-store.git', 'dailies sync'],
  },
  trust: {
    group: 'Keeping the store',
    operands: '[AUTHOR…]',
    most: Infinity,
    summary: "Let another author's notes reach your agents",
    details:
      "Their new removals then apply to your posts too, and it asks about earlier ones. Names are not authenticated. Without one, it lists the authors. Refused in an agent's shell.",
    flags: { revoke: { help: 'Stop trusting them' }, yes, json },
    examples: ['dailies trust art-lead'],
  },
  join: {
    group: 'Keeping the store',
    operands: 'PROJECT',
    most: 1,
    summary: 'Make this project one with another, by name or id',
    details: 'For a project that has another id on another machine, or in an import. It cannot be undone.',
    flags: { yes, json },
    examples: ['dailies join game-4f1c09be27'],
  },
  remove: {
    group: 'Keeping the store',
    operands: 'POST…',
    most: Infinity,
    summary: 'Purge posts, with their notes and files, everywhere',
    details:
      'Kept transcript parts that quote them go too. It cannot be undone. The remote and the other machines follow through sync.',
    flags: {
      project: { value: 'PROJECT', help: 'All of this project' },
      session: { value: 'SESSION', help: "This agent session's posts, transcript and edits (repeatable)" },
      yes,
      json,
    },
    examples: ['dailies remove p_mye0vm5q8dbf14', 'dailies remove --project old-game --yes'],
  },
  prune: {
    group: 'Keeping the store',
    most: 0,
    summary: 'Free the space of superseded versions, old sessions and old edits',
    details:
      "Words, picks and their files, the devlog's files and each newest version stay. Like remove, it reaches the remote and cannot be undone.",
    flags: {
      'older-than': { value: 'TIME', help: '30d, 2w, "2026-10-01"…' },
      all,
      'dry-run': { help: 'Only say what would go' },
      yes,
      json,
    },
    examples: ['dailies prune --older-than 30d --dry-run'],
  },
  import: {
    group: 'Keeping the store',
    operands: 'FOLDER',
    most: 1,
    summary: 'Take over an agent-dailies store',
    details: 'The folder is only read. Importing it again adds only what is new.',
    flags: { json },
    examples: ['dailies import ~/.local/share/agent-dailies'],
  },
} satisfies Record<string, CommandSpec>
