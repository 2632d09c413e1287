// How a tab and the watcher talk. Kept free of libraries, since the page imports its values.
import type { ReviewEnding, TestOutcome } from './review.ts'
import type { Overview, SitePost } from './site.ts'

/** POST `{code}` as JSON. Gives `{token}`, or status 401 for a wrong or expired code. */
export const SIGN_IN_PATH = 'api/sign-in'

/** The WebSocket. Like the data files, it takes `?token=`. */
export const LIVE_PATH = 'live'

/** The close code of a socket whose token is wrong. A page cannot see the status of a refused upgrade. */
export const SIGNED_OUT = 4401

/** The detail of a review's stage while its question is open. */
export const AWAITING_ANSWER = 'Waiting for your answer'

/** The watcher sends at least one message this often, so a longer silence means a dead link. */
export const BEAT_MS = 15_000

export type Conversion =
  /** `progress` goes from 0 to 1, and is absent while it waits its turn or when the length is unknown. */
  | { state: 'running'; progress?: number }
  | { state: 'done'; url: string }
  | { state: 'needs-ffmpeg' }
  | { state: 'failed'; reason: string }

/** How the last sync with one remote went. */
export interface SyncState {
  /** Its URL, without credentials. */
  remote: string
  /** The ids of the projects that it holds, or `all`. */
  projects: string[] | 'all'
  /** When a sync last succeeded: ISO 8601, UTC. */
  syncedAt?: string
  /** Why the last attempt failed, and the next step. */
  problem?: string
  /** Only while a transfer has taken over a second. `progress` goes from 0 to 1. */
  transfer?: { direction: 'sending' | 'receiving'; progress: number }
}

/** A run of `dailies review` on this machine, while it goes on and for a while after. */
export interface ReviewProgress {
  id: string
  projectId: string
  project: string
  lane: string
  /** In milliseconds since 1970. */
  started: number
  updated: number
  state: 'running' | ReviewEnding
  round: number
  /** Those of this round, without the ones inside them. */
  stages: { name: string; state: 'running' | 'done' | 'stopped'; detail?: string }[]
  /** The agents that are at work. */
  workers: { name: string; detail?: string }[]
  budget: number
  dollars: number
  isEstimate: boolean
  findings: number
  fixed: number
  tests?: TestOutcome['status']
  /** Why it failed. */
  problem?: string
}

export type WatcherMessage =
  /** First on every connection. A tab reloads when `build` differs from the one it first saw. */
  | { type: 'hello'; build: string; /** Who writes from this machine. */ author: string }
  /** After `hello`, and at each change. Empty while no remote is set. */
  | { type: 'sync'; remotes: SyncState[] }
  /** After `hello`, and at each change. Newest first. */
  | { type: 'reviews'; reviews: ReviewProgress[] }
  /** The reply to `remove`, `trust`, `seen`, `clear` and `editor`. A `reset` or `edits` follows any change. */
  | { type: 'done'; key: string }
  | { type: 'beat' }
  /** A post is new, or its thread changed. */
  | { type: 'post'; post: SitePost }
  /** There are new edits, or others are seen or cleared. */
  | { type: 'edits' }
  /** A kept session's claims have changed. */
  | { type: 'claims' }
  /** An issue has a new summary, or was fetched. */
  | { type: 'issues' }
  | { type: 'overview'; overview: Overview }
  /** Too much changed to send: load the data files again. */
  | { type: 'reset' }
  /** The send with this key is committed. A repeated key gets the same reply and stores nothing. */
  | { type: 'stored'; key: string; post: SitePost }
  /** Follows `convert`, until the state is no longer `running`. */
  | { type: 'conversion'; item: string; conversion: Conversion }
  /** The reply to `path`: a copy of the file under its original name, on the watcher's machine. */
  | { type: 'path'; key: string; path: string }
  /** It was not stored. `retry` says that the same send may work later, as on a full disk. */
  | { type: 'refused'; key: string; message: string; retry: boolean }
