import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import type { Locator } from 'playwright-core'
import { markdownToHtml } from '../../viewer/media/text/markdown-html.ts'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { centreOf, property, stageOf, startScreening, style, toldOf } from './media-page.ts'
import { scopeLink, showFiles } from './page.ts'
import { pdfOf } from './pdfs.ts'

const PLAN = `---
title: Cape
---
# Plan

| Part | Hours |
| --- | --: |
| Cloth | 3 |

- [x] Rig
- [ ] Skin

![Sketch](art/sketch.png) ![Badge](http://127.0.0.1:1/badge.png) [Elsewhere](other.md)

\`\`\`ts
const wind = 3
\`\`\`

\`\`\`mermaid
flowchart LR
  Rig --> Skin
\`\`\`

\`\`\`mermaid
flowchart LR
  Rig -->
\`\`\`

<style>body { display: none }</style><script>self.ran = 1</script>
<form id="x" class="post" style="position: fixed"><input name="token"><button>Sign in</button></form>
<p id="y" class="stage" style="color: red" onclick="self.ran = 1">Plain</p>
`

test(
  'Markdown is rendered with its pictures and diagrams, and cannot touch the page',
  withBrowser,
  async (t) => {
    const review = await startScreening(t)
    const { project, page } = review
    project.write('art/sketch.png', png(64, 48))
    await showFiles(project, { 'plan.md': `\uFEFF${PLAN.replaceAll('\n', '\r\n')}` })
    const plan = (await stageOf(page, 'plan.md')).locator('.document')

    await plan.getByRole('cell', { name: 'Cloth' }).waitFor()
    assert.deepEqual(await plan.getByRole('heading').allTextContents(), ['Plan'])
    assert.ok(await plan.getByRole('checkbox', { name: 'Done', exact: true }).isChecked())
    await plan.locator('span', { hasText: /^const$/ }).waitFor()
    for (const name of ['Sketch', 'Diagram'])
      await until(() => property(plan.getByRole('img', { name }), 'naturalWidth'))
    await plan.getByText('Remote image, not loaded: Badge').waitFor()
    assert.ok(!review.requests.some((url) => url.includes('badge')))

    assert.equal(await plan.locator('style, script, form, button, [id], [href], input:enabled').count(), 0)
    assert.equal(await property(plan.getByText('Plain'), 'outerHTML'), '<p>Plain</p>')
    assert.equal(await page.evaluate('self.ran'), undefined)
    assert.match(await toldOf(review, 'plan.md'), /Mermaid diagram is invalid.*line 2/)

    await page.getByRole('button', { name: 'Show the source of plan.md' }).click()
    assert.equal(await page.locator('[data-line="4"]').textContent(), '# Plan')
  },
)

test('footnotes and alerts lose no words, and a footnote keeps its line', () => {
  const markdown = '> [!NOTE]\n> Costs $5[^1], not [^a-z].\n\n[^1]: Estimate\n[^two]: A *longer*\n  one\n'
  assert.deepEqual(markdownToHtml(markdown).trim().split('\n'), [
    '<blockquote data-lines="1-2">',
    '<p><strong>NOTE</strong><br>Costs $5<sup>1</sup>, not [^a-z].</p>',
    '</blockquote>',
    '<p data-lines="4-4"><small><sup>1</sup> Estimate</small></p>',
    '<p data-lines="5-6"><small><sup>two</sup> A <em>longer</em>',
    '  one</small></p>',
  ])
  assert.deepEqual(
    markdownToHtml('> [!tip]\n> 予算[^注], a[^Big]\n\n[^注]: 概算\n\n    More\n\n[^big]: So\n')
      .trim()
      .split('\n')
      .slice(1),
    [
      '<p><strong>TIP</strong><br>予算<sup>注</sup>, a<sup>Big</sup></p>',
      '</blockquote>',
      '<p data-lines="4-6"><small><sup>注</sup> 概算<br>',
      '    More</small></p>',
      '<p data-lines="8-8"><small><sup>big</sup> So</small></p>',
    ],
  )
})

test('Markdown that would hold the page up is shown as it was written', withBrowser, async (t) => {
  const { project, page } = await startScreening(t)
  const files = {
    'wide.md': `${'|a'.repeat(2000)}|\n${'|-'.repeat(2000)}|\n${'a\n'.repeat(2000)}`,
    'deep.md': `${'>'.repeat(4000)} a\n`,
  }
  await showFiles(project, files)
  for (const [name, text] of Object.entries(files))
    assert.equal(
      await (await stageOf(page, name)).locator('[data-line="1"]').textContent(),
      text.split('\n')[0],
    )

  await project.ok(['issue', 'GAME-1', '--title', 'Deep', '--description', files['deep.md']])
  await project.ok(['show', project.write('a.png'), '--issue', 'GAME-1'])
  await scopeLink(page, 'GAME-1').click()
  await page.locator('.issue-panel').getByText('>>> a').waitFor()
})

const cellsOf = (table: Locator): Promise<(string | null)[][]> =>
  table
    .getByRole('row')
    .evaluateAll((rows) => rows.map((row) => [...row.children].slice(1).map((cell) => cell.textContent)))

test(
  'source, JSON, logs, diffs and tables are shown as written, and the rest downloads',
  withBrowser,
  async (t) => {
    const { project, page } = await startScreening(t)
    const archive = Buffer.from([0, 1, 2, 255])
    await showFiles(project, {
      'cape.cpp': 'namespace cape {\n/* The cloth\nis <b>fast</b> */\n}\n',
      'save.json': '{"2":12345678901234567890,"1":[1.0,"a,{b"],"1":{}}',
      'build.log': `\u001b[32mok\u001b[0m 0 errors\n10%\r100%\nERROR no cape\n${'a line of the log\n'.repeat(70_000)}`,
      'cape.diff': '--- a/x\n+++ b/x\n@@ -1 +1 @@\n--- a comment\n+new\n',
      'loot.csv': '\uFEFFitem;price\r\n"Cape;\nred";1,50\r\n007\r\nBoots;2; "a; b"\r\n',
      'torn.csv': 'item,size\n"Nail,5\nBolt,6\n',
      'app.min.js': 'let a=1;'.repeat(50_000),
      'level.bin': archive,
    })
    const toned = (stage: Locator, tone: string) => stage.locator(`[data-tone=${tone}]`).allTextContents()

    const source = await stageOf(page, 'cape.cpp')
    await source.locator('[data-line="3"] span', { hasText: 'is <b>fast</b>' }).waitFor()
    await source.locator('span', { hasText: /^namespace$/ }).waitFor()

    const json = await stageOf(page, 'save.json')
    await json.getByText('Indented for reading').waitFor()
    assert.equal(
      (await json.locator('[data-line]').allTextContents()).join('\n'),
      '{\n  "2": 12345678901234567890,\n  "1": [\n    1.0,\n    "a,{b"\n  ],\n  "1": {}\n}',
    )

    const log = await stageOf(page, 'build.log')
    await log.getByText('Showing the first 1 MB').waitFor()
    const coloured = log.locator('span', { hasText: /^ok$/ })
    assert.equal(await style(coloured, 'color'), 'rgb(17, 99, 41)')
    assert.equal(await log.locator('[data-line="2"]').textContent(), '100%')
    assert.deepEqual(await toned(log, 'error'), ['ERROR no cape'])
    assert.ok((await log.locator('*').count()) < 2000)

    const diff = await stageOf(page, 'cape.diff')
    await diff.getByText('+new').waitFor()
    assert.deepEqual(
      [await toned(diff, 'removed'), await toned(diff, 'added')],
      [['--- a comment'], ['+new']],
    )

    const table = await stageOf(page, 'loot.csv')
    await table.getByText('3 rows, 3 columns').waitFor()
    assert.deepEqual(await cellsOf(table), [
      ['item', 'price', ''],
      ['Cape;\nred', '1,50', ''],
      ['007', '', ''],
      ['Boots', '2', 'a; b'],
    ])
    await (await stageOf(page, 'torn.csv')).getByText('a quotation mark is out of place').waitFor()
    await (await stageOf(page, 'app.min.js')).getByText('395,000 more characters').waitFor()

    const downloading = page.waitForEvent('download')
    await (await stageOf(page, 'level.bin')).getByRole('link', { name: 'Download' }).click()
    const download = await downloading
    assert.equal(download.suggestedFilename(), 'level.bin')
    assert.deepEqual(readFileSync(await download.path()), archive)
  },
)

/** Blue pages, each with a line in a font that is not embedded. A reader rebuilds the missing index. */
test('a PDF draws the pages near the view, and a broken one says why in Japanese', withBrowser, async (t) => {
  const review = await startScreening(t, { browser: { locale: 'ja-JP' } })
  const { project, page } = review
  await showFiles(project, { 'manual.pdf': pdfOf(40), 'broken.pdf': '%PDF-1.4\nnothing' })
  const manual = await stageOf(page, 'manual.pdf')

  await manual.getByText('Sheet 1', { exact: true }).waitFor()
  assert.deepEqual(await centreOf(manual.locator('canvas').first()), [0, 0, 255])
  await manual.getByRole('button', { name: '次のページ' }).click()
  await manual.getByText('2 / 40 ページ').waitFor()
  await manual.getByRole('document').press('End')
  await manual.getByText('Sheet 40').waitFor()
  await until(async () => (await manual.locator('canvas').count()) <= 3)

  await (await stageOf(page, 'broken.pdf')).getByText('PDF を読み込めませんでした').waitFor()
  assert.match(await toldOf(review, 'broken.pdf'), /This PDF could not be read: Invalid PDF structure/)
})
