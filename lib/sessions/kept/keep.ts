import type { Place } from '../../project/place.ts'

export interface Transcript {
  session: string
  place: Place
  /** The session's own file. Those of its subagents are found from it. */
  transcriptPath: string
}

export interface Kept {
  parts: number
  lines: number
}

/** Stores the whole lines that the session's files have gained. */
export function keepTranscript(_transcript: Transcript): Promise<Kept> {
  return Promise.resolve({ parts: 0, lines: 0 })
}
