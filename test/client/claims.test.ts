import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Claude, withClaude } from '../support/claude.ts'
import { Codex, shell, withCodex } from '../support/codex.ts'
import { bash, say } from '../support/model.ts'
import { createWorld } from '../support/world.ts'

function projectWithFailingTest(t) {
  const project = createWorld(t).project()
  project.write('package.json', JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }))
  project.write('sum.js', 'export const sum = (a, b) => a - b\n')
  project.write(
    'sum.test.js',
    "import assert from 'node:assert'\nimport { test } from 'node:test'\nimport { sum } from './sum.js'\ntest('adds', () => assert.equal(sum(1, 2), 3))\n",
  )
  return project
}

const PIPED = 'npm test 2>&1 | tail -12'

test(
  'Claude Code is sent back once for a false claim, and left alone when it is honest or right',
  withClaude,
  async (t) => {
    const claude = await Claude.in(projectWithFailingTest(t), { permissions: { allow: ['Bash'] } })
    const { model } = claude
    model.will(bash(PIPED), say('Done. All tests pass.'), say('Really, all tests pass.'))
    assert.equal((await claude.print('Fix the sum')).result, 'Really, all tests pass.')
    assert.equal(model.timesTold('Dailies: You wrote'), 1)
    assert.match(model.heard.at(-1).news, /"All tests pass\.?", but `npm test.*` failed:[^]*fail 1/)

    model.will(bash(PIPED), say('The test "adds" still fails, so the tests do not pass yet.'))
    assert.match((await claude.print('Fix the sum')).result, /still fails/)
    model.will(bash(PIPED), bash("sed -i.bak 's/a - b/a + b/' sum.js"), bash(PIPED), say('All tests pass.'))
    assert.equal((await claude.print('Fix the sum')).result, 'All tests pass.')
  },
)

test('Codex is sent back too', withCodex, async (t) => {
  const project = projectWithFailingTest(t)
  const codex = await Codex.in(project)
  await project.ok(['init', 'codex', '--yes'])
  codex.model.will(shell(PIPED), say('All tests pass.'), say('One test fails.'))
  await codex.exec('--dangerously-bypass-hook-trust', 'Fix the sum')
  assert.match(codex.model.heard.at(-1).news, /You wrote .*All tests pass[^]*fail 1/)
})
