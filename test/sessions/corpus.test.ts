// Real transcripts, which are not part of the project. DAILIES_TEST_CORPUS names a folder of them.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import { exportSession } from '../../lib/sessions/atif/export.ts'
import { filesUnder, sessionInFile } from '../../lib/sessions/sources/files.ts'
import { ROOT } from '../support/world.ts'
import { assertValid, editsIn } from './atif-rules.ts'
import { read } from './transcripts.ts'

const CORPUS = process.env.DAILIES_TEST_CORPUS ?? join(ROOT, '../shared')
const paths = ['claims', 'clients/payloads/transcript']
  .flatMap((folder) => filesUnder(join(CORPUS, folder), 4))
  .filter((path) => /\.jsonl(?:\.gz)?$/.test(path))

const textOf = (path) =>
  (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString()

/** By the words in which the client confirms an edit to the model, without parsing anything. */
function confirmedEdits(text) {
  const confirmations = text.matchAll(
    /"tool_use_id":"(\w+)","type":"tool_result","content":"(?:File created successfully|The file [^"]+? has been updated|Updated cell)/g,
  )
  const byShell = text.match(/"filePath":"[^"]+","hunks":/g) ?? []
  return new Set(Array.from(confirmations, ([, id]) => id)).size + byShell.length
}

// Without the corpus there is no test, rather than a skipped one, which would fail CI.
if (paths.length > 0) {
  test('every real transcript parses and exports, with as many edits as the client confirmed', async (t) => {
    let total = 0
    for (const path of paths) {
      const source = await sessionInFile(path)
      const expected = confirmedEdits(
        [path, ...source.subagents.map(({ name }) => name)].map(textOf).join(''),
      )
      const { of, tally } = await read(source)
      const { trajectory } = await exportSession({ source, id: path })
      assertValid(trajectory)
      assert.deepEqual(
        [path, of('edit').length, editsIn(trajectory).length, tally.broken, tally.unknown],
        [path, expected, expected, 0, 0],
      )
      assert.equal(/(?:Users|home)[/-]dev\d*\b.{0,40}/.exec(JSON.stringify(trajectory))?.[0], undefined)
      total += expected
    }
    t.diagnostic(`${paths.length} transcripts, ${total} edits`)
  })
}

if (existsSync(join(CORPUS, 'claims/cases.json'))) {
  test('each labelled sentence is in a message on the line that its label gives', async () => {
    for (const { id, blob, line, quote } of JSON.parse(textOf(join(CORPUS, 'claims/cases.json')))) {
      const { of } = await read(await sessionInFile(join(CORPUS, `claims/transcripts/${blob}.jsonl.gz`)))
      assert.ok(
        of('message').some((message) => message.line === line && message.text.includes(quote)),
        id,
      )
    }
  })
}
