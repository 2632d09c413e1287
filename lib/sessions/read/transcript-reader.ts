// Lines in, events out. Each record's shape tells its client, so reading can begin at any line.
import { emptyTally, type SessionEvent, type Tally } from '../model/events.ts'
import { OMITTED_LINE } from '../redact/marker.ts'
import { ClaudeReader } from './claude/reader.ts'
import { CodexReader } from './codex/reader.ts'
import { asText, type Fields } from './fields.ts'
import { Recent } from './recent.ts'
import { Recorder } from './recorder.ts'
import { recordsIn } from './records.ts'

export type SeenRecords = Recent<true>

const REMEMBERED_RECORDS = 250_000

export function noneSeen(): SeenRecords {
  return new Recent(REMEMBERED_RECORDS)
}

export interface ReaderOptions {
  /** Is added to as lines are read. */
  tally?: Tally
  /** A fork repeats its parent's records. Sessions that share this give each record once. */
  seen?: SeenRecords
  /** Whose transcript this is, if not the main agent's. */
  subagent?: string
  /** Subagents with a transcript of their own, whose nested records would repeat it. */
  readElsewhere?: ReadonlySet<string>
  /** Tells apart the records that have no uuid, in transcripts that overlap. */
  keyOfLine?: (line: string) => string
}

export class TranscriptReader {
  readonly tally: Tally
  private readonly options: ReaderOptions
  private readonly seen: SeenRecords
  private readonly recorder = new Recorder()
  private readonly claude: ClaudeReader
  private readonly codex = new CodexReader(this.recorder)
  private transcript = ''
  private nextLine = 1

  constructor(options: ReaderOptions = {}) {
    this.options = options
    this.tally = options.tally ?? emptyTally()
    this.seen = options.seen ?? noneSeen()
    this.claude = new ClaudeReader(this.recorder, options.readElsewhere ?? new Set())
  }

  /** Says where the next line is from. Calls that are still open stay so. */
  moveTo(transcript: string, line: number = 1): void {
    this.transcript = transcript
    this.nextLine = line
  }

  /** Takes every line in turn, empty ones too, and never throws. */
  read(text: string): SessionEvent[] {
    const line = this.nextLine++
    // Redaction leaves out a broken line, and marks its place.
    const { records, broken } = text === OMITTED_LINE ? { records: [], broken: true } : recordsIn(text)
    this.tally.lines++
    if (broken) this.tally.broken++
    for (const record of records) {
      if (this.isRepeat(record, records.length === 1 ? text : undefined)) {
        this.tally.repeated++
        continue
      }
      const { transcript, options } = this
      this.recorder.origin = { transcript, line, time: asText(record.timestamp), subagent: options.subagent }
      if (!this.claude.read(record) && !this.codex.read(record)) this.tally.unknown++
    }
    return this.recorder.takeEvents()
  }

  private isRepeat({ uuid }: Fields, line: string | undefined): boolean {
    const key = asText(uuid) ?? (line && this.options.keyOfLine?.(line))
    if (!key) return false
    if (this.seen.get(key)) return true
    this.seen.set(key, true)
    return false
  }
}
