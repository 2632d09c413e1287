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

export const json: Flag = { help: 'Print one JSON document' }
export const yes: Flag = { short: 'y', help: 'Do not ask first' }
export const paging: Record<string, Flag> = {
  color: {
    value: 'WHEN',
    implied: 'always',
    help: 'always, never, or auto: on a terminal, unless NO_COLOR is set',
  },
  'no-color': { help: 'The same as --color=never' },
  'no-pager': { help: 'Do not start GIT_PAGER, PAGER or less' },
}

/** What `--resume` stands for when it names no run. */
export const NEWEST_RUN = 'newest'
