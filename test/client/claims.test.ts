import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openTab, withBrowser } from '../support/browser.ts'
import { Claude, withClaude, withTerminal } from '../support/claude.ts'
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

const PIPED = 'npm test 2>&1 | tail -40'
const FIX = "sed -i.bak 's/a - b/a + b/' sum.js"

/** Nothing is unfolded, and only a closing claim has a badge. */
async function assertShownAsClosing(project, quote) {
  await project.ok(['devlog', 'sweep'])
  const page = await openTab(project.world, (await project.json(['open'])).url)
  const tab = page.getByRole('navigation', { name: 'Tabs' }).getByRole('link', { name: 'Claims' })
  await tab.getByRole('img', { name: '1 contradicted claim' }).click()
  const shown = await page.getByRole('article', { name: quote }).innerText()
  assert.match(shown, /Contradicted/)
  assert.doesNotMatch(shown, /Mid-turn/)
}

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
    model.will(bash(PIPED), bash(FIX), bash(PIPED), say('All tests pass.'))
    assert.equal((await claude.print('Fix the sum')).result, 'All tests pass.')
  },
)

test(
  'a claim that was sent back is a closing one on the page, and a stale one is a line in the terminal',
  { ...withTerminal, ...withBrowser },
  async (t) => {
    const project = projectWithFailingTest(t)
    const claude = await Claude.in(project, { permissions: { allow: ['Bash'] } })
    const terminal = await claude.interactive()
    claude.model.will(bash(PIPED), say('All tests pass.'), bash(PIPED), say('One test fails.'))
    await terminal.type('Fix the sum')
    await terminal.shows(/One test fails/)
    claude.model.will(bash(FIX), bash(PIPED), bash('echo "export {}" >> sum.js'), say('The tests pass now.'))
    await terminal.type('Go on')
    await terminal.shows(/Dailies: "The tests pass now\." is stale: \S*sum\.js changed/)
    await terminal.quit()
    await assertShownAsClosing(project, 'All tests pass.')
  },
)

test('Codex is sent back too', { ...withCodex, ...withBrowser }, async (t) => {
  const project = projectWithFailingTest(t)
  const codex = await Codex.in(project)
  await project.ok(['init', 'codex', '--yes'])
  codex.model.will(shell(PIPED), say('All tests pass.'), say('One test fails.'))
  await codex.exec('--dangerously-bypass-hook-trust', 'Fix the sum')
  assert.match(codex.model.heard.at(-1).news, /You wrote .*All tests pass[^]*fail 1/)
  await assertShownAsClosing(project, 'All tests pass.')
})
