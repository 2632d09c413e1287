import assert from 'node:assert/strict'
import { renameSync } from 'node:fs'
import { test } from 'node:test'
import type { WebSocketRoute } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import { AGENT, connected, postTitled, startReview } from './page.ts'
import { clickRemove } from './removal-page.ts'
import { startSharedReview } from './two-machines.ts'

test('a click syncs, and a problem shows even with the sidebar hidden', withBrowser, async (t) => {
  const { page, other, remote } = await startSharedReview(t, 'tech-artist')
  const state = page.getByTitle('Sync now')
  await other.show('Cape', AGENT)
  await other.ok(['sync'])
  await state.click()
  await postTitled(page, 'Cape').waitFor()
  await state.getByText('Synced just now').waitFor()

  renameSync(remote, `${remote}.away`)
  await state.click()
  await state.getByText('Sync failed').waitFor()
  assert.match(await page.locator('.sync-status').getByRole('status').innerText(), /remote/)
  await assertAccessible(page, 'sync problem')
  const warning = page.locator('.top-bar').getByRole('button', { name: 'Sync failed' })
  assert.equal(await warning.isVisible(), false)
  await page.getByRole('button', { name: 'Close the sidebar' }).click()
  await warning.click()

  renameSync(`${remote}.away`, remote)
  await state.press('Enter')
  await state.getByText('Synced just now').waitFor()
})

test('a removal in the page reaches the other machine, and says so first', withBrowser, async (t) => {
  const { project, page, other, exchange } = await startSharedReview(t, 'tech-artist')
  const boots = await project.show('Boots', AGENT)
  await project.show('Cape', AGENT)
  await exchange()
  await (await clickRemove(page, 'Cape')).getByText('reaches the remote and other machines').waitFor()
  await until(async () => (await project.json(['list'])).length === 1)
  await exchange()
  assert.deepEqual(
    (await other.json(['list'])).map(({ id }: { id: string }) => id),
    [boots.id],
  )

  await other.ok(['remove', boots.id, '--yes'])
  await exchange()
  await page.getByText('Nothing to review yet').waitFor()
})

test('there is no state without a remote, and a long transfer shows its progress', withBrowser, async (t) => {
  const { page } = await startReview(t, { locale: 'ja-JP' })
  let tab: WebSocketRoute | undefined
  await page.routeWebSocket(/live/, (route) => void (tab = route).connectToServer())
  await page.reload()
  await connected(page)
  await page.getByText('まだ投稿はありません').waitFor()
  assert.equal(await page.locator('.sync-status').count(), 0)

  const tell = (state: object): void =>
    tab?.send(
      JSON.stringify({ type: 'sync', remotes: [{ remote: '/store.git', projects: 'all', ...state }] }),
    )
  tell({ transfer: { direction: 'receiving', progress: 0.42 } })
  await page.getByRole('button', { name: '受信中… 42%' }).waitFor()
  tell({ syncedAt: new Date(Date.now() - 170_000).toISOString() })
  await page.getByRole('button', { name: '同期済み 2 分前' }).waitFor()
})
