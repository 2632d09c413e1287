import type { SessionSource, Transcript } from '../model/source.ts'
import { TranscriptRedactor } from '../redact/transcript.ts'

function redactedTranscript<T extends Transcript>(transcript: T, redactor: TranscriptRedactor): T {
  return {
    ...transcript,
    async *lines() {
      for await (const lines of transcript.lines()) yield lines.map((line) => redactor.redactLine(line))
    },
  }
}

/** Whatever is shown or written from a transcript is read through this. `values` are secrets that no pattern would find. */
export function redacted(
  { transcripts, subagents }: SessionSource,
  values?: readonly string[],
): SessionSource {
  // One copy may end with the call for a secret file, and the next begin with its result.
  const shared = new TranscriptRedactor({ values })
  return {
    transcripts: transcripts.map((transcript) => redactedTranscript(transcript, shared)),
    subagents: subagents.map((transcript) =>
      redactedTranscript(transcript, new TranscriptRedactor({ values })),
    ),
  }
}
