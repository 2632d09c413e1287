import assert from 'node:assert/strict'
import { test } from 'node:test'
import { connectTab } from '../support/tab.ts'
import { createWorld } from '../support/world.ts'

test('every word must be somewhere in a thread, however it was typed', async (t) => {
  const world = createWorld(t)
  const [game, site] = [world.project('game', { branch: 'game-12-cape' }), world.project('site')]
  const cape = await game.show('マントの色', { session: 'a' })
  const question = await game.ask('Café sign?', { session: 'b' })
  const other = await site.show('港口的阴影 sign')
  await game.ok(['comment', cape.id, 'Too\ndark'])
  await game.ok(['answer', question.id, 'A', '--note', 'bigger letters'])
  const tab = await connectTab(world, cape.url)
  const find = async (query, scope = 'all') =>
    (await tab.data(`search/${scope}/latest`, query)).posts.map(({ id }) => id)

  const expected = {
    ﾏﾝﾄ: [cape.id],
    まんと: [cape.id],
    '色　DARK': [cape.id],
    阴影: [other.id],
    ＣＡＦＥ: [question.id],
    'b.png letters': [question.id],
    'GAME-12': [question.id, cape.id],
    sign: [other.id, question.id],
    'dark letters': [],
    '"too dark" a.png': [cape.id],
    '“dark too”': [],
    p_: [],
    [cape.id]: [cape.id],
    [`i_${other.items[0].id.slice(-6)}`]: [other.id],
  }
  for (const [query, ids] of Object.entries(expected)) assert.deepEqual(await find(query), ids, query)
  const { scopes } = await tab.data(`post/${cape.id}`)
  assert.deepEqual(await find('sign', cape.projectId), [question.id])
  assert.deepEqual(await find('a.png', scopes.at(-1)), [cape.id])
  assert.deepEqual(await find(other.id, cape.projectId), [])
  assert.deepEqual(await find('sign', 'waiting'), [])
})
