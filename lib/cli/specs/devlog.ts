import type { CommandSpec } from './spec.ts'

export const FOR_THE_DEVLOG = {
  devlog: { group: 'Keeping the store', most: 0, summary: '', examples: [] },
} satisfies Record<string, CommandSpec>
