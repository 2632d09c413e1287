// What no real client can be made to do on demand: hang, ignore signals and leave children behind.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { askAgent } from '../../lib/agents/ask.ts'
import { Budget, parseDollars } from '../../lib/agents/budget.ts'
import { chooseAgent } from '../../lib/agents/choice.ts'
import { parseCommand } from '../../lib/cli/commands.ts'
import { enterWorld } from '../support/agents.ts'
import { calls, ClientSession, gives, says } from '../support/kept.ts'
import { isRunning } from '../support/processes.ts'
import { createWorld, until } from '../support/world.ts'

/** Its grandchild is in a session of its own. Gives a function that waits for the ids of both. */
function installStubborn(world) {
  const note = join(world.home, 'pids')
  const program = `process.on('SIGTERM', () => {})
    const { pid } = require('child_process').spawn('sleep', ['60'], { detached: true })
    require('fs').writeFileSync('${note}', process.pid + ' ' + pid)`
  world.stub('claude', `exec node -e "${program}"`)
  return () => until(() => existsSync(note) && readFileSync(note, 'utf8').match(/\d+/g))
}

test('an abort, a timeout and our own death leave no process and no file', async (t) => {
  const project = createWorld(t).project()
  const { world } = project
  const started = installStubborn(world)
  enterWorld(world)
  const [question, stopper] = [{ agent: chooseAgent('claude'), prompt: 'Hello' }, new AbortController()]
  const asked = askAgent({ ...question, signal: stopper.signal })
  const pids = await started()
  stopper.abort()
  await assert.rejects(asked, { code: 'agent-aborted' })
  await until(() => !pids.some(isRunning))

  const patch = { type: 'create', filePath: 'a.ts', content: 'export const cape = 1\n' }
  const { path } = new ClientSession(project).add(
    calls('w', 'Write', {}),
    gives('w', 'ok', patch),
    says('I added a cape.'),
  )
  const { child } = project.start(['verify', '--transcript', path, '--model'])
  const orphans = await until(async () => (await started())[0] !== pids[0] && started())
  child.kill('SIGKILL')
  await until(() => !orphans.some(isRunning))

  world.stub('claude', 'exec sleep 60')
  const budget = new Budget(1)
  await assert.rejects(askAgent({ ...question, budget, timeoutMs: 50 }), {
    code: 'agent-timeout',
    message: /0.05 s/,
  })
  assert.ok(budget.spent > 0 && budget.isEstimate)
  await until(() => readdirSync(world.env.TMPDIR).length === 0)
})

test("a client gets the login and the certificates, and not the parent's session", async (t) => {
  const passed = { CLAUDE_CODE_OAUTH_TOKEN: 'login', CLAUDE_CODE_USE_BEDROCK: '1', CODEX_HOME: '/none' }
  const withheld = {
    CLAUDECODE: '1',
    CLAUDE_CODE_SESSION_ID: 's',
    CLAUDE_CODE_MESSAGING_SOCKET: 'm',
    CODEX_THREAD_ID: 't',
  }
  const world = createWorld(t)
  world.stub('codex', 'env >"$HOME/env"; echo "warning: Old" >&2; echo "error: Unknown flag" >&2; exit 2')
  enterWorld(world)
  Object.assign(process.env, passed, withheld, { DAILIES_CA_CERTS: '/proxy.pem' })
  await assert.rejects(askAgent({ agent: chooseAgent('codex'), prompt: 'Hello' }), {
    code: 'agent-failed',
    message: /^Codex failed with status 2 \(error: Unknown flag\)/,
  })
  const lines = readFileSync(join(world.home, 'env'), 'utf8').split('\n')
  const seen = Object.fromEntries(
    lines.map((line) => line.split('=')).filter(([name]) => /^(CLAUDE|CODEX|NODE_EXTRA)/.test(name)),
  )
  assert.deepEqual(seen, { ...passed, NODE_EXTRA_CA_CERTS: '/proxy.pem' })
})

test('--model takes the next word only if it names a client', (t) => {
  const world = createWorld(t)
  enterWorld(world)
  process.env.PATH = join(world.folder, 'bin')
  const read = (line) => {
    const args = parseCommand('verify', line.split(' '))
    return [...Object.values(chooseAgent(args.get('model'))), ...args.positionals].join(' ')
  }
  assert.throws(() => read('--model'), { code: 'agent-missing', message: /Neither/ })
  world.stub('codex', '')
  assert.match(read('--model repo'), /^codex \S+ repo$/)
  assert.throws(() => read('--model claude'), { code: 'agent-missing', message: /Install Claude Code/ })
  world.stub('claude', '')
  assert.deepEqual(['--model', '--model codex:big repo', '--model=claude:opus[1m]'].map(read), [
    'claude haiku',
    'codex big repo',
    'claude opus[1m]',
  ])
  for (const bad of ['sonnet', 'claude:', 'claude:--bare'])
    assert.throws(() => read(`--model=${bad}`), { code: 'usage' })
  for (const bad of ['0', '-1', '1,50', 'Infinity', ''])
    assert.throws(() => parseDollars(bad), { code: 'usage' })
})

test('calls at once are never promised more than is left', async () => {
  const budget = new Budget(1)
  const cost = (dollars) => ({ dollars, isEstimate: false })
  const four = await Promise.all([1, 2, 3, 4].map(() => budget.take()))
  assert.deepEqual(
    four.map(({ dollars }) => dollars),
    [0.25, 0.25, 0.25, 0.25],
  )
  const stopper = new AbortController()
  const [leaving, fifth] = [budget.take(1, stopper.signal), budget.take()]
  stopper.abort()
  await assert.rejects(leaving, { code: 'agent-aborted' })
  four[0].settle(cost(0.125))
  assert.equal((await fifth).dollars, 0.125)
  const sixth = budget.take()
  for (const allowance of [...four, await fifth]) allowance.settle(cost(0.25))
  await assert.rejects(sixth, { code: 'agent-over-budget', message: /\$1.13 of \$1.00/ })
})
