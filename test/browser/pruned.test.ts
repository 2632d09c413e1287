import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { withBrowser } from '../support/browser.ts'
import { connectTab } from '../support/tab.ts'
import { png } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import { reported, startScreening } from './media-page.ts'
import { AGENT, postTitled } from './page.ts'

test('a pruned file keeps its shape and its notes, and is never asked for', withBrowser, async (t) => {
  const screening = await startScreening(t)
  const { world, project, page, requests } = screening
  project.write('cape.png', png(320, 200))
  project.write('hood.png', png(320, 200, [0, 90, 0]))
  const { post, url } = await project.json(['show', 'cape.png', 'hood.png', '--title', 'First'], AGENT)
  const [cape] = post.items
  const tab = await connectTab(world, url)
  const before = await tab.data(`post/${post.id}`)
  await tab.send({
    type: 'comment',
    key: 'note-on-cape',
    projectId: before.projectId,
    post: post.id,
    item: cape.id,
    text: 'Too dark',
  })
  project.write('cape.png', png(320, 200, [0, 0, 90]))
  await project.ok(['show', 'cape.png', '--title', 'Second'], AGENT)
  const tile = postTitled(page, 'First').getByRole('group', { name: 'cape.png' })
  const sizeOfStage = (): Promise<number[]> =>
    tile.locator('.stage').evaluate((stage) => [stage.clientWidth, stage.clientHeight])
  const size = await sizeOfStage()

  // A file with a note that is still queued is not pruned.
  await project.hook('UserPromptSubmit', AGENT.session, { prompt: 'Go on' })
  await tile.getByText('Delivered').waitFor()
  await project.ok(['prune', '--older-than', new Date().toISOString(), '--yes'])
  await tile.getByText('bytes were pruned').waitFor()
  assert.deepEqual(await sizeOfStage(), size)
  requests.length = 0
  await page.reload()
  await tile.getByText('Too dark').waitFor()
  assert.equal(await tile.getByRole('button', { name: /^(Download|Compare|Copy) cape/ }).count(), 0)
  await assertAccessible(page, 'pruned')
  await tile.getByRole('button', { name: 'View cape.png full screen' }).click()
  const dialog = page.getByRole('dialog', { name: 'cape.png' })
  await dialog.getByText('bytes were pruned').waitFor()
  assert.equal(await dialog.getByRole('button', { name: /Point|Zoom in|Download/ }).count(), 0)
  await page.keyboard.press('d')
  await dialog.locator('.toast', { hasText: 'pruned' }).waitFor()
  await page.keyboard.press('Escape')
  await postTitled(page, 'Second').getByRole('button', { name: 'Compare cape.png' }).click()
  await page.getByText('Now choose Compare on another file').waitFor()
  assert.deepEqual(
    requests.filter((address) => address.includes(`/${cape.id}/`)),
    [],
  )
  assert.deepEqual(reported(screening), [])

  assert.equal((await fetch(`${tab.origin}/${before.items[0].url}`)).status, 410)
  const zip = await (await fetch(`${tab.origin}/${before.archive}`)).text()
  assert.deepEqual([...new Set(zip.match(/(cape|hood)\.png/g))], ['hood.png'])

  const folder = join(world.folder, 'site')
  await project.ok(['export', folder])
  assert.equal(existsSync(join(folder, 'media', cape.id)), false)
  await page.goto(pathToFileURL(join(folder, 'index.html')).href)
  await tile.getByText('bytes were pruned').waitFor()
})
