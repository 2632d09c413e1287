// A whole session as one stream: its transcripts merged, and its subagents' events where they happened.
import { nameFor } from '../../config/digest.ts'
import type { SessionEvent } from '../model/events.ts'
import type { SessionSource, SubagentTranscript, Transcript } from '../model/source.ts'
import { noneSeen, TranscriptReader, type ReaderOptions } from './transcript-reader.ts'

export type ReadOptions = Pick<ReaderOptions, 'tally' | 'seen'>

async function* eventsOf(
  transcripts: readonly Transcript[],
  options: ReaderOptions,
): AsyncGenerator<SessionEvent> {
  const reader = new TranscriptReader({ ...options, keyOfLine: transcripts.length > 1 ? nameFor : undefined })
  for (const transcript of transcripts) {
    for (const { line, text } of transcript.resumes?.earlier ?? []) {
      reader.moveTo(transcript.name, line)
      reader.read(text)
    }
    reader.moveTo(transcript.name, transcript.resumes?.firstLine)
    for await (const lines of transcript.lines())
      for (const line of lines) for (const event of reader.read(line)) yield event
  }
}

/** A transcript that is being read, with the event that it will give next. */
interface Strand {
  events: AsyncGenerator<SessionEvent>
  next: SessionEvent
}

/** Times in one format compare as text. On a tie the later strand wins, so a subagent ends before its result. */
function earliest(strands: readonly Strand[]): Strand | undefined {
  let first: Strand | undefined
  for (const strand of strands)
    if (!first || (strand.next.time ?? '') <= (first.next.time ?? '')) first = strand
  return first
}

function isStartedBy(event: SessionEvent, { subagent, callId }: SubagentTranscript): boolean {
  return event.kind === 'call' ? event.id === callId : event.kind === 'delegation' && event.to === subagent
}

async function* withSubagents(
  main: AsyncGenerator<SessionEvent>,
  subagents: readonly SubagentTranscript[],
  options: ReadOptions,
): AsyncGenerator<SessionEvent> {
  const waiting = new Set(subagents)
  const opened = new Set<string>()
  const strands: Strand[] = []
  const begin = async (events: AsyncGenerator<SessionEvent>): Promise<void> => {
    const first = await events.next()
    if (!first.done) strands.push({ events, next: first.value })
  }
  const open = (transcript: SubagentTranscript): Promise<void> => {
    waiting.delete(transcript)
    opened.add(transcript.subagent)
    return begin(eventsOf([transcript], { ...options, subagent: transcript.subagent }))
  }
  async function* drain(): AsyncGenerator<SessionEvent> {
    for (let strand; (strand = earliest(strands));) {
      const event = strand.next
      const isKnown = event.kind === 'delegation' && opened.has(event.to)
      if (!isKnown && (event.kind !== 'setting' || strand.events === main)) yield event
      const following = await strand.events.next()
      if (following.done) strands.splice(strands.indexOf(strand), 1)
      else strand.next = following.value
      if (event.kind !== 'call' && event.kind !== 'delegation') continue
      for (const transcript of waiting) {
        if (!isStartedBy(event, transcript)) continue
        const { line, time, subagent } = event
        const origin = { transcript: event.transcript, line, time, subagent }
        if (event.kind === 'call')
          yield { kind: 'delegation', to: transcript.subagent, callId: event.id, ...origin }
        await open(transcript)
      }
    }
  }
  try {
    await begin(main)
    for (const transcript of waiting) if (transcript.resumes) await open(transcript)
    yield* drain()
    // No record names these, as when the session was cut short.
    for (const transcript of waiting) {
      await open(transcript)
      yield* drain()
    }
  } finally {
    for (const { events } of strands) await events.return(undefined)
  }
}

/** Memory does not grow with the transcripts' size. No content makes it throw; a failure to read does. */
export function readSession(
  { transcripts, subagents }: SessionSource,
  { tally, seen = noneSeen() }: ReadOptions = {},
): AsyncGenerator<SessionEvent> {
  const readElsewhere = new Set(subagents.map(({ subagent }) => subagent))
  const main = eventsOf(transcripts, { tally, seen, readElsewhere })
  return subagents.length === 0 ? main : withSubagents(main, subagents, { tally, seen })
}
