import type { Flag } from '../arguments.ts'

export const GROUPS = [
  'For the agent',
  'For you',
  'Reading back',
  'The devlog',
  'Checking the work',
  'Keeping the store',
  'Setting up',
] as const

export interface CommandSpec {
  /** Absent for a command that only Dailies itself runs. */
  group?: (typeof GROUPS)[number]
  /** Completion goes by these words, and by those of the flags' values. */
  operands?: string
  /** How many positional arguments it takes at most. */
  most: number
  /** Words after `--` are not counted among them. */
  pathsAfterDashes?: boolean
  summary: string
  details?: string
  flags?: Record<string, Flag>
  examples: string[]
}

// One idea is one flag, so commands take these and do not spell their own.
export const json: Flag = { help: 'Print one JSON document' }
export const yes: Flag = { short: 'y', help: 'Do not ask first' }
export const quiet: Flag = { short: 'q', help: 'Print only errors' }
export const noOpen: Flag = { help: 'Do not open a browser' }
export const fps: Flag = { value: 'RATE', help: 'Play numbered pictures as a clip' }
export const all: Flag = { help: 'Every project, not just this one' }
export const project: Flag = { value: 'PROJECT', help: 'Another project, by its name or id' }
export const lane: Flag = { value: 'LANE', help: 'Only this branch or worktree' }
export const issue: Flag = { value: 'KEY', help: 'Only this issue' }
export const session: Flag = { value: 'SESSION', help: 'Only this agent session' }
export const filing: Record<string, Flag> = {
  tag: { value: 'TAG', help: 'A tag (repeatable)' },
  lane: { value: 'LANE', help: 'File it under this branch or worktree' },
  project: { value: 'PROJECT', help: 'File it under this project' },
}

const orUsually = (usual?: string | number): string => (usual ? ` (default: ${usual})` : '')

export function period(usualStart?: string): Record<'since' | 'until', Flag> {
  return {
    since: { value: 'TIME', help: `From 2h, 7d, friday, "2026-10-01 18:00"…${orUsually(usualStart)}` },
    until: { value: 'TIME', help: 'Up to then; a day counts whole' },
  }
}

export function limit(usual?: string | number): Flag {
  const help = `Only the newest N; -20 works too${orUsually(usual)}`
  return { value: 'N', short: 'n', aliases: ['max-count'], takesBareNumber: true, help }
}

export function to(help: string): Flag {
  return { value: 'PATH', short: 'o', aliases: ['out'], help }
}

export const paging: Record<string, Flag> = {
  color: {
    value: 'WHEN',
    implied: 'always',
    choices: ['always', 'never', 'auto'],
    help: 'always, never, or auto: on a terminal, unless NO_COLOR is set',
  },
  'no-color': { help: 'The same as --color=never' },
  'no-pager': { help: 'Do not start GIT_PAGER, PAGER or less' },
}

/** What `--resume` stands for when it names no run. */
export const NEWEST_RUN = 'newest'
