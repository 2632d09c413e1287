// A session as a sequence of events, whichever client recorded it.
import type { Client } from '../../../schemas/session-records.ts'

/** Where an event was recorded. Order events as they come: times step backwards. */
export interface Origin {
  /** The name of the transcript that `line` counts in. */
  transcript: string
  /** From 1, counting `\n` only. */
  line: number
  time?: string
  /** Absent for the main agent. */
  subagent?: string
}

/** Comes before the main agent's first event, and again when any of it changes. */
export interface Setting {
  kind: 'setting'
  client: Client
  version?: string
  /** A resumed session may begin with records of the one that it continues. */
  session?: string
  cwd?: string
  branch?: string
}

/** The person's words. In a subagent, the brief that its parent gave it. */
export interface Prompt {
  kind: 'prompt'
  text: string
}

/** Text that neither the person nor the model wrote just now. A `summary` repeats old claims. */
export interface Notice {
  kind: 'notice'
  cause: 'command' | 'compaction' | 'summary' | 'interruption' | 'wake' | 'client'
  text: string
}

/** What the events from one request to the model have in common. */
export interface Reply {
  id: string
  model?: string
}

export interface Message {
  kind: 'message' | 'reasoning'
  reply: Reply
  text: string
}

/** One that the user refused, or that was cut short, may never get a result. */
export interface Call {
  kind: 'call'
  reply: Reply
  id: string
  tool: string
  input: Record<string, unknown>
  /** The shell line, if the tool runs one. */
  command?: string
  /** The call whose script made this one. Its line is then the one where it ended. */
  within?: string
}

/** As the client judged it: a failing run behind a pipe is `ok`. A `running` call goes on as a task. */
export type Outcome = 'ok' | 'failed' | 'refused' | 'cancelled' | 'running'

export interface Ending {
  outcome: Outcome
  output: string
  /** Only if it was recorded, which Claude Code does not do for a success. */
  exitCode?: number
  /** Some of the output is missing, perhaps its real end. */
  cut?: boolean
}

export interface Result extends Ending {
  kind: 'result'
  callId: string
  /** Absent if the call lies before the lines that were read, or was never recorded. */
  call?: Located<Call>
  /** Where the client put the whole output. It is a transcript's word, so check it before opening it. */
  spilledTo?: string
}

/** News of a call that went on in the background. `output` is only what this report holds. */
export interface TaskReport extends Ending {
  kind: 'task'
  task: string
  /** The call that started the task. */
  call?: Located<Call>
}

export interface Hunk {
  /** Absent when only the request was recorded, and not where it applied. */
  oldStart?: number
  newStart?: number
  /** Each starts with a space, `-` or `+`. */
  lines: string[]
}

/** A change to one file that took effect. It follows the result of its call. */
export interface FileEdit {
  kind: 'edit'
  callId: string
  path: string
  change: 'create' | 'update' | 'delete'
  movedTo?: string
  hunks: Hunk[]
}

/** Comes once for a subagent, before its events, with the call that started it. */
export interface Delegation {
  kind: 'delegation'
  to: string
  callId?: string
}

export interface Tokens {
  /** All of the input, cached or not. */
  input: number
  /** The part of `input` that was read from the cache. */
  cached: number
  output: number
}

/** Tokens that no earlier event has counted, so these can be added up. */
export interface Usage extends Tokens {
  kind: 'usage'
  reply: Reply
}

/** The session's cost so far, subagents included. */
export interface Cost {
  kind: 'cost'
  dollars: number
}

export type Happening =
  | Setting
  | Prompt
  | Notice
  | Message
  | Call
  | Result
  | TaskReport
  | FileEdit
  | Delegation
  | Usage
  | Cost

export type Located<T> = T & Origin
export type SessionEvent = Located<Happening>

/** What was read, and what was passed over. */
export interface Tally {
  lines: number
  /** Lines that hold something other than whole JSON objects. */
  broken: number
  /** Records of a type or shape that is not known. A client's known bookkeeping is not among them. */
  unknown: number
  /** Records that had been read already. */
  repeated: number
}

export function emptyTally(): Tally {
  return { lines: 0, broken: 0, unknown: 0, repeated: 0 }
}
