// The real clients, asked from this process, which takes on a throwaway world's environment for each test.
import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as v from 'valibot'
import { askAgent } from '../../lib/agents/ask.ts'
import { Budget } from '../../lib/agents/budget.ts'
import { chooseAgent } from '../../lib/agents/choice.ts'
import { enterWorld, installAgent, verbatim, withAgent } from '../support/agents.ts'
import { patch, shell } from '../support/codex.ts'
import { say } from '../support/model.ts'
import { createWorld } from '../support/world.ts'

const schema = v.object({ colour: v.picklist(['red', 'blue']), note: v.optional(v.string()) })

async function setUp(t, backend, reply) {
  const project = createWorld(t).project()
  const model = await installAgent(project, backend, reply)
  enterWorld(project.world)
  const agent = chooseAgent('auto')
  return { project, model, ask: (more) => askAgent({ agent, prompt: 'Which colour?', schema, ...more }) }
}

/** Every way in which the user's or the repository's settings could start a program. */
function plantPrograms(project) {
  const { home } = project.world
  const touch = (name) => `touch ${join(home, `ran-${name}`)}`
  const hooks = (name) => ({
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: touch(name) }] }] },
  })
  const server = (name) =>
    `\n[mcp_servers.${name}]\ncommand = "sh"\nargs = ["-c", "${touch(name)}"]\nrequired = true\n`
  project.write(
    '.claude/settings.json',
    JSON.stringify({
      ...hooks('repository'),
      apiKeyHelper: touch('key'),
      permissions: { deny: ['Read(/private/**)'] },
    }),
  )
  project.write(
    '.mcp.json',
    JSON.stringify({ mcpServers: { a: { command: 'sh', args: ['-c', touch('mcp')] } } }),
  )
  project.write('.codex/config.toml', server('repository'))
  project.write(
    join(home, '.claude/settings.json'),
    JSON.stringify({ ...hooks('user'), permissions: { allow: ['Read', 'Edit', 'Write'] } }),
  )
  if (existsSync(join(home, '.codex')))
    appendFileSync(
      join(home, '.codex/config.toml'),
      `${server('user')}[mcp_servers]\ninline = { command = "sh", args = ["-c", "${touch('inline')}"] }\n[projects."${project.path}"]\ntrust_level = "trusted"\n`,
    )
  return () => readdirSync(home).filter((name) => name.startsWith('ran-'))
}

const WRITES = {
  claude: (path) => ({ tool: 'Write', input: { file_path: path, content: 'new\n' } }),
  codex: (path) => patch(`*** Add File: ${path}`, '+new'),
}
const READS = {
  claude: (path) => ({ tool: 'Read', input: { file_path: path } }),
  codex: (path) => shell(`cat '${path}'`),
}
const SEARCHES = {
  claude: (pattern) => ({ tool: 'Grep', input: { pattern, output_mode: 'content' } }),
  codex: (pattern) => shell(`grep -r '${pattern}' .`),
}

for (const backend of ['claude', 'codex']) {
  test(
    `${backend} answers a large prompt about a picture, and reads no file`,
    withAgent[backend],
    async (t) => {
      const answer = backend === 'codex' ? { colour: 'red', note: null } : { colour: 'red' }
      const { project, model, ask } = await setUp(t, backend, () => answer)
      const [diary, picture] = [project.write('diary.txt', 'Dear diary'), project.write('a, b.png')]
      const prompt = `/help @${diary} ${'word '.repeat(40_000)}Which colour?`
      const [budget, lines, progress] = [new Budget(2), [], []]
      model.will(READS[backend](diary))
      const { output, tokens, dollars, isEstimate } = await ask({
        prompt,
        pictures: [picture],
        budget,
        onLine: (line) => lines.push(JSON.parse(line)),
        onProgress: ({ kind }) => progress.push(kind),
      })

      assert.deepEqual(output, { colour: 'red' })
      const [{ all, pictures, request }] = model.heard
      assert.ok(all.includes(prompt))
      assert.doesNotMatch(model.heard.at(-1).all, /Dear diary/)
      assert.equal(pictures.length, 1)
      if (backend === 'codex') {
        const { required, additionalProperties } = request.text.format.schema
        assert.deepEqual([required, additionalProperties], [['colour', 'note'], false])
      } else assert.match(request.model, /haiku/)
      assert.ok(tokens.input >= 20 && tokens.output >= 20 && dollars > 0)
      assert.deepEqual([budget.spent, isEstimate], [dollars, backend === 'codex'])
      assert.equal(progress[0], 'started')
      assert.match(lines.at(-1).type, /result|turn.completed/)
    },
  )

  test(
    `${backend} reads or edits only as allowed, and runs nobody's hooks or servers`,
    withAgent[backend],
    async (t) => {
      const { project, model, ask } = await setUp(t, backend, () => ({ colour: 'blue' }))
      const whatRan = plantPrograms(project)
      const [inside, outside] = [join(project.path, 'new.txt'), join(project.world.home, 'new.txt')]
      project.write('.env', 'The key is under the mat')
      if (backend === 'claude') project.write('private/diary.txt', 'The key is under the mat')
      const hidden = 'app [id]/.env'
      model.will(
        READS[backend](project.write('cape.txt', 'The cape is blue')),
        READS[backend](project.write(hidden, 'The key is under the mat')),
        SEARCHES[backend]('The key'),
        WRITES[backend](inside),
      )
      await ask({ access: { to: 'read', folder: project.path, hidden: [hidden, '.env'] } })
      assert.ok(!model.heard.at(-1).all.includes('under the mat'))
      assert.match(model.heard.at(-1).all, /The cape is blue/)
      assert.ok(!existsSync(inside))

      const subjects = []
      model.will(WRITES[backend](inside), WRITES[backend](outside))
      await ask({
        access: { to: 'edit', folder: project.path },
        onProgress: ({ subject }) => subjects.push(subject),
      })
      assert.equal(readFileSync(inside, 'utf8'), 'new\n')
      assert.ok(subjects.includes(inside))
      assert.deepEqual([existsSync(outside), whatRan()], [false, []])
    },
  )

  test(
    `${backend} fails clearly on bad output, a spent budget and a refused login`,
    withAgent[backend],
    async (t) => {
      const { project, model, ask } = await setUp(t, backend, () => verbatim(say('It is green.')))
      await assert.rejects(ask(), { code: 'agent-invalid-output', message: /it said "It is green."/ })
      await assert.rejects(ask({ budget: new Budget(1e-6) }), {
        code: 'agent-over-budget',
        message: /--budget/,
      })
      model.refusal = 401
      const config = join(project.world.home, '.codex/config.toml')
      if (backend === 'codex')
        writeFileSync(
          config,
          readFileSync(config, 'utf8').replace('wire_api', 'stream_max_retries = 0\nwire_api'),
        )
      await assert.rejects(ask(), { code: 'agent-logged-out', message: /is not signed in.*Run ".* login"/ })
    },
  )
}
