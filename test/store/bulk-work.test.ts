// The short cuts of imports, indexes and purges give what the plain way gives.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inflateSync } from 'node:zlib'
import fc from 'fast-check'
import { nameFor } from '../../lib/config/digest.ts'
import { remembering } from '../../lib/config/remembering.ts'
import { GatheredBytes } from '../../lib/store/gathered-bytes.ts'
import { roomFor, writeDeflated } from '../../lib/store/deflate.ts'

test('names are those that stored records and indexes already hold', () => {
  assert.deepEqual(['', 'posts', '照明 lane 7'].map(nameFor), [
    '9e3779b9811c9dc5',
    '3d69a2ff4c2edfdc',
    '8aa1ee809bf2019b',
  ])
})

test('gathered pieces keep their order across buffers, with a gap filled later', () => {
  const pieces = ['照明'.repeat(150_000), Buffer.alloc(1_200_000, 7), 'é', Buffer.alloc(0), 'end']
  const gathered = new GatheredBytes()
  gathered.write('start')
  const fill = gathered.leaveGap()
  for (const piece of pieces) gathered.write(piece)
  fill('later')
  const expected = Buffer.concat(['start', 'later', ...pieces].map((piece) => Buffer.from(piece)))
  assert.ok(Buffer.concat(gathered.buffers()).equals(expected))
})

test('zlib reads back any bytes, from the room that they were given', () => {
  const readsBack = (bytes) => {
    const target = Buffer.alloc(roomFor(bytes.length))
    const end = writeDeflated(target, 30, bytes)
    assert.ok(inflateSync(target.subarray(30, end)).equals(bytes))
  }
  const examples = [[Buffer.alloc(0)], [Buffer.alloc(1023, 255)]]
  const anyBytes = fc.uint8Array({ maxLength: 3000, size: 'max' })
  fc.assert(fc.property(anyBytes, readsBack), { seed: 1, numRuns: 50, examples })
})

test('an answer is found once, even an undefined one, until many others have been', () => {
  const found = []
  const ask = remembering((key) => void found.push(key))
  for (const key of ['a', 'a']) ask(key)
  assert.deepEqual(found, ['a'])
  for (let key = 0; key < 1000; key++) ask(key)
  ask('a')
  assert.equal(found.length, 1002)
})
