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

test('a failure fails the run; a skip is listed, and fails it under CI', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const reporter = join(ROOT, 'scripts/test-reporter.ts')
  const runner = `import { run } from 'node:test'; import { reporter } from '${reporter}'
    run({ files: [process.argv[2]] }).compose(reporter).pipe(process.stdout)`
  const run = (name, second, env) => {
    const tests = project.write(
      `${name}.mjs`,
      `import { test } from 'node:test'; test('a', () => {}); test('b', ${second})`,
    )
    const args = ['--import', 'tsx', project.write(`run-${name}.mjs`, runner), tests]
    return world.start(process.execPath, args, { cwd: ROOT, env }).done
  }
  const local = await run('local', "{ skip: 'needs x' }")
  const inCi = await run('ci', "{ skip: 'needs x' }", { CI: 'true' })
  const failing = await run('failing', '() => Promise.reject(new Error())')
  assert.match(local.stdout, /SKIPPED \(needs x\): b\n1 passed, 0 failed, 1 skipped\n$/)
  for (const { stdout } of [inCi, failing]) assert.match(stdout, /\n1 passed, 1 failed\n$/)
  assert.deepEqual([local.status, inCi.status, failing.status], [0, 1, 1])
})
