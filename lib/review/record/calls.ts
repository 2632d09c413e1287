// Each call to an agent is written to the run's folder as it goes, redacted, so that a kill loses none of it.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Agent, Spending } from '../../agents/call.ts'
import { unlessMissing } from '../../config/errors.ts'
import { listFolder, makeFolder, parseWritten, PRIVATE_FILE, readText } from '../../config/private-files.ts'
import { parseFields, type Fields } from '../../sessions/read/fields.ts'
import { TranscriptRedactor } from '../../sessions/redact/transcript.ts'
import type { Phase } from '../options.ts'
import { promptRecord, transcriberFor } from './stream.ts'

/** Begins the lines that are about the call, and not of its conversation. */
const FACTS = '#'

export interface CallStart {
  /** Its stage's, or what its request is called. */
  name: string
  round: number
  phase: Phase
  agent: Agent
}

export interface CallEnd {
  /** Absent when the process was killed. */
  spending?: Spending
  failure?: string
}

export interface Call extends CallStart, CallEnd {
  number: number
  started: string
}

export interface OpenCall {
  hear: (line: string) => void
  end: (ending: CallEnd) => void
}

export class CallLog {
  /** Those of earlier processes too, in the order that they began. */
  readonly calls: Call[] = []
  private readonly folder: string
  private readonly secrets: readonly string[]

  constructor(runFolder: string, secrets: readonly string[]) {
    this.folder = join(runFolder, 'calls')
    this.secrets = secrets
    makeFolder(this.folder)
    const numbers = listFolder(this.folder).map((name) => Number.parseInt(name, 10))
    for (const number of numbers.toSorted((a, b) => a - b)) {
      const facts = this.linesIn(number).filter((line) => line.startsWith(FACTS))
      const call = parseWritten<Call>(facts.at(-1)?.slice(FACTS.length))
      if (call) this.calls.push(call)
    }
  }

  /** A call counts from its client's first word: before that, nothing was sent or spent. */
  open(start: CallStart, prompt: string): OpenCall {
    const redactor = new TranscriptRedactor({ values: this.secrets })
    const transcribe = transcriberFor(start.agent.backend, start.agent.model)
    const lineOf = (record: Fields): string =>
      redactor.redactLine(JSON.stringify({ ...record, timestamp: new Date().toISOString() }))
    let call: Call | undefined
    const begin = (): Call => {
      call = { ...start, number: (this.calls.at(-1)?.number ?? 0) + 1, started: new Date().toISOString() }
      this.calls.push(call)
      this.append(call, [FACTS + JSON.stringify(call), lineOf(promptRecord(prompt))])
      return call
    }
    return {
      hear: (line) => this.append(call ?? begin(), transcribe(parseFields(line) ?? {}).map(lineOf)),
      end: (ending) => {
        if (!call && !ending.spending?.dollars) return
        const ended = Object.assign(call ?? begin(), ending)
        this.append(ended, [FACTS + JSON.stringify(ended)])
      },
    }
  }

  conversationOf({ number }: Call): string[] {
    return this.linesIn(number).filter((line) => !line.startsWith(FACTS))
  }

  private pathOf(number: number): string {
    return join(this.folder, `${number}.log`)
  }

  private linesIn(number: number): string[] {
    return readText(this.pathOf(number))?.split('\n').slice(0, -1) ?? []
  }

  /** The folder of an erased run is not made again. */
  private append({ number }: Call, lines: readonly string[]): void {
    const text = lines.map((line) => `${line}\n`).join('')
    unlessMissing(() => appendFileSync(this.pathOf(number), text, { mode: PRIVATE_FILE }))
  }
}
