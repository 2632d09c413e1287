// What each placeholder of the help may stand for. Only the one that is asked for is loaded.
import { BACKENDS } from '../agents/call.ts'
import { STARTS } from './specs/review.ts'

export type Candidate = readonly [word: string, meaning?: string]

const PATHS = new Map<string, 'files' | 'folders'>([
  ...['FILE', 'PATH', 'SHEET'].map((name) => [name, 'files'] as const),
  ...['FOLDER', 'REPO', 'TARGET'].map((name) => [name, 'folders'] as const),
])

const stored = (): Promise<typeof import('./complete-stored.ts')> => import('./complete-stored.ts')
const bare = (words: readonly string[]): Candidate[] => words.map((word) => [word])

const VALUES: Record<string, () => Promise<Candidate[]> | Candidate[]> = {
  POST: async () => (await stored()).posts(),
  ENTRY: async () => (await stored()).entries(),
  ITEM: async () => (await stored()).items(),
  NOTE: async () => (await stored()).openNotes(),
  PROJECT: async () => (await stored()).projects(),
  SESSION: async () => (await stored()).sessions(),
  EDIT: async () => (await stored()).edits(),
  LANE: async () => (await stored()).named('lane'),
  KEY: async () => (await stored()).named('issue'),
  BRANCH: async () => (await stored()).branches('refs/heads'),
  REF: async () => (await stored()).branches('refs/heads', 'refs/remotes'),
  AGENT: () => bare(BACKENDS),
  KIND: async () => bare((await import('../history/filter.ts')).KINDS),
  SKILL: async () => bare((await import('../review/read/stacks.ts')).STACKS),
  STAGE: () => bare(STARTS),
  VOICE: async () => bare((await import('../../schemas/config.ts')).VOICES),
  RANGE: () => bare(['auto', 'none']),
  TIME: () => bare(['today', 'yesterday', '2h', '7d', '30d']),
}

export function pathsFor(placeholder: string): 'files' | 'folders' | undefined {
  return PATHS.get(placeholder)
}

export async function valuesFor(placeholder: string): Promise<Candidate[]> {
  return (await VALUES[placeholder]?.()) ?? []
}
