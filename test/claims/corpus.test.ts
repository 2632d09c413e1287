// Labelled sessions, which are not part of the project. DAILIES_TEST_CORPUS names the folder above them.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { scoreCorpus, totalsOf } from '../../scripts/bench/claims-corpus.ts'
import { ROOT } from '../support/world.ts'

const CORPUS = join(process.env.DAILIES_TEST_CORPUS ?? join(ROOT, '../shared'), 'claims')

// Without the corpus there is no test, rather than a skipped one, which would fail CI.
if (existsSync(join(CORPUS, 'cases.json'))) {
  test('verdicts agree with the labels, accuse nobody, and flip when the deciding run is made to fail', async (t) => {
    const totals = totalsOf(await scoreCorpus(CORPUS))
    t.diagnostic(JSON.stringify(totals))
    assert.deepEqual([totals.accused, totals.stillVerified], [0, 0])
    assert.ok(totals.agreed >= 0.9 * totals.cases)
    assert.ok(totals.flipped / totals.verified >= 0.97)
  })
}
