// The real clients on a world's PATH, as `--model` finds them, behind a model that answers by what it is asked.
import { quote } from '../../lib/shell/quote.ts'
import { Claude, CLAUDE, withClaude } from './claude.ts'
import { Codex, CODEX, withCodex } from './codex.ts'
import { say } from './model.ts'

export const withAgent = { claude: withClaude, codex: withCodex }

class Verbatim {
  constructor(turn) {
    this.turn = turn
  }
}

/** A reply that is sent as it is, such as `say('No')` or a tool call, and not as the structured answer. */
export const verbatim = (turn) => new Verbatim(turn)

/**
 * `reply(news, {all, pictures, request})` gives the object that the model answers with, or a `verbatim` turn.
 * The stub carries the dummy login, so commands need no variables of their own. Gives the scripted model.
 */
export async function installAgent(project, backend, reply, settings) {
  const isClaude = backend === 'claude'
  const { model, env } = await (isClaude ? Claude.in(project, settings) : Codex.in(project))
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`)
  project.world.stub(backend, `${variables.join(' ')} exec ${quote(isClaude ? CLAUDE : CODEX)} "$@"`)
  model.otherwise = async (news, heard) => {
    if (news.includes('Structured output provided successfully')) return say('Done.')
    const answer = await reply(news, heard)
    if (answer instanceof Verbatim) return answer.turn
    return isClaude ? { tool: 'StructuredOutput', input: answer } : say(JSON.stringify(answer))
  }
  return model
}

/** Node's own variables stay, since they tell this process to report to the runner. */
export function replaceEnvironment(variables) {
  for (const name of Object.keys(process.env)) if (!name.startsWith('NODE_TEST')) delete process.env[name]
  Object.assign(process.env, variables)
}

/** For calling `askAgent` from the test's own process, which has the world's environment until the world closes. */
export function enterWorld(world) {
  const ours = { ...process.env }
  replaceEnvironment(world.env)
  world.cleanups.push(() => replaceEnvironment(ours))
}
