import { readlinkSync } from 'node:fs'
import { uptime } from 'node:os'
import { codeOf, tolerating } from './errors.ts'
import { readText } from './private-files.ts'

/** Enough to tell later whether a process still runs, although process ids are reused. */
export interface ProcessMark {
  pid: number
  bootedAt: number
  /** Linux only: when it started, and the namespace in which its id has meaning. */
  started?: string
  namespace?: string
}

/** Ctrl-C, `kill`, and a terminal that closes. */
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export type Liveness = 'alive' | 'dead' | 'unknown'

// The boot time is derived from the wall clock, which may be stepped.
const BOOT_TOLERANCE_MS = 5 * 60_000

export function bootedAt(): number {
  return Math.round(Date.now() - uptime() * 1000)
}

export function isThisBoot(time: number): boolean {
  return Math.abs(bootedAt() - time) < BOOT_TOLERANCE_MS
}

function ownNamespace(): string | undefined {
  return tolerating(['ENOENT', 'EACCES'], () => readlinkSync('/proc/self/ns/pid'))
}

function statOf(pid: number): string | undefined {
  return tolerating(['ESRCH', 'EACCES'], () => readText(`/proc/${pid}/stat`))
}

/** Its parent and its program. Undefined where a sandbox hides them. */
function describe(pid: number): [parent: number, program: string] | undefined {
  if (process.platform === 'linux') {
    const [, program, parent] = /\((.*)\) \S (\d+)/s.exec(statOf(pid) ?? '') ?? []
    return program === undefined ? undefined : [Number(parent), program]
  }
  const { stdout } = childProcesses().spawnSync('ps', ['-o', 'ppid=', '-o', 'comm=', '-p', String(pid)])
  const [, parent, program] = /(\d+) +(?:.*\/)?(.*)/.exec(String(stdout ?? '')) ?? []
  return program === undefined ? undefined : [Number(parent), program]
}

/** The processes above this one, nearest first, as far as they can be seen. */
export function* ancestors(): Generator<{ pid: number; program: string }> {
  for (let pid = process.ppid, found; pid > 0 && (found = describe(pid)); pid = found[0])
    yield { pid, program: found[1] }
}

function startOf(pid: number): string | undefined {
  const stat = statOf(pid)
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ')
  return fields?.[0] === 'Z' ? undefined : fields?.[19]
}

export function markProcess(pid: number = process.pid): ProcessMark {
  return { pid, bootedAt: bootedAt(), started: startOf(pid), namespace: ownNamespace() }
}

/** Unknown across a sandbox's wall, where process ids mean something else. */
export function livenessOf(mark: ProcessMark): Liveness {
  if (mark.namespace !== ownNamespace()) return 'unknown'
  if (mark.started !== undefined) return startOf(mark.pid) === mark.started ? 'alive' : 'dead'
  if (!isThisBoot(mark.bootedAt)) return 'dead'
  try {
    process.kill(mark.pid, 0)
    return 'alive'
  } catch (error) {
    return codeOf(error) === 'EPERM' ? 'alive' : 'dead'
  }
}

/** Loaded on demand: most commands start no process, and the module costs a tenth of Node's start-up. */
export function childProcesses(): typeof import('node:child_process') {
  return process.getBuiltinModule('node:child_process')
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds))
}

/** Asks until there is an answer. Undefined when the time is up. */
export async function poll<T>(ask: () => T | undefined | false, withinMs: number): Promise<T | undefined> {
  for (let waited = 0, pause = 2; ; waited += pause, pause = Math.min(pause + 1, 50)) {
    const answer = ask()
    if (answer) return answer
    if (waited >= withinMs) return undefined
    await sleep(pause)
  }
}
