// Filing costs about as much as converting, so another process files the batches that have landed. It stays
// for the whole import, since a new one would spend half its time on compiling.
import type { ChildProcess } from 'node:child_process'
import { createInterface } from 'node:readline'
import { programArguments } from '../config/background.ts'
import { dataHome } from '../config/paths.ts'
import { childProcesses } from '../config/processes.ts'
import { openFeed } from '../feed/queries.ts'

/** The other process's side. It ends with its input, and so with the import, even a killed one. */
export async function indexProjectsAsNamed(): Promise<void> {
  for await (const project of createInterface({ input: process.stdin })) await openFeed(project)
}

/** A failure is left to the next reader, who catches up in any case. */
export class Indexing {
  private child?: ChildProcess
  private ended?: Promise<unknown>

  /** Asks for what has landed by now. */
  start(projects: Iterable<string>): void {
    this.child ??= this.spawn()
    this.child.stdin?.write(Array.from(projects, (project) => `${project}\n`).join(''))
  }

  async finish(projects: Iterable<string>): Promise<void> {
    if (this.child) this.start(projects)
    this.child?.stdin?.end()
    await this.ended
  }

  private spawn(): ChildProcess {
    const child = childProcesses().spawn(process.execPath, programArguments('index'), {
      env: { ...process.env, DAILIES_HOME: dataHome() },
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    child.stdin.on('error', () => {})
    this.ended = new Promise((resolve) => child.on('error', resolve).on('exit', resolve))
    return child
  }
}
