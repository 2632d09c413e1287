// The real Codex client, with a dummy key, a throwaway HOME and a scripted model.
import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { Model } from './model.ts'
import { needs, onPath } from './needs.ts'
import { ROOT } from './world.ts'

const PROCESSOR = { x64: 'x86_64', arm64: 'aarch64' }[process.arch]
const SYSTEM = { linux: 'unknown-linux-musl', darwin: 'apple-darwin' }[process.platform]
export const CODEX = onPath(
  join(
    ROOT,
    `test/clients/node_modules/@openai/codex-${process.platform}-${process.arch}`,
    `vendor/${PROCESSOR}-${SYSTEM}/bin/codex`,
  ),
)

export const withCodex = needs('the Codex client (npm ci in test/clients)', CODEX)

/** The client offers tools by the model's name: each by itself, or all inside one that runs JavaScript. */
export const MODELS = { withTools: 'gpt-5.5', withScripts: 'gpt-6.1-sol' }

export const shell = (cmd, more = {}) => ({
  type: 'function_call',
  name: 'exec_command',
  arguments: JSON.stringify({ cmd, yield_time_ms: 30_000, ...more }),
})
export const patchText = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n')
export const patch = (...lines) => ({
  type: 'custom_tool_call',
  name: 'apply_patch',
  input: patchText(...lines),
})
export const script = (input) => ({ type: 'custom_tool_call', name: 'exec', input })

function textOf({ content, output }) {
  const parts = content ?? output ?? []
  return typeof parts === 'string' ? parts : parts.map(({ text }) => text ?? '').join('\n')
}

const isFromModel = ({ role, type }) => role === 'assistant' || type?.endsWith('_call')

/** A stand-in for the Responses API. */
class ResponsesModel extends Model {
  async answer(request, response) {
    if (request.url !== '/v1/responses') return void response.writeHead(404).end('{}')
    const body = await json(request)
    const { input } = body
    const toModel = (items) =>
      items
        .filter((item) => !isFromModel(item))
        .map(textOf)
        .join('\n')
    const news = toModel(input.slice(input.findLastIndex(isFromModel) + 1))
    const pictures = input
      .flatMap(({ content }) => content ?? [])
      .flatMap(({ image_url: url }) => (url ? [Buffer.from(url.split(',')[1], 'base64')] : []))
    const turn = await this.turnAfter({ news, all: toModel(input), pictures, request: body })
    const id = crypto.randomUUID().replaceAll('-', '')
    const item = turn.type
      ? { ...turn, call_id: `call_${id}` }
      : {
          type: 'message',
          role: 'assistant',
          id: `msg_${id}`,
          content: [{ type: 'output_text', text: turn.text }],
        }
    const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ])
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    response.end()
  }
}

export class Codex {
  env = { SCRIPTED_KEY: 'none', SHELL: '/bin/bash' }

  static async in(project, model = MODELS.withTools) {
    const codex = new Codex()
    codex.project = project
    codex.model = await ResponsesModel.start(project.world)
    codex.home = join(project.world.home, '.codex')
    mkdirSync(codex.home, { recursive: true })
    // The world is under /tmp, which the sandbox would otherwise leave writable, store and all.
    writeFileSync(
      join(codex.home, 'config.toml'),
      `model = "${model}"
model_provider = "scripted"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false

[model_providers.scripted]
name = "Scripted"
base_url = "${codex.model.url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false

[features]
apps = false
plugins = false
daemon_auto_start = false
`,
    )
    return codex
  }

  start(args, input) {
    return this.project.world.start(CODEX, args, { cwd: this.project.path, env: this.env, input })
  }

  /** One `codex exec` run. Gives its session's id, its events, and what it printed beside them. */
  async exec(...args) {
    const { status, stdout, stderr } = await this.start(['exec', '--json', ...args]).done
    assert.equal(status, 0, stdout + stderr)
    const events = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    return { session: events[0].thread_id, events, stderr }
  }
}
