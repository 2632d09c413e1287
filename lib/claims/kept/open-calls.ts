// The calls whose end is yet to be read. Reading their few lines again lets a later part find them.
import type { SessionEvent } from '../../sessions/model/events.ts'
import { checksIn } from '../runs/checks.ts'

const MAX_OPEN_CALLS = 32

export interface OpenCall {
  id: string
  transcript: string
  /** Its own line, and once it has gone to the background, the one that says so. */
  lines: number[]
}

export class OpenCalls {
  private readonly calls: Map<string, OpenCall>

  constructor(saved: readonly OpenCall[] = []) {
    this.calls = new Map(saved.map((call) => [call.id, call]))
  }

  take(event: SessionEvent): void {
    const { calls } = this
    const { transcript, line } = event
    if (event.kind === 'call') calls.set(event.id, { id: event.id, transcript, lines: [line] })
    if (event.kind === 'task' && event.call && event.outcome !== 'running') calls.delete(event.call.id)
    if (event.kind === 'result') {
      // A server may run for the whole session, and settles no claim.
      const goesOn = event.outcome === 'running' && checksIn(event.call?.command ?? '', undefined).length > 0
      if (goesOn) calls.get(event.callId)?.lines.push(line)
      else calls.delete(event.callId)
    }
  }

  save(): OpenCall[] {
    return [...this.calls.values()].slice(-MAX_OPEN_CALLS)
  }
}
