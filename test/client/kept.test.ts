// What the real clients write about a secret file, and what is kept of it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Claude, withClaude } from '../support/claude.ts'
import { Codex, MODELS, patch, patchText, script, shell, withCodex } from '../support/codex.ts'
import { everythingIn } from '../support/kept.ts'
import { bash, say } from '../support/model.ts'
import { createWorld } from '../support/world.ts'

function projectWithSecret(t) {
  const project = createWorld(t).project()
  project.write('.env', 'COLOUR=MARKER-one\nMARKER-two\n')
  project.git('add', '.env')
  project.git('commit', '-q', '-m', 'Settings')
  return project
}

async function assertKeptWithoutIt(project) {
  await project.ok(['devlog', 'sweep'])
  const stored = everythingIn(project.world)
  assert.match(stored, /All done/)
  assert.match(stored, /\[REDACTED: secret file\]/)
  assert.equal(/.{0,300}(?:MARKER|iVBOR)/.exec(stored)?.[0], undefined)
}

test('Claude Code reads, edits and searches .env, and none of it is kept', withClaude, async (t) => {
  const project = projectWithSecret(t)
  const claude = await Claude.in(project, { bashEditDiffEnabled: true })
  const [file_path, picture] = [`${project.path}/.env`, project.write('../a.png')]
  project.write('.git/generate.sh', 'echo MARKER-generated >> .env')
  claude.model.will(
    { tool: 'Read', input: { file_path } },
    { tool: 'Edit', input: { file_path, old_string: 'MARKER-one', new_string: 'MARKER-three' } },
    { tool: 'Edit', input: { file_path, old_string: 'MARKER-absent', new_string: 'MARKER' } },
    { tool: 'Write', input: { file_path: `${file_path}.local`, content: 'MARKER-written' } },
    bash('sh .git/generate.sh'),
    bash('git diff; grep -rn COLOUR .'),
    { tool: 'Read', input: { file_path: picture } },
    say('All done'),
  )
  await claude.print('Look at @.env', ['--allowedTools', 'Bash,Read,Edit,Write'])
  await assertKeptWithoutIt(project)
})

const CHANGE = ['*** Update File: .env', '@@', '-MARKER-two', '+MARKER-three']
const CODEX_TURNS = {
  [MODELS.withTools]: [shell('cat .env'), patch(...CHANGE)],
  [MODELS.withScripts]: [
    script('text(await tools.exec_command({ cmd: "cat .env" }))'),
    script(`text(await tools.apply_patch(${JSON.stringify(patchText(...CHANGE))}))`),
    script('text(await tools.exec_command({ cmd: "git diff" }))'),
  ],
}

for (const [model, turns] of Object.entries(CODEX_TURNS)) {
  test(`Codex with ${model} prints and patches .env, and none of it is kept`, withCodex, async (t) => {
    const project = projectWithSecret(t)
    const codex = await Codex.in(project, model)
    codex.model.will(...turns, say('All done'))
    await codex.exec('Change the settings')
    await assertKeptWithoutIt(project)
  })
}
