import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { generatedFiles } from '../../scripts/generated-files.ts'
import { createWorld, ROOT } from '../support/world.ts'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')

test('the JSON Schemas and the command reference are current', () => {
  for (const [path, text] of generatedFiles())
    assert.equal(read(path), text, `run "npm run generate" for ${path}`)
})

test('the plugin has the package’s version, since the client updates only when that changes', () => {
  assert.equal(
    JSON.parse(read('.claude-plugin/plugin.json')).version,
    JSON.parse(read('package.json')).version,
  )
})

test('a skipped test is listed, and under CI it fails the run', async (t) => {
  const world = createWorld(t)
  const file = world
    .project()
    .write(
      'skips.test.mjs',
      "import { test } from 'node:test'\ntest('a', () => {})\ntest('b', { skip: 'needs x' })",
    )
  const flags = ['--import', 'tsx', '--test', '--test-reporter', join(ROOT, 'scripts/test-reporter.ts'), file]
  const run = (env) => world.start(process.execPath, flags, { cwd: ROOT, env }).done
  const [local, inCi] = await Promise.all([run({}), run({ CI: 'true' })])
  assert.match(local.stdout, /SKIPPED \(needs x\): b\n1 passed, 0 failed, 1 skipped\n$/)
  assert.match(inCi.stdout, /\n1 passed, 1 failed\n$/)
  assert.deepEqual([local.status, inCi.status], [0, 1])
})
