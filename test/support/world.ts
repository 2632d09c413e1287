// A throwaway machine: its own HOME, temp folder and store, with a scrubbed environment.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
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
import { dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { tolerating } from '../../lib/config/errors.ts'
import { encodePng } from '../../lib/demo/render.ts'
import { isRunning, processesNaming } from './processes.ts'

export const ROOT = resolve(import.meta.dirname, '../..')
export const BIN = join(ROOT, 'dist/dailies.cjs')
const HOOKS = JSON.parse(readFileSync(join(ROOT, 'hooks/hooks.json'), 'utf8')).hooks

export const png = (width = 64, height = 48, colour = [200, 40, 40]) => encodePng(width, height, () => colour)

/** Asks until the answer is truthy, and gives it. It asks ever less often, since asking may start a process. */
export async function until(ask, what = String(ask), withinMs = 30_000) {
  for (const start = Date.now(); ; await sleep(20 + (Date.now() - start) / 8)) {
    const answer = await ask()
    if (answer) return answer
    assert.ok(Date.now() - start < withinMs, `gave up waiting for: ${what}`)
  }
}

export class World {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'dailies-test-')))
  home = join(this.folder, 'home')
  data = join(this.home, '.local/share/dailies')
  children = new Set()
  cleanups = []
  env

  constructor(env = {}) {
    for (const name of ['home', 'tmp', 'bin']) mkdirSync(join(this.folder, name))
    this.env = {
      HOME: this.home,
      TMPDIR: join(this.folder, 'tmp'),
      PATH: [
        join(this.folder, 'bin'),
        dirname(process.execPath),
        '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin',
      ].join(':'),
      LANG: 'C.UTF-8',
      USER: 'dev',
      DAILIES_PORT: '0',
      ...env,
    }
  }

  /** Starts a process. `done` gives its status and output. */
  start(program, args, { cwd = this.home, env = {}, input = '' } = {}) {
    const child = spawn(program, args, { cwd, env: { ...this.env, ...env } })
    const output = { stdout: '', stderr: '' }
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
    child.stdin.on('error', () => {})
    if (input !== null) child.stdin.end(input)
    this.children.add(child)
    const done = new Promise((resolve, reject) => {
      child.on('error', reject)
      child.on('close', (status, signal) => {
        this.children.delete(child)
        resolve({ status, signal, ...output })
      })
    })
    return { child, output, done }
  }

  /** A git repository with one commit on `main`, in the home folder. */
  project(name = 'game', { origin, branch } = {}) {
    const project = new Project(this, join(this.home, name))
    mkdirSync(project.path, { recursive: true })
    project.git('init', '-q', '-b', 'main')
    project.git('commit', '-q', '--allow-empty', '-m', 'Start')
    if (origin) project.git('remote', 'add', 'origin', origin)
    if (branch) project.git('checkout', '-q', '-b', branch)
    return project
  }

  storeGit(...args) {
    const options = { env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }
    return execFileSync('git', ['--git-dir', join(this.data, 'store.git'), ...args], options)
  }

  /** The subjects of every commit in the store, newest first. */
  subjects() {
    return this.storeGit('log', '--all', '--format=%s').split('\n').filter(Boolean)
  }

  /** Takes folders of the data away in one step each, since a background process may be writing in them. */
  forget(...folders) {
    for (const folder of folders)
      renameSync(join(this.data, folder), join(mkdtempSync(join(this.folder, 'forgotten-')), 'folder'))
  }

  /** An executable that comes first on PATH. */
  stub(name, script) {
    const path = join(this.folder, 'bin', name)
    writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    return path
  }

  async status() {
    return new Project(this, this.home).json(['status'])
  }

  /** The running processes whose environment names this world. */
  processes() {
    return processesNaming(this.folder)
  }

  /** Stops the watcher and waits for other background work, so that the data can be copied or replaced. */
  async rest() {
    await new Project(this, this.home).ok(['stop'])
    await until(() => this.processes().length === 0)
  }

  async killWatcher() {
    const { pid } = await this.status()
    process.kill(pid, 'SIGKILL')
    await until(() => !isRunning(pid))
  }

  async close() {
    for (const cleanup of this.cleanups.toReversed()) await cleanup()
    for (const child of this.children) child.kill('SIGKILL')
    await until(() => {
      const left = this.processes()
      // Only the watcher stays on purpose.
      for (const line of left.filter((one) => one.includes(' background watcher')))
        tolerating(['ESRCH'], () => process.kill(Number.parseInt(line), 'SIGKILL'))
      return left.length === 0
    }, 'the test’s processes to end')
    rmSync(this.folder, { recursive: true, force: true })
  }
}

export class Project {
  world
  path

  constructor(world, path) {
    this.world = world
    this.path = path
  }

  git(...args) {
    const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com']
    return execFileSync('git', [...identity, ...args], {
      cwd: this.path,
      env: this.world.env,
      encoding: 'utf8',
      stdio: 'pipe',
    })
  }

  worktree(name) {
    const path = join(this.world.home, name)
    this.git('worktree', 'add', '-q', '-b', name, path)
    return new Project(this.world, path)
  }

  write(name, content = png()) {
    const path = resolve(this.path, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
    return path
  }

  /** Starts `dailies`: in an agent's shell when there is a `session`, and otherwise in a person's. */
  start(args, { session, env, input } = {}) {
    const agent = session ? { CLAUDE_CODE_SESSION_ID: session, CLAUDECODE: '1' } : {}
    return this.world.start(BIN, args, { cwd: this.path, env: { ...agent, ...env }, input })
  }

  run(args, options) {
    return this.start(args, options).done
  }

  /** Runs a command that must succeed, and gives its output. */
  async ok(args, options) {
    const { status, stdout, stderr } = await this.run(args, options)
    assert.equal(status, 0, `dailies ${args.join(' ')}: ${stderr}`)
    return stdout
  }

  async json([command, ...args], options) {
    return JSON.parse(await this.ok([...command.split(' '), '--json', ...args], options))
  }

  /** Shows one generated picture. Gives the post, with its `url`. */
  async show(title, options) {
    this.write('a.png')
    const { post, url } = await this.json(['show', 'a.png', '--title', title], options)
    return { ...post, url }
  }

  /** Asks about two generated pictures. */
  async ask(question, options) {
    this.write('a.png')
    this.write('b.png', png(64, 48, [40, 40, 200]))
    const { post, url } = await this.json(['ask', question, 'a.png', 'b.png'], options)
    return { ...post, url }
  }

  /** Runs the real line from hooks.json. `told` is what the model would read. */
  async hook(name, session, fields = {}, { env, input, root = ROOT, which = 0 } = {}) {
    const common = { session_id: session, transcript_path: '/none', cwd: this.path, hook_event_name: name }
    const event = {
      ...common,
      ...(name === 'Stop' && { stop_hook_active: false, background_tasks: [] }),
      ...fields,
    }
    const result = await this.world.start('sh', ['-c', HOOKS[name][0].hooks.at(which).command], {
      cwd: this.path,
      env: {
        CLAUDE_PLUGIN_ROOT: root,
        CLAUDE_PROJECT_DIR: this.path,
        CLAUDE_CODE_SESSION_ID: session,
        CLAUDE_CODE_SESSION_ATTENDED: '1',
        ...env,
      },
      input: input ?? JSON.stringify(event),
    }).done
    const output = result.stdout ? JSON.parse(result.stdout) : {}
    const told =
      result.status === 2
        ? result.stderr
        : (output.hookSpecificOutput?.additionalContext ?? output.reason ?? '')
    return { ...result, output, told }
  }

  /** Runs an event's background hook, and waits for it. */
  async record(name, session, fields) {
    const { status, stdout, stderr } = await this.hook(name, session, fields, { which: -1 })
    assert.deepEqual([status, stdout, stderr], [0, '', ''])
  }

  /** As the client's Write tool would. */
  edit(session, name, content) {
    const path = resolve(this.path, name)
    const originalFile = existsSync(path) ? readFileSync(path, 'utf8') : null
    this.write(name, content)
    return this.record('PostToolUse', session, {
      tool_name: 'Write',
      tool_input: { file_path: path, content },
      tool_response: {
        type: originalFile === null ? 'create' : 'update',
        filePath: path,
        content,
        originalFile,
      },
    })
  }

  /** As the client's Bash tool would. */
  shell(session, command) {
    execFileSync('sh', ['-c', command], { cwd: this.path, env: this.world.env, stdio: 'pipe' })
    return this.record('PostToolUse', session, { tool_name: 'Bash', tool_input: { command } })
  }
}

export function createWorld(t, env) {
  const world = new World(env)
  t.after(() => world.close())
  return world
}
