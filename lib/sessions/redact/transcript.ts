// Redacts a transcript a line at a time. Each stays one line of JSON, with its ids.
import { asText, isFields, parseFields, type Fields } from '../read/fields.ts'
import { recordsIn } from '../read/records.ts'
import { redactExcerpts } from './excerpts.ts'
import { dropInlineMedia, isOpaque } from './inline-media.ts'
import { OMITTED_LINE, REDACTED, withoutValues } from './marker.ts'
import { SecretCalls } from './secret-calls.ts'
import { isSecretField } from './settings.ts'
import { redactText } from './text.ts'

/** No shorter text can hold a secret together with what gives it away. */
const SHORTEST_TEXT = 8
/** Each record has several of these, and they hold nobody's words. */
const IDENTIFIERS = new Set([
  'uuid',
  'parentUuid',
  'sessionId',
  'timestamp',
  'id',
  'call_id',
  'tool_use_id',
  'type',
])
const PLAIN_IDENTIFIER = /^[\w:.-]{1,40}$/

export interface Known {
  /** From the lines before these. */
  secretCalls?: Iterable<string>
  /** Secrets that no pattern would find. */
  values?: readonly string[]
}

/** Give it one file's lines, in order. */
export class TranscriptRedactor {
  private readonly calls: SecretCalls
  private readonly values: readonly string[]

  constructor({ secretCalls = [], values = [] }: Known = {}) {
    this.calls = new SecretCalls(secretCalls)
    this.values = values
  }

  /** What a redactor of the later lines must be told, since a result may come long after its call. */
  get secretCalls(): ReadonlySet<string> {
    return this.calls.ids
  }

  /** What is not JSON is left out, since nothing says which file its text is from. */
  redactLine(line: string): string {
    const { records, broken } = recordsIn(line)
    if (records.length === 0) return broken ? OMITTED_LINE : ''
    try {
      return records.map((record) => JSON.stringify(this.redactFields(record))).join('')
    } catch (error) {
      // It is nested deeper than the stack goes.
      if (error instanceof RangeError) return OMITTED_LINE
      throw error
    }
  }

  private redactFields(fields: Fields, outerPath?: string): Fields {
    // A copy of messages as they were sent, in which a file's content has lost its name.
    if (fields.type === 'api-request-blob') return { type: fields.type }
    this.calls.withholdFrom(fields)
    const path = asText(fields.file_path ?? fields.filePath) ?? outerPath
    const entries = Object.entries(fields).map(([key, value]) => {
      const name = key.length > 2 * SHORTEST_TEXT ? this.redactPlain(key) : key
      if (typeof value !== 'string') return [name, this.redactValue(value, path)]
      if (IDENTIFIERS.has(key) && PLAIN_IDENTIFIER.test(value)) return [name, value]
      if (isOpaque(fields, key)) return [name, '']
      return [name, isSecretField(key, value) ? REDACTED : this.redactValue(value, path)]
    })
    return Object.fromEntries(entries) as Fields
  }

  private redactValue(value: unknown, path: string | undefined): unknown {
    if (typeof value === 'string') return this.redactString(value, path)
    if (isFields(value)) return this.redactFields(value, path)
    if (!Array.isArray(value)) return value
    // A hunk's lines are one text, through which a private key may run.
    const areLines =
      value.length > 1 && value.every((line) => typeof line === 'string' && !line.includes('\n'))
    if (areLines) return this.redactPlain(value.join('\n'), path).split('\n')
    return value.map((element) => this.redactValue(element, path))
  }

  /** Codex nests arguments and outputs as JSON text, whose escapes would hide where its lines begin. */
  private redactString(text: string, path: string | undefined): string {
    if (text.length < SHORTEST_TEXT) return text
    const nested = !path && text.startsWith('{"') ? parseFields(text) : undefined
    if (!nested) return this.redactPlain(text, path)
    const before = JSON.stringify(nested)
    const after = JSON.stringify(this.redactFields(nested))
    return after === before ? text : after
  }

  private redactPlain(text: string, path?: string): string {
    const withoutKnown = withoutValues(text, this.values)
    return redactText(redactExcerpts(dropInlineMedia(withoutKnown)), path)
  }
}
