// From what follows `--model` to a client and a model.
import { resolve } from 'node:path'
import { UserError } from '../config/errors.ts'
import { onPath } from '../config/on-path.ts'
import { oneLine } from '../config/plain-text.ts'
import { isInsideCodex } from '../config/settings.ts'
import { BACKENDS, type Agent, type Backend, type Client } from './call.ts'
import { claude } from './claude.ts'
import { codex } from './codex.ts'
import { AgentError } from './errors.ts'

export const CLIENTS: Record<Backend, Client> = { claude, codex }

export const MODEL_NAME = /^\w[\w.:/@[\]-]*$/
const CHOICE = /^(claude|codex)(?::(.+))?$/

export function programOf(backend: Backend): string {
  const program = onPath(backend)
  if (program) return resolve(program)
  throw new AgentError(
    'agent-missing',
    `"${backend}" is not on PATH. Install ${CLIENTS[backend].title} and sign in, or choose the other client.`,
  )
}

export function installedBackend(): Backend | undefined {
  return (isInsideCodex() ? BACKENDS.toReversed() : BACKENDS).find((name) => onPath(name))
}

/** Takes `auto`, `claude`, `codex`, `claude:MODEL` or `codex:MODEL`. Without a model, it is a cheap one. */
export function chooseAgent(typed: string, flag = '--model'): Agent {
  const [, named, model] = CHOICE.exec(typed) ?? []
  if ((!named && typed !== 'auto') || (model && !MODEL_NAME.test(model)))
    throw new UserError(
      'usage',
      `${flag} is "${oneLine(typed)}". It takes claude, codex, claude:MODEL or codex:MODEL, as in ${flag}=claude:sonnet.`,
    )
  const backend = BACKENDS.find((name) => name === named) ?? installedBackend()
  if (!backend)
    throw new AgentError(
      'agent-missing',
      'Neither "claude" nor "codex" is on PATH. Install Claude Code or Codex, and sign in.',
    )
  programOf(backend)
  return { backend, model: model ?? CLIENTS[backend].cheapModel() }
}

export function describeAgent({ backend, model }: Agent): string {
  return model ? `${CLIENTS[backend].title} (${model})` : CLIENTS[backend].title
}

/** Each client once, with the models that it will use. */
export function describeAgents(agents: readonly Agent[]): string {
  const clients = [...new Set(agents.map(({ backend }) => backend))].map((backend) => {
    const models = [...new Set(agents.flatMap((agent) => (agent.backend === backend ? [agent.model] : [])))]
    const named = models.some(Boolean) ? models.map((model) => model ?? 'its usual model') : []
    return describeAgent({ backend, model: named.join(', ') })
  })
  return clients.join(' and ')
}
