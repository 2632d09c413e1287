import { limit, paging, period, session, type CommandSpec } from './spec.ts'

export const FOR_CHANGES = {
  changes: {
    group: 'Reading back',
    operands: '[EDIT] [-- PATH…]',
    most: Infinity,
    pathsAfterDashes: true,
    summary: "The agents' edits in this worktree, newest first",
    details:
      'With EDIT, its diff; the end of an id is enough. With paths, only edits to those files or folders.',
    flags: {
      follow: { short: 'f', help: 'Oldest first, and then each new edit as it is made' },
      patch: { short: 'p', help: 'With each diff' },
      'by-file': { help: "All of a file's edits as one change" },
      quickfix: { help: "FILE:LINE:COLUMN: TEXT for each changed file, for an editor's list" },
      limit: limit(),
      ...period(),
      session,
      unseen: { help: 'Only what is not marked as seen' },
      cleared: { help: 'Also what was cleared' },
      all: { help: 'Every project and worktree, not just this one' },
      'mark-seen': { help: 'Mark these edits as seen, here and on the page' },
      'mark-unseen': { help: 'Take that mark off' },
      clear: { help: 'Empty the queue, or with EDIT, up to that edit. The edits stay in the store' },
      ...paging,
      json: { help: 'Print one JSON document; with --follow, one object on each line' },
    },
    examples: [
      'dailies changes --follow -p',
      'dailies changes --by-file -p -- src',
      'vim -q <(dailies changes --quickfix)',
    ],
  },
} satisfies Record<string, CommandSpec>
