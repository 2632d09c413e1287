import { spawn } from 'node:child_process'
import { LIMITS } from '../../schemas/limits.ts'
import { codeOf, tolerating } from '../config/errors.ts'
import { ENDING_SIGNALS } from '../config/processes.ts'
import { environmentIn } from '../config/user-environment.ts'

const TIME_LIMIT_MS = 20_000
const COMPLAINT_LENGTH = 20_000
/** A credential helper that the command started may hold its pipes for hours. */
const LAST_OUTPUT_MS = 500

export interface Ran {
  output: string
  complaint: string
  /** Words that follow "The command". */
  failure?: string
}

/** In a process group of its own, with no terminal to prompt on. Past a limit, the whole group is ended. */
export function runCommand(
  [program = '', ...args]: readonly string[],
  folder: string,
  timeLimitMs: number = TIME_LIMIT_MS,
): Promise<Ran> {
  const child = spawn(program, args, {
    cwd: folder,
    env: environmentIn(folder),
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const chunks: Buffer[] = []
  let [size, complaint] = [0, '']

  return new Promise((resolve) => {
    function finish(failure?: string): void {
      clearTimeout(timer)
      for (const signal of ENDING_SIGNALS) process.off(signal, interrupt)
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy()
      resolve({ output: new TextDecoder().decode(Buffer.concat(chunks.splice(0))), complaint, failure })
    }
    function stop(failure: string): void {
      tolerating(['ESRCH', 'EPERM'], () => child.pid && process.kill(-child.pid, 'SIGKILL'))
      chunks.length = 0
      finish(failure)
    }
    const interrupt = (): void => stop('was interrupted')
    let timer = setTimeout(
      () => stop(`gave no answer in ${timeLimitMs / 1000} s, and was stopped`),
      timeLimitMs,
    )
    for (const signal of ENDING_SIGNALS) process.on(signal, interrupt)

    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk)
      if ((size += chunk.length) > LIMITS.recordBytes) stop('printed over 8 MiB, and was stopped')
    })
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (complaint.length < COMPLAINT_LENGTH) complaint += text
    })
    child.on('error', (error) =>
      finish(`could not start ${program} (${codeOf(error) === 'ENOENT' ? 'not found' : codeOf(error)})`),
    )
    child.on('exit', (status, signal) => {
      const ended = (): void =>
        finish(status === 0 ? undefined : signal ? `was ended by ${signal}` : `failed with status ${status}`)
      clearTimeout(timer)
      timer = setTimeout(ended, LAST_OUTPUT_MS)
      child.on('close', ended)
    })
  })
}
