// Work in stages that survives a kill. The caller writes plain code, loops and all: a stage that is done gives its saved result.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../config/errors.ts'
import { makeFolder, readJson, replaceFile } from '../config/private-files.ts'
import { eraseRun, isErased, journalPath, runFolder, type Journal, type StageRecord } from './journal.ts'

/** So that the time of an attempt that is killed is counted too. */
const SAVE_TIME_MS = 2000

export interface Reporter {
  /** A stage begins, or says how far it is. */
  working(stage: StageRecord, detail?: string): void
  /** `reused`: it was done by an earlier process. */
  finished(stage: StageRecord, outcome: string | undefined, reused: boolean): void
}

export interface Stage {
  /** For its files. It is empty at the start of each attempt. */
  folder: string
  progress: (detail: string) => void
  /**
   * Makes a paid call that costs `most` at most. That much is written down first, and put right afterwards,
   * so a call that is cut short counts in full and a resumed run cannot spend its budget twice.
   */
  pay<T extends { dollars: number }>(most: number, call: () => Promise<T>): Promise<T>
}

export interface StageOptions<T> {
  round?: number
  /** A few words on the result, for the progress line. */
  describe?(result: T): string
}

export class Run<Options> {
  readonly journal: Journal<Options>
  private readonly reporter: Reporter

  constructor(journal: Journal<Options>, reporter: Reporter) {
    this.journal = journal
    this.reporter = reporter
  }

  get dollars(): number {
    return this.journal.stages.reduce((sum, { dollars }) => sum + dollars, 0)
  }

  /** The result must survive JSON, and is given as JSON has it. Stages of different names may run at once. */
  async stage<T>(
    name: string,
    job: (stage: Stage) => T | Promise<T>,
    options: StageOptions<T> = {},
  ): Promise<T> {
    const record = this.recordOf(name, options.round ?? 1)
    const saved = record.done ? readJson<{ result: T }>(`${this.folderOf(record)}.json`) : undefined
    const { result } = saved ?? (await this.attempt(record, job))
    this.reporter.finished(record, options.describe?.(result), saved !== undefined)
    return result
  }

  /** The run goes on with these options, even if it had ended. */
  amend(options: Options): void {
    Object.assign(this.journal, { options, ended: undefined })
    this.save()
  }

  /** That stage, every later one and those in `also` will run again. What they cost still counts. */
  startAt(name: string, also: readonly string[] = []): void {
    const { stages, id } = this.journal
    const first = stages.findIndex((stage) => stage.name === name)
    if (first < 0) {
      const names = [...new Set(stages.map((stage) => stage.name))].join(', ')
      throw new UserError('no-stage', `Run ${id} has reached no stage of that name. It has: ${names}.`)
    }
    for (const [position, stage] of stages.entries())
      if (position >= first || also.includes(stage.name)) stage.done = false
    this.journal.ended = undefined
    this.save()
  }

  /** Nothing is left to resume. With `discard`, results and files go, and only times and costs stay. */
  end({ discard = false } = {}): void {
    this.journal.ended = true
    this.save()
    if (discard) rmSync(this.stagesFolder, { recursive: true, force: true, maxRetries: 3 })
  }

  private get stagesFolder(): string {
    return join(runFolder(this.journal.id), 'stages')
  }

  private folderOf({ name, round }: StageRecord): string {
    return join(this.stagesFolder, `${encodeURIComponent(name)}-${round}`)
  }

  private recordOf(name: string, round: number): StageRecord {
    const known = this.journal.stages.find((stage) => stage.name === name && stage.round === round)
    const record = known ?? { name, round, done: false, attempts: 0, milliseconds: 0, dollars: 0 }
    if (!known) this.journal.stages.push(record)
    return record
  }

  private async attempt<T>(
    record: StageRecord,
    job: (stage: Stage) => T | Promise<T>,
  ): Promise<{ result: T }> {
    const folder = this.folderOf(record)
    const [earlier, began] = [record.milliseconds, performance.now()]
    const save = (): void => {
      record.milliseconds = earlier + Math.round(performance.now() - began)
      this.save()
    }
    const charge = (dollars: number): void => {
      record.dollars = Math.round((record.dollars + dollars) * 1e6) / 1e6
      save()
    }
    record.done = false
    record.attempts++
    save()
    // A program that the killed attempt started may still be writing here.
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
    makeFolder(folder)
    this.reporter.working(record)
    const timer = setInterval(() => isErased(this.journal.id) || save(), SAVE_TIME_MS).unref()
    try {
      const result = await job({
        folder,
        progress: (detail) => this.reporter.working(record, detail),
        async pay(most, call) {
          charge(most)
          const paid = await call()
          charge(paid.dollars - most)
          return paid
        },
      })
      const json = JSON.stringify({ result })
      replaceFile(`${folder}.json`, json, { durable: true })
      record.done = true
      return JSON.parse(json) as { result: T }
    } finally {
      clearInterval(timer)
      save()
    }
  }

  private save(): void {
    const { id } = this.journal
    if (!isErased(id)) return replaceFile(journalPath(id), JSON.stringify(this.journal), { durable: true })
    eraseRun(id)
    throw new UserError(
      'run-erased',
      `Run ${id} was erased meanwhile, as happens when something is removed from its project. Start a new one.`,
    )
  }
}
