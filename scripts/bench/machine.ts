// A throwaway HOME with one project, in which the real launcher and the real hook lines are run.
import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import hooks from '../../hooks/hooks.json'
import { installRoot } from '../../lib/config/paths.ts'
import { encodePng } from '../../lib/demo/render.ts'

export const SESSION = 'bench-session'
const LAUNCHER = join(installRoot, 'scripts/bin/dailies')

export class Machine {
  readonly home: string
  readonly project: string
  readonly data: string
  readonly env: NodeJS.ProcessEnv
  readonly agentEnv: NodeJS.ProcessEnv

  /** Given the `home` of a machine that the parent process made, it carries on there, with that process as its client. */
  constructor(home?: string, project = 'game') {
    this.home = home ?? realpathSync(mkdtempSync(join(tmpdir(), 'dailies-bench-')))
    this.project = join(this.home, project)
    this.data = join(this.home, 'data')
    this.env = {
      HOME: this.home,
      PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
      DAILIES_HOME: this.data,
      DAILIES_PORT: '0',
      DAILIES_NO_OPEN: '1',
      DAILIES_AUTHOR: 'dev',
      DAILIES_SYNC_INTERVAL: 'off',
    }
    this.agentEnv = {
      ...this.env,
      CLAUDE_CODE_SESSION_ID: SESSION,
      CLAUDE_PID: String(home ? process.ppid : process.pid),
    }
    if (existsSync(this.project)) return
    mkdirSync(this.project)
    execFileSync('git', ['init', '-q', '-b', 'main'], { cwd: this.project, env: this.env })
  }

  /** Fails unless it succeeds and prints `expected`, so that a broken path is never timed as a quick one. */
  run(program: string, args: string[], env: NodeJS.ProcessEnv, expected = /^/, input?: string): string {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.project,
      env,
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    })
    if (status !== 0 || !expected.test(stdout))
      throw new Error(`${args.join(' ')} gave ${status}: ${stdout.slice(0, 2000)}${stderr}`)
    return stdout
  }

  agent(args: string[], expected?: RegExp, env?: NodeJS.ProcessEnv): string {
    return this.run(LAUNCHER, args, { ...this.agentEnv, ...env }, expected)
  }

  person(args: string[], expected?: RegExp, env?: NodeJS.ProcessEnv): string {
    return this.run(LAUNCHER, args, { ...this.env, ...env }, expected)
  }

  startAgent(args: string[]): ChildProcess {
    return spawn(LAUNCHER, args, {
      cwd: this.project,
      env: this.agentEnv,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
  }

  hook(name: keyof typeof hooks.hooks, expected: RegExp, fields: object = {}, which = 0): void {
    const line = hooks.hooks[name][0]?.hooks[which]?.command ?? ''
    // A wake is written to standard error, and exits with 2.
    this.hookLine(name === 'FileChanged' ? `${line} 2>&1 || [ $? = 2 ]` : line, name, expected, fields)
  }

  hookLine(line: string, name: string, expected: RegExp, fields: object = {}): void {
    const event = JSON.stringify({ session_id: SESSION, cwd: this.project, hook_event_name: name, ...fields })
    const env = { ...this.agentEnv, CLAUDE_PLUGIN_ROOT: installRoot }
    this.run('sh', ['-c', line], env, expected, event)
  }

  /** A 300 KB picture that the store has never seen. */
  newPicture(name = 'a.png'): string {
    const [width, height] = [400, 256]
    const noise = randomBytes(width * height * 3)
    const picture = encodePng(width, height, (x, y) => {
      const at = (y * width + x) * 3
      return [noise.readUInt8(at), noise.readUInt8(at + 1), noise.readUInt8(at + 2)]
    })
    writeFileSync(join(this.project, name), picture)
    return name
  }

  post(args: string[]): { id: string; url: string } {
    const { post, url } = JSON.parse(this.agent([...args, '--json'])) as { post: { id: string }; url: string }
    return { id: post.id, url }
  }

  status(): { project: string; pid: number; posts: number; queued: number } {
    return JSON.parse(this.person(['status', '--json'])) as ReturnType<Machine['status']>
  }

  /** Signs a browser in. */
  signInLink(): string {
    return (JSON.parse(this.person(['open', '--json'])) as { url: string }).url
  }

  /** The peak on Linux. Elsewhere, the present figure. */
  watcherMegabytes(): number {
    const { pid } = this.status()
    const kilobytes =
      process.platform === 'linux'
        ? /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
        : this.run('ps', ['-o', 'rss=', '-p', String(pid)], this.env)
    return Number(kilobytes) / 1024
  }

  close(): void {
    this.person(['stop'])
    // In one step, since a background process may still be writing in it.
    renameSync(this.home, `${this.home}.gone`)
    rmSync(`${this.home}.gone`, { recursive: true, force: true })
  }
}

export async function* onNewMachine<T>(use: (machine: Machine) => AsyncIterable<T>): AsyncGenerator<T> {
  const machine = new Machine()
  try {
    yield* use(machine)
  } finally {
    machine.close()
  }
}
