// The real Claude Code client, with a dummy key, a throwaway HOME and a scripted model.
import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { quote } from '../../lib/shell/quote.ts'
import { Model } from './model.ts'
import { needs, onPath } from './needs.ts'
import { isRunning } from './processes.ts'
import { ROOT, until } from './world.ts'

const KEY = 'sk-ant-not-a-key-only-for-the-scripted-model'
export const CLAUDE = onPath(
  join(
    ROOT,
    `test/clients/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  ),
)
const TMUX = onPath('tmux')

export const withClaude = needs('the Claude Code client (npm ci in test/clients)', CLAUDE)
export const withTerminal = { ...needs('tmux', TMUX), ...withClaude }

/** Loads the plugin from this checkout, already built. */
export const FROM_CHECKOUT = ['--plugin-dir', ROOT]

export class Claude {
  static async in(project, settings = {}) {
    const claude = new Claude()
    const { world } = project
    claude.project = project
    claude.world = world
    claude.model = await Model.start(world)
    claude.config = join(world.home, '.claude')
    claude.env = {
      CLAUDE_CONFIG_DIR: claude.config,
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: claude.model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      SHELL: '/bin/bash',
    }
    // Answers the dialogs of a first start.
    const firstStart = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
      projects: { [project.path]: { hasTrustDialogAccepted: true } },
    }
    mkdirSync(claude.config, { recursive: true })
    writeFileSync(join(claude.config, '.claude.json'), JSON.stringify(firstStart))
    writeFileSync(join(claude.config, 'settings.json'), JSON.stringify(settings))
    return claude
  }

  start(args, input) {
    return this.world.start(CLAUDE, args, { cwd: this.project.path, env: this.env, input })
  }

  run(...args) {
    return this.start(args).done
  }

  /** One plain `claude -p` run. Gives its result, which lists what it was not allowed to do. */
  async print(prompt, args = FROM_CHECKOUT) {
    const { stdout } = await this.run(
      '-p',
      prompt,
      '--output-format',
      'json',
      '--permission-mode',
      'default',
      ...args,
    )
    return JSON.parse(stdout)
  }

  /** An interactive session in a terminal of its own. */
  async interactive(args = FROM_CHECKOUT) {
    const socket = join(this.world.folder, `tmux-${Math.random().toString(36).slice(2, 6)}`)
    const options = { cwd: this.project.path, env: { ...this.world.env, ...this.env }, encoding: 'utf8' }
    const tmux = (...words) => execFileSync(TMUX, ['-S', socket, '-f', '/dev/null', ...words], options)
    tmux(
      'new-session',
      '-d',
      '-x',
      '200',
      '-y',
      '150',
      `exec ${[CLAUDE, '--permission-mode', 'default', ...args].map(quote).join(' ')}`,
    )
    const pid = Number(tmux('display-message', '-p', '#{pane_pid}'))
    const screen = () => tmux('capture-pane', '-p', '-J')
    const terminal = {
      screen,
      shows: (pattern) =>
        until(() => pattern.test(screen()), `the terminal to show ${pattern}`, 120_000).catch((error) => {
          throw new Error(`${error.message}\n${screen()}`)
        }),
      async type(line) {
        const typed = () => screen().split(line.replace(/^!/, '')).length
        const before = typed()
        if (line.startsWith('!')) tmux('send-keys', '-l', '!')
        tmux('send-keys', '-l', line.replace(/^!/, ''))
        await until(() => typed() > before, `"${line}" to be typed`)
        tmux('send-keys', 'Enter')
      },
      async quit() {
        if (isRunning(pid)) process.kill(pid, 'SIGTERM')
        await until(() => !isRunning(pid))
      },
    }
    this.world.cleanups.push(() => terminal.quit())
    await terminal.shows(/❯/)
    return terminal
  }
}
