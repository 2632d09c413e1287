// A period's work: what `devlog summary --json` prints. Times are ISO 8601, UTC, and lists are oldest first.
import type { Decision } from './decisions.ts'
import type { Devlog, MediaKind, Sections } from './records.ts'
import type { Client, Label } from './session-records.ts'
import type { Revision } from './views.ts'

export interface SummaryFile {
  id: string
  name: string
  kind: MediaKind
  /** Prints the path of a copy. Absent when the file was pruned. */
  command?: string
}

export interface SummaryPost {
  id: string
  at: string
  author: string
  lane: string
  title: string
  note?: string
  files: SummaryFile[]
}

/** As corrected. Its `files` are those that are neither before nor after. */
export interface SummaryEntry extends SummaryPost {
  sections: Sections
  before: SummaryFile[]
  after: SummaryFile[]
  commits: Devlog['commits']
  corrections: Revision[]
}

export interface SummaryCommit {
  sha: string
  subject: string
  author: string
  /** When it was committed. A merge in the period may have brought it from earlier. */
  at: string
  project: string
  issue?: string
  /** The entry that holds it. */
  entry?: string
}

export interface SummaryTranscript {
  session: string
  client: Client
  project: string
  issue?: string
  started: string
  updated: string
  firstPrompt?: string
  outcome?: Label['outcome']
  /** Prints it. */
  command: string
}

export interface Work {
  projectId: string
  project: string
  entries: SummaryEntry[]
  decisions: Decision[]
  posts: SummaryPost[]
  commits: SummaryCommit[]
  transcripts: SummaryTranscript[]
}

export interface IssueWork extends Work {
  issue: string
  title?: string
  status?: string
  url?: string
}

export interface LaneWork extends Work {
  lane: string
}

export interface Summary {
  since: string
  until: string
  /** Absent when it covers every project. */
  project?: string
  issues: IssueWork[]
  /** Work without an issue. */
  branches: LaneWork[]
  /** Those of every group, together. */
  commits: SummaryCommit[]
  transcripts: SummaryTranscript[]
  /** Projects with work in the period whose main branch was not found on this machine. */
  withoutCommits: string[]
}
