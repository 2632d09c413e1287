import type { Agent } from '../agents/call.ts'

export const PHASES = ['intent', 'alternatives', 'review', 'merge', 'plan', 'parse', 'fix', 'test'] as const
export type Phase = (typeof PHASES)[number]

/** Survives JSON, and means the same later and from another folder. */
export interface ReviewOptions {
  /** The folder that was named, absolute. */
  target: string
  /** `report` stops before fixing, `comment` posts to the pull request, and `pull-request` takes a bot's comments as the findings. */
  mode: 'fix' | 'report' | 'comment' | 'pull-request'
  pullRequest?: number
  bot?: string
  branch?: string
  base?: string
  ignorePaths: string[]
  worktree: boolean
  copy: string[]
  shallow: boolean
  /** Nothing is reviewed: the tests are run, and fixed if they fail. */
  testsOnly?: true
  skill?: string
  plan: boolean
  agents: Record<Phase, Agent>
  budget: number
  /** For one call to an agent, or one run of the tests. */
  timeoutMs: number
  /** Fix every finding, and ask nothing. */
  yes: boolean
  mayOpenBrowser: boolean
  /** From the user's flag or config. */
  testCommand?: string
  commit: boolean
  push: boolean
  /** Above 1 with `--loop`. */
  maxRounds: number
  archive: boolean
  /** Absolute paths to write to. */
  report?: string
  trajectory?: string
}
