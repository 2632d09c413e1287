// What each part of a review is given.
import type * as v from 'valibot'
import type { Evaluation, Finding, FixOutcome, TestOutcome } from '../../schemas/review.ts'
import type { Access } from '../agents/call.ts'
import type { Place } from '../project/place.ts'
import type { Phase, ReviewOptions } from './options.ts'

/** Fixed when a run begins. It survives JSON. */
export interface Scope {
  /** The user's checkout. */
  root: string
  /** The target, from the top, when it is not the top. Only what lies in it is reviewed. */
  subfolder?: string
  /** Absent on a detached HEAD. */
  branch?: string
  baseName: string
  /** The commit that the change starts from, and the one that it ended at when the run began. */
  base: string
  head: string
  /** The work is done in a worktree of its own, which lasts only while the process does. */
  isTemporary: boolean
}

export interface Workspace extends Scope {
  /** The top of the tree that agents read and fix, and that tests run in. */
  folder: string
  /** The files and folders that `--copy` added. They are no part of the change, or of a fix. */
  copied?: string[]
}

export interface ChangedFile {
  path: string
  status: 'added' | 'modified' | 'deleted' | 'renamed'
  patch: string
}

export interface Unread {
  path: string
  reason: string
}

/** From the base to the workspace as it is now, with what is not committed. */
export interface Change {
  files: ChangedFile[]
  /** Their messages, oldest first. */
  commits: string[]
  unread: Unread[]
}

export interface Reading {
  intent?: string
  alternatives?: string[]
  findings: Finding[]
  /** How many the reviewers gave, and how many of those quoted code that is not there. */
  proposed: number
  dropped: number
  read: string[]
  unread: Unread[]
}

/** What one time round has come to so far. */
export interface Round {
  change?: Change
  reading?: Reading
  plan?: string
  /** The ids of the findings that the person chose. */
  accepted?: string[]
  fixes?: FixOutcome[]
  tests?: TestOutcome
}

export interface Request<T> {
  phase: Phase
  /** For the page and the trajectory, when its stage makes several calls. */
  name?: string
  /** It is redacted here. */
  prompt: string
  schema: v.GenericSchema<unknown, T>
  /** To the workspace. */
  access?: Access['to']
  /** The access is to this folder instead. */
  folder?: string
}

export interface Step {
  /** For its files. It is empty at the start of each attempt. */
  folder: string
  progress: (detail: string) => void
  /** Within the budget and the time limit, and recorded. Fails with an `AgentError`. */
  ask: <T>(request: Request<T>) => Promise<T>
}

export interface Review {
  /** The run's id, and its session's in the store. */
  id: string
  session: string
  options: ReviewOptions
  place: Place
  workspace: Workspace
  /** Outlasts the process, until the run is erased. */
  folder: string
  /** From 1. */
  round: number
  /** Ctrl-C. */
  signal: AbortSignal
  /** A stage that is done gives its saved result. Stages may nest, and those of different names may run at once. */
  stage: <T>(
    name: string,
    job: (step: Step) => T | Promise<T>,
    describe?: (result: T) => string,
  ) => Promise<T>
  /** A line for the terminal. */
  say: (line: string) => void
  /** For the record and the page. */
  note: (facts: Round) => void
  /** Of what has been noted and spent so far. */
  evaluation: () => Evaluation
}
