// Filing costs about as much as converting, so another process files the batches that have landed.
import { programArguments } from '../config/background.ts'
import { dataHome } from '../config/paths.ts'
import { childProcesses } from '../config/processes.ts'

export class Indexing {
  private running?: Promise<void>

  /** Does nothing while the last one still runs. A failure is left to the next reader, who catches up in any case. */
  start(projects: Iterable<string>): void {
    this.running ??= new Promise((resolve) => {
      const env = { ...process.env, DAILIES_HOME: dataHome() }
      const ended = (): void => resolve((this.running = undefined))
      childProcesses()
        .spawn(process.execPath, programArguments('index', ...projects), { env, stdio: 'ignore' })
        .on('error', ended)
        .on('exit', ended)
    })
  }

  async idle(): Promise<void> {
    await this.running
  }
}
