import type { CommandSpec } from './spec.ts'

export const FOR_CHANGES = {
  changes: { group: 'Reading back', most: 0, summary: '', examples: [] },
  init: { group: 'Setting up', most: 0, summary: '', examples: [] },
} satisfies Record<string, CommandSpec>
