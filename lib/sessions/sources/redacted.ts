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

/** Whatever is shown or written from a transcript is read through this. Lines keep their numbers. */
export function redacted({ transcripts, subagents }: SessionSource): SessionSource {
  // One copy may end with the call for a secret file, and the next begin with its result.
  const shared = new TranscriptRedactor()
  return {
    transcripts: transcripts.map((transcript) => redactedTranscript(transcript, shared)),
    subagents: subagents.map((transcript) => redactedTranscript(transcript, new TranscriptRedactor())),
  }
}
