// One session, which does what a client and its model would: the real hook lines and commands, each a process.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import hooks from '../../hooks/hooks.json'
import { installRoot } from '../../lib/config/paths.ts'
import { encodePng } from '../../lib/demo/render.ts'
import { titleOf, type Tally } from './tally.ts'

const LAUNCHER = join(installRoot, 'scripts/bin/dailies')
const WAKE = 2

export class Agent {
  readonly session: string
  private readonly cwd: string
  private readonly env: NodeJS.ProcessEnv
  private readonly tally: Tally
  private readonly waits: Promise<void>[] = []
  private made = 0

  constructor(session: string, cwd: string, env: NodeJS.ProcessEnv, tally: Tally) {
    this.session = session
    this.cwd = cwd
    this.env = { ...env, CLAUDE_CODE_SESSION_ID: session, CLAUDE_PLUGIN_ROOT: installRoot }
    this.tally = tally
  }

  async step(): Promise<void> {
    const steps = [
      () => this.show(),
      () => this.show(),
      () => this.ask(),
      () => this.edit(),
      () => this.edit(),
      () => this.hook('FileChanged'),
      () => this.hook('FileChanged'),
      () => this.hook('UserPromptSubmit'),
      () => this.stop(),
    ]
    await steps[Math.floor(Math.random() * steps.length)]?.()
  }

  /** Ends its last turn, once its waits have ended. */
  async finish(): Promise<void> {
    await Promise.all(this.waits)
    await this.stop()
  }

  /** Runs all of an event's lines at once, as the client does. */
  async hook(name: keyof typeof hooks.hooks, fields: object = {}): Promise<void> {
    const event = { session_id: this.session, cwd: this.cwd, hook_event_name: name, ...fields }
    const lines = hooks.hooks[name][0]?.hooks ?? []
    await Promise.all(lines.map(({ command }) => this.listen('sh', ['-c', command], JSON.stringify(event))))
  }

  private stop(): Promise<void> {
    return this.hook('Stop', { stop_hook_active: false, background_tasks: [] })
  }

  private async show(): Promise<void> {
    await this.post((title) => ['show', this.draw('a'), '--title', title])
  }

  private async ask(): Promise<void> {
    const id = await this.post((title) => ['ask', title, this.draw('a'), this.draw('b')])
    if (id) this.waits.push(this.listen(LAUNCHER, ['wait', id, '--timeout', '20s']))
  }

  private async edit(): Promise<void> {
    const name = `${this.session}-${++this.made}.txt`
    const [path, content] = [join(this.cwd, name), `${name}\n`]
    writeFileSync(path, content)
    this.tally.edits.push(name)
    await this.hook('PostToolUse', {
      tool_name: 'Write',
      tool_input: { file_path: path, content },
      tool_response: { type: 'create', filePath: path, content, originalFile: null },
    })
  }

  private draw(letter: string): string {
    const name = `${this.session}-${letter}.png`
    const shade = Math.floor(Math.random() * 256)
    writeFileSync(
      join(this.cwd, name),
      encodePng(160, 90, (x, y) => [x, y, shade]),
    )
    return name
  }

  private async post(command: (title: string) => string[]): Promise<string | undefined> {
    const title = titleOf(this.session, ++this.made)
    const output = await this.run(LAUNCHER, [...command(title), '--json'])
    const id = output ? (JSON.parse(output) as { post: { id: string } }).post.id : undefined
    if (id) this.tally.posts.push(id)
    return id
  }

  /** For the routes that deliver. A `show` only reminds of notes that are still open. */
  private async listen(program: string, args: string[], input?: string): Promise<void> {
    this.tally.hear(this.session, await this.run(program, args, input))
  }

  private async run(program: string, args: string[], input = ''): Promise<string> {
    const child = spawn(program, args, { cwd: this.cwd, env: this.env })
    child.stdin.on('error', () => {}).end(input)
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    const woke = child.exitCode === WAKE && program === 'sh'
    if (!woke && (child.exitCode !== 0 || stderr))
      this.tally.faults.push(`${args.join(' ')} gave ${child.exitCode}: ${stderr.trim()}`)
    return woke ? stderr : stdout
  }
}
