import { log } from '../../config/log.ts'

/** Runs jobs one after another. A job that fails is logged, and the next one runs. */
export class Serial {
  private readonly name: string
  private last: Promise<void> = Promise.resolve()

  constructor(name: string) {
    this.name = name
  }

  run(job: () => Promise<void>): void {
    this.last = this.last.then(job).catch((error: unknown) => log(this.name, error))
  }

  idle(): Promise<void> {
    return this.last
  }
}
