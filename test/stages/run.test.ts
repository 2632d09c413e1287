import assert from 'node:assert/strict'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { useDataHome } from '../../lib/config/paths.ts'
import { eraseOldRuns, eraseRuns, journalsOf, runFolder } from '../../lib/stages/journal.ts'
import { beginRun, findRun, holdRun } from '../../lib/stages/open-run.ts'

const home = mkdtempSync(join(tmpdir(), 'dailies-test-'))
useDataHome(home)
after(() => rmSync(home, { recursive: true }))
const quiet = { working() {}, finished() {} }

test('a loop resumes where it died, a lost call counts in full, and a run can start at a stage', async () => {
  const ran = []
  const work = (dieAt) => async (run) => {
    const step = (name, round) =>
      run.stage(
        name,
        async (stage) => {
          ran.push(`${name}${round}`)
          await stage.pay(0.5, async () => {
            if (`${name}${round}` === dieAt) throw new Error('died')
            return { dollars: 0.1 }
          })
          return round
        },
        { round },
      )
    await step('plan', 1)
    for (let round = 1; (await step('fix', round)) < 2; round++) await step('test', round)
    return run.dollars.toFixed(2)
  }
  await assert.rejects(holdRun(beginRun('loop', 'a', { depth: 2 }), quiet, work('test1')), /died/)
  const journal = findRun('loop', 'a')
  assert.deepEqual(journal.options, { depth: 2 })
  assert.equal(await holdRun(journal, quiet, work()), '0.90')
  assert.deepEqual(ran.splice(0), ['plan1', 'fix1', 'test1', 'test1', 'fix2'])

  await holdRun(journal, quiet, async (run) => {
    assert.throws(() => run.startAt('ship'), /It has: plan, fix, test/)
    assert.throws(() => holdRun(journal, quiet, work()), /still going on/)
    run.startAt('test')
    assert.equal(await work()(run), '1.10')
    run.end()
  })
  assert.deepEqual(ran, ['test1', 'fix2'])
  assert.throws(() => findRun('loop', 'a'), /no unfinished run/)
})

test('old runs go, and a run that is erased while it works leaves nothing', async () => {
  for (let count = 0; count < 12; count++) beginRun('many', 'b', {})
  assert.equal(journalsOf('many').length, 10)
  const journal = beginRun('many', 'c', {})
  const work = (run) =>
    run.stage('read', () => {
      eraseOldRuns('many', Date.now() + 8 * 86_400_000)
      assert.deepEqual(
        journalsOf('many').map(({ id }) => id),
        [journal.id],
      )
      eraseRuns('c')
      return 'words of a removed post'
    })
  await assert.rejects(holdRun(journal, quiet, work), /was erased meanwhile/)
  assert.equal(existsSync(runFolder(journal.id)), false)
})
