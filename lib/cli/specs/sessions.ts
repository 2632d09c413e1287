import type { CommandSpec } from './spec.ts'

export const FOR_SESSIONS = {
  sessions: { group: 'Reading back', most: 0, summary: '', examples: [] },
  label: { group: 'For you', most: 0, summary: '', examples: [] },
} satisfies Record<string, CommandSpec>
