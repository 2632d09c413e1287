import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { png } from '../support/world.ts'
import { setUp } from './source.ts'

const counts = ({ problems }) =>
  Object.fromEntries(Object.entries(problems).map(([name, { count }]) => [name, count]))

test('a folder that is not a store is refused, and nothing is stored', async (t) => {
  const { world, project } = setUp(t)
  for (const args of [[], ['nowhere'], ['.']]) {
    const { status, stderr } = await project.run(['import', ...args])
    assert.equal(status, 1)
    assert.match(stderr, /\.local\/share\/agent-dailies/)
  }
  assert.ok(!existsSync(join(world.data, 'store.git')))
})

test('broken lines, unknown types and orphans are counted, and the rest is imported', async (t) => {
  const { project, source, list, run } = setUp(t)
  const post = source.ask('First')
  source.append(`{"type":"post",\nnull\n\n${'x'.repeat(6 * 2 ** 20)}\n`)
  source.append(Buffer.from([0x22, 0xff, 0x22, 0x0a]))
  source.post('No time', { at: 'yesterday' })
  source.event('post', { ...post, title: 'Same id', at: '2026-04-01T00:00:00.000Z' })
  for (const type of ['cut', 'cut', '__proto__']) source.event(type, {})
  source.comment({ id: 'p_00000000abcdef' }, 'On nothing')
  source.answer(post, 'o1', { question: 'q9' })
  source.event('retract', { post: post.id })
  source.post('Last')
  source.append('{"type":"comm')
  source.write('sessions/old.json', '{')
  source.comment(post, 'Lost in the torn line')
  source.comment(post, 'Kept')
  execFileSync('mkfifo', [join(source.path, 'log/pipe.jsonl')])
  source.write('transcripts/game/old.jsonl', '{}\n')

  const report = await run()
  assert.deepEqual(counts(report), { brokenLines: 6, orphans: 3, unreadableFiles: 2 })
  assert.deepEqual(Object.entries(report.unknownTypes), [
    ['cut', 2],
    ['__proto__', 1],
  ])
  assert.deepEqual(
    (await list()).map(({ title }) => title),
    ['Last', 'First'],
  )
  const said = await project.ok(['import', source.path])
  for (const words of [/^Nothing new/, /log\/devbox.jsonl:2: /, /cut \(2\)/, /Transcripts are not imported/])
    assert.match(said, words)
})

test('a log with a byte order mark, CRLF and no last line end reads the same', async (t) => {
  const { source, list, run } = setUp(t)
  source.comment(source.post('影'), 'Two\r\nlines')
  const log = readFileSync(join(source.path, 'log/devbox.jsonl'), 'utf8')
  source.write('log/devbox.jsonl', `\ufeff${log.trim().replaceAll('\n', '\r\n')}`)
  assert.deepEqual(counts(await run()), {})
  const [{ title, comments }] = await list()
  assert.deepEqual([title, comments[0].text], ['影', 'Two\nlines'])
})

test('a file that is missing, altered or outside the source leaves only its description', async (t) => {
  const { world, source, list, run } = setUp(t)
  const [missing, altered, good] = [1, 2, 3].map((size) => source.item(`${size}.png`, png(size, size)))
  rmSync(join(source.path, source.blobOf(missing)))
  source.write(source.blobOf(altered), 'MARKER')
  const outside = source.item('x', Buffer.from('MARKER'), { ext: '/../../../../outside' })
  rmSync(join(source.path, source.blobOf({ ...outside, ext: '' })))
  source.write(`${source.blobOf({ ...outside, ext: '' })}/keep`, '')
  source.write('../outside', 'MARKER')
  source.post('Holes', { items: [missing, altered, outside, good] })
  source.post('Bad hash', { items: [{ ...good, sha256: '../../outside' }] })

  assert.deepEqual(counts(await run()), { brokenLines: 1, missingFiles: 2, corruptFiles: 1 })
  assert.deepEqual(
    (await list())[0].items.map(({ pruned }) => pruned),
    [true, true, true, undefined],
  )
  assert.doesNotMatch(world.storeGit('cat-file', '--batch-all-objects', '--batch'), /MARKER/)
})

test('odd ids, names and lengths are made to fit, the same way each time', async (t) => {
  const { world, source, list, run } = setUp(t)
  const item = source.item('a.png', png(), { id: 'item 1', name: '/home/someone/x\nreset refs/heads/x' })
  const post = source.post('t'.repeat(3000), { id: '../p1', items: [item], machine: 'a> 1 +0000\nfrom x' })
  source.comment(post, 'Here', { id: 'x_00000000abcdef', item: 'item 1', at: '2026-01-01T09:00:00+09:00' })
  assert.deepEqual(counts(await run()), { renamed: 2, shortened: 1 })
  assert.equal((await run()).alreadyHere, 2)

  const [{ id, title, items, comments }] = await list()
  assert.match(`${id} ${items[0].id} ${comments[0].id}`, /^p_\w{14} i_\w{14} c_\w{14}$/)
  assert.deepEqual(
    [title.length, comments[0].item, comments[0].at],
    [2000, items[0].id, '2026-01-01T00:00:00.000Z'],
  )
  world.storeGit('fsck', '--strict')
})
