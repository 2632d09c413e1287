// Running ffmpeg and the voices. None is given a shell, and each has a bounded job or a pipe to us, so none outlives a kill for long.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { codeOf, UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { CONTAINERS, NEEDS_FFMPEG } from '../../media/converters.ts'

const KEPT_LOG = 64_000
const PATIENCE_MS = 120_000

export interface Launch {
  signal?: AbortSignal
  cwd?: string
  input?: string
}

export interface Running {
  child: ChildProcessWithoutNullStreams
  /** Gives what it wrote to stderr, or rejects with the last line of that. */
  ended: Promise<string>
}

export function start([program = '', ...args]: string[], { signal, cwd }: Launch): Running {
  signal?.throwIfAborted()
  const path = program.includes('/') ? resolve(program) : program
  const child = spawn(path, args, { signal, cwd, killSignal: 'SIGKILL' })
  let log = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-KEPT_LOG)))
  // A program that stops reading explains itself by how it ends.
  child.stdin.on('error', () => {})
  const ended = once(child, 'close').then(
    ([status]) => {
      if (status === 0) return log
      throw new Error(oneLine(log.trim().split('\n').at(-1) || `${program} gave up`, 200))
    },
    (error: unknown) => {
      if (!['ENOENT', 'EACCES'].includes(codeOf(error) ?? '')) throw error
      if (program !== ffmpeg()[0])
        throw new UserError(
          'no-program',
          `${oneLine(program)} does not run. Check its name, or choose another voice.`,
        )
      throw new UserError(
        NEEDS_FFMPEG,
        'A reel needs ffmpeg. Install it, with apt or brew for example, or set DAILIES_FFMPEG to its path.',
      )
    },
  )
  // It may end before anyone waits for it.
  ended.catch(() => {})
  return { child, ended }
}

export async function run(command: string[], launch: Launch = {}): Promise<{ output: Buffer; log: string }> {
  const { child, ended } = start(command, launch)
  const timer = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS)
  child.stdin.end(launch.input)
  try {
    const [output, log] = await Promise.all([buffer(child.stdout), ended])
    return { output, log }
  } finally {
    clearTimeout(timer)
  }
}

export function ffmpeg(...args: string[]): string[] {
  return [
    process.env.DAILIES_FFMPEG || 'ffmpeg',
    '-nostdin',
    '-hide_banner',
    '-nostats',
    '-v',
    'error',
    ...args,
  ]
}

/** Opens someone's file as a plain container, never as a playlist or an address. */
export function guardedInput(path: string): string[] {
  return ['-protocol_whitelist', 'file', '-format_whitelist', `${CONTAINERS},gif,apng`, '-i', resolve(path)]
}
