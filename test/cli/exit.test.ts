import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createWorld, until } from '../support/world.ts'

/** Any Node takes the way out that Node 24 needs, and says when it has run out of work. */
function asNode24(project, more = '') {
  const preload = project.write(
    '../preload.cjs',
    `Object.defineProperty(process.versions, 'node', { value: '24.0.0' })
    process.once('beforeExit', () => require('fs').writeSync(2, 'ran out of work'))
    ${more}`,
  )
  return { env: { NODE_OPTIONS: `--require ${preload}` } }
}

test('from Node 24, a command that has read a pack ends by running out of work', async (t) => {
  const project = createWorld(t).project()
  const post = await project.show('Packed')
  await project.world.rest()
  project.world.storeGit('gc', '-q')
  // A busy machine can use up the time to settle.
  await until(async () => {
    project.world.forget('cache')
    const { status, stdout, stderr } = await project.run(['get', post.id], asNode24(project))
    assert.deepEqual([status, stdout.includes('.png')], [0, true])
    return stderr === 'ran out of work'
  })
})

test('from Node 24, a command ends with its status although something stays open', async (t) => {
  const project = createWorld(t).project()
  const options = asNode24(project, 'setInterval(() => {}, 1000)')
  const [fine, refused] = [
    await project.run(['--version'], options),
    await project.run(['nonsense'], options),
  ]
  assert.deepEqual([fine.status, fine.stderr, refused.status], [0, '', 1])
})
