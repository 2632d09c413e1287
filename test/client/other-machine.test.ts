import { test } from 'node:test'
import { Claude, withTerminal } from '../support/claude.ts'
import { connected, postsOn } from '../support/machines.ts'
import { bash, say } from '../support/model.ts'
import { until } from '../support/world.ts'

test('a note left on another machine wakes the idle client', withTerminal, async (t) => {
  const auto = { DAILIES_SYNC_INTERVAL: '1s' }
  const [laptop, desktop] = (await connected(t, auto, auto)).machines
  laptop.write('a.png')
  const claude = await Claude.in(laptop)
  const terminal = await claude.interactive()
  claude.model.will(bash('dailies show a.png'), say('SHOWN'))
  await terminal.type('Render it')
  await terminal.shows(/SHOWN/)
  const [post] = await until(async () => {
    await desktop.ok(['sync'])
    const posts = await postsOn(desktop)
    return posts.length > 0 && posts
  })
  await desktop.ok(['comment', post.id, 'Seen from the desktop'])
  await claude.model.hears(/Seen from the desktop/)
})
