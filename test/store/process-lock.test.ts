import assert from 'node:assert/strict'
import fs, { existsSync, writeFileSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { test } from 'node:test'
import { WHILE_ALIVE, withProcessLock } from '../../lib/config/process-lock.ts'
import { markProcess, sleep } from '../../lib/config/processes.ts'
import { createWorld } from '../support/world.ts'

const DEAD = JSON.stringify({ ...markProcess(), started: 'earlier', bootedAt: 0 })

test('two that find a lock abandoned at one moment still take turns', async (t) => {
  const path = join(createWorld(t).folder, 'lock')
  writeFileSync(path, DEAD)
  const steps = []
  const take = () =>
    withProcessLock(path, WHILE_ALIVE, async () => {
      steps.push('in')
      await sleep(30)
      steps.push('out')
    })
  // The second comes just as the first is about to remove the lock.
  const takers = []
  const { unlinkSync } = fs
  const unlinking = t.mock.method(fs, 'unlinkSync', (file) => {
    if (file === path) {
      unlinking.mock.restore()
      syncBuiltinESMExports()
      takers.push(take())
    }
    unlinkSync(file)
  })
  syncBuiltinESMExports()
  await take()
  await Promise.all(takers)
  assert.deepEqual(steps, ['in', 'out', 'in', 'out'])
})

test('a process that was killed while breaking a lock holds up nobody', async (t) => {
  const path = join(createWorld(t).folder, 'lock')
  for (const file of [path, `${path}-breaking`]) writeFileSync(file, DEAD)
  assert.equal(await withProcessLock(path, WHILE_ALIVE, async () => 'ran'), 'ran')
  assert.equal(existsSync(`${path}-breaking`), false)
})
