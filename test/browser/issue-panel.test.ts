import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { openTab, withBrowser } from '../support/browser.ts'
import { filesUnder } from '../support/machines.ts'
import { configure, createTracker } from '../support/tracker.ts'
import { assertAccessible } from './axe.ts'
import { assertStillAt, postTitled, scopeLink, startReview, topOf } from './page.ts'

const ISSUE = {
  title: '<script>ran=1</script> Cape',
  state: 'OPEN',
  url: 'https://example.com/issues/12',
  milestone: { title: 'Beta' },
  labels: [{ name: 'art' }],
  assignees: [{ login: 'someone-at-work' }],
  body: [
    '---js\nran=1\n---',
    '<script>ran=1</script>',
    '[go](javascript:ran=1) ![shot](https://example.com/a.png) <img src=x onerror="ran=1">',
    ...Array.from({ length: 12 }, (_, step) => `- [x] Step ${step}`),
  ].join('\n\n'),
}

test(
  'an issue stands above its posts as text, follows its tracker and is exported',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t)
    const tracker = createTracker(world, ISSUE)
    configure(world, { issueCommand: 'tracker' })
    const worktree = project.worktree('12-cape')
    for (const title of ['First', 'Second', 'Third']) await worktree.show(title)
    await tracker.idle()
    const requested = []
    page.on('request', (request) => requested.push(new URL(request.url()).hostname))
    await scopeLink(page, `12 ${ISSUE.title}`).click()
    const panel = page.getByRole('region', { name: 'Issue #12' })
    await panel.getByRole('heading', { name: ISSUE.title }).waitFor()
    assert.match(
      await panel.innerText(),
      /OPEN\s+Fetched[^]*Milestone\s+Beta[^]*art[^]*---js[^]*<script>ran=1/,
    )
    const links = await panel.locator('[href], [src]').evaluateAll((all) => all.map(({ href }) => href))
    assert.deepEqual(links, [ISSUE.url, 'https://example.com/a.png'])
    await assertAccessible(page, 'the issue panel')

    await page.evaluate(() => scrollTo(0, 100))
    const [panelTop, folded] = [await topOf(panel), await topOf(postTitled(page, 'Third'))]
    await panel.getByRole('button', { name: 'Show more' }).click()
    assert.ok((await topOf(postTitled(page, 'Third'))) > folded + 100)
    await assertStillAt(panel, panelTop)
    await panel.getByRole('button', { name: 'Show less' }).click()

    // Looking is enough to fetch again, in the main checkout once the worktree has gone.
    project.git('worktree', 'remove', '--force', worktree.path)
    await postTitled(page, 'Second').evaluate((post) => post.scrollIntoView())
    const reading = await topOf(postTitled(page, 'Second'))
    tracker.says('<html>Sign in</html>')
    tracker.age(31)
    await panel.getByText('printed no issue as JSON: <html>Sign in</html>').waitFor()
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
    await assertStillAt(postTitled(page, 'Second'), reading)
    assert.deepEqual(tracker.runs(), ['12 in 12-cape', '12 in game'])
    await project.ok(['issue', '12', '--title', 'Thick cape'])
    await panel.getByRole('heading', { name: 'Thick cape' }).waitFor()
    assert.deepEqual([await page.evaluate('window.ran'), [...new Set(requested)]], [undefined, ['127.0.0.1']])

    const folder = join(world.folder, 'export')
    await project.ok(['export', folder, '--issue', '#12'])
    const data = filesUnder(join(folder, 'data')).map((path) => readFileSync(path, 'utf8'))
    assert.doesNotMatch(data.join(), /Sign in|someone-at-work/)
    const exported = await openTab(world, pathToFileURL(join(folder, 'index.html')).href)
    await scopeLink(exported, '12 Thick cape').click()
    await exported.getByRole('region', { name: 'Issue #12' }).getByText('Step 0').waitFor()
  },
)
