// Where a session's lines come from: files, a checkpoint or the store.

export interface NumberedLine {
  line: number
  text: string
}

export interface Transcript {
  name: string
  /** When `lines` goes on from an earlier reading. `earlier` are the lines of calls that were open, and give no events. */
  resumes?: { firstLine: number; earlier: NumberedLine[] }
  /** Without their ends, and in batches, since waiting for each line costs as much as parsing it. */
  lines(): AsyncIterable<readonly string[]>
}

export interface SubagentTranscript extends Transcript {
  subagent: string
  /** The call that started it, if that is known without reading. */
  callId?: string
}

export interface SessionSource {
  /** Oldest first. Several are copies made at different times, and may overlap. */
  transcripts: Transcript[]
  subagents: SubagentTranscript[]
}
