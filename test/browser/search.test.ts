import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Page } from 'playwright-core'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { AGENT, postTitled, scopeLink, showFiles, startReview, titlesShown } from './page.ts'

const resultsFor = (page: Page, query: string): Promise<void> =>
  page.locator(`[data-query="${query}"]`).waitFor({ state: 'attached' })

test(
  'search finds and marks English, Japanese and Chinese in every part of a thread',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t)
    const cape = await project.show('Cape マントの裾', AGENT)
    await project.ok(['show', 'a.png', '--title', 'Harbour', '--note', 'Café lights, 港口的阴影'], AGENT)
    await project.ok(['comment', cape.id, '照明が暗すぎる'])
    await project.ok(['answer', (await project.ask('Which?', AGENT)).id, 'B', '--note', '第二个更好'])
    await showFiles(project, { 'boss_歩行.png': png() })
    await world.project('shop', { branch: 'shop-42-cart' }).show('Cart', AGENT)
    await postTitled(page, 'Cart').waitFor()

    for (const [query, title, marked] of [
      ['CAPE', 'Cape マントの裾', ['Cape']],
      ['ﾏﾝﾄ', 'Cape マントの裾', ['マント']],
      ['まんと 暗すぎ', 'Cape マントの裾', ['マント', '暗すぎ']],
      ['cafe 阴影', 'Harbour', ['Café', '阴影']],
      ['更好', 'Which?', ['更好']],
      ['歩行', 'boss_歩行.png', ['歩行', '歩行']],
      ['shop-42', 'Cart', ['SHOP-42']],
    ] as const) {
      await page.getByRole('searchbox').fill(query)
      await resultsFor(page, query)
      assert.deepEqual(await titlesShown(page), [title])
      assert.deepEqual(await page.locator('mark').allInnerTexts(), marked)
    }

    await scopeLink(page, 'shop').first().click()
    await page.getByRole('searchbox').fill('harbour')
    await page.getByText('Nothing found for “harbour”').waitFor()
    await page.getByRole('link', { name: 'Search all posts' }).click()
    await postTitled(page, 'Harbour').waitFor()
    await page.reload()
    await resultsFor(page, 'harbour')
    assert.equal(await page.getByRole('searchbox').inputValue(), 'harbour')

    for (const title of ['Market', 'Harbour at night']) await project.show(title, AGENT)
    await postTitled(page, 'Harbour at night').waitFor()
    assert.deepEqual(await titlesShown(page), ['Harbour at night', 'Harbour'])
  },
)

test('typing keeps one search in flight, the old results, and one history entry', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  for (const title of ['Lantern', 'Landscape']) await project.show(title, AGENT)
  await postTitled(page, 'Landscape').waitFor()
  const asked: (string | null)[] = []
  let answer = (): void => {}
  const allowed = new Promise<void>((resolve) => (answer = resolve))
  await page.route(/data\/search/, async (route) => {
    asked.push(new URL(route.request().url()).searchParams.get('q'))
    await allowed
    await route.continue()
  })

  await page.keyboard.type('/lantern')
  await until(() => asked.length > 0)
  assert.deepEqual(await titlesShown(page), ['Landscape', 'Lantern'])
  answer()
  await resultsFor(page, 'lantern')
  assert.deepEqual(asked, ['l', 'lantern'])
  assert.deepEqual(await titlesShown(page), ['Lantern'])

  await page.goBack()
  await postTitled(page, 'Landscape').waitFor()
  assert.equal(await page.getByRole('searchbox').inputValue(), '')

  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'ちょう', selectionStart: 3, selectionEnd: 3 })
  await input.send('Input.insertText', { text: '提灯' })
  await resultsFor(page, '提灯')
  assert.deepEqual(asked.slice(2), ['提灯'])
  await page.keyboard.press('Escape')
  await postTitled(page, 'Landscape').waitFor()
})
