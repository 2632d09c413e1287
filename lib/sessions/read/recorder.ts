// What the readers of both clients share: events are given their place, and results their calls.
import type {
  Call,
  Ending,
  Happening,
  Located,
  Origin,
  Result,
  SessionEvent,
  Setting,
} from '../model/events.ts'
import { Recent } from './recent.ts'

const OPEN_CALLS = 500
const SUBAGENTS = 10_000

export class Recorder {
  /** Of the record that is being read. */
  origin: Origin = { transcript: '', line: 0 }
  private events: SessionEvent[] = []
  private setting?: Setting
  private readonly unanswered = new Recent<Located<Call>>(OPEN_CALLS)
  private readonly tasks = new Recent<Located<Call>>(OPEN_CALLS)
  private readonly delegated = new Recent<true>(SUBAGENTS)

  add<T extends Happening>(happening: T): Located<T> {
    // Several times quicker than spreading both into a new object.
    const event = happening as Located<T>
    event.transcript = this.origin.transcript
    event.line = this.origin.line
    event.time = this.origin.time
    event.subagent = this.origin.subagent
    this.events.push(event)
    return event
  }

  takeEvents(): SessionEvent[] {
    return this.events.splice(0)
  }

  /** What is not given stays as it was. */
  updateSetting({ client, ...given }: Omit<Setting, 'kind'>): void {
    const old = this.setting
    if (old && this.origin.subagent !== undefined) return
    const { version = old?.version, session = old?.session, cwd = old?.cwd, branch = old?.branch } = given
    if (old && old.version === version && old.session === session && old.cwd === cwd && old.branch === branch)
      return
    this.setting = this.add({ kind: 'setting', client, version, session, cwd, branch })
  }

  get cwd(): string | undefined {
    return this.setting?.cwd
  }

  addCall(call: Call): void {
    this.unanswered.set(call.id, this.add(call))
  }

  openCalls(): Located<Call>[] {
    return this.unanswered.values()
  }

  /** `task` is the name under which a call that is still running will be reported. */
  addResult(callId: string, ending: Ending & Pick<Result, 'spilledTo'>, task?: string): Result {
    const call = this.unanswered.take(callId)
    if (call && task !== undefined) this.tasks.set(task, call)
    return this.add({ kind: 'result', callId, call, ...ending })
  }

  openCall(callId: string): Located<Call> | undefined {
    return this.unanswered.get(callId)
  }

  starterOf(task: string): Located<Call> | undefined {
    return this.tasks.get(task)
  }

  addTaskReport(task: string, ending: Ending): void {
    this.add({ kind: 'task', task, call: this.starterOf(task), ...ending })
  }

  addDelegation(to: string, callId: string | undefined): void {
    if (this.delegated.get(to)) return
    this.delegated.set(to, true)
    this.add({ kind: 'delegation', to, callId })
  }
}
