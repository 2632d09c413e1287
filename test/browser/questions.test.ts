import assert from 'node:assert/strict'
import { test } from 'node:test'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { oldPost, reviewHistory } from './history.ts'
import {
  AGENT,
  askSheet,
  connected,
  option,
  postTitled,
  reaches,
  scopeLink,
  startReview,
  stored,
  typeAndSend,
} from './page.ts'

test(
  'a double-click on Send stores one answer, which the sheet shows after a reload',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t)
    const questions = ['Sky', 'Sea', 'Sand', 'Sun'].map((text) => ({ text, options: ['Warm', 'Cool'] }))
    await askSheet(project, { title: 'Palette', questions })
    const second = page.getByRole('region', { name: 'Sea' })

    await option(second, 'B').click()
    await second.getByRole('button', { name: 'Send answer' }).dblclick()
    await reaches(second, 'Cool', 'Queued')
    await page.reload()

    await reaches(second, 'Cool', 'Queued')
    await page.getByText('1 of 4').waitFor()
    assert.equal(await option(second, 'B').getAttribute('aria-pressed'), 'true')
    assert.equal(stored(world, 'answer').length, 1)
    await until(async () => (await page.title()) === '(3) Dailies')
  },
)

test('an answer is picks, words or both, and can be changed', withBrowser, async (t) => {
  const { world, project, page } = await startReview(t)
  await askSheet(project, {
    questions: [{ text: 'Which ship?', multi: true, options: ['Cards', 'Cash', 'Cheques'] }],
  })
  const field = page.getByRole('textbox', { name: 'Your answer' })

  await page.getByRole('button', { name: 'Send answer' }).click()
  await page.getByRole('alert').getByText('Pick an option').waitFor()
  await typeAndSend(field, 'None of these')
  await reaches(page, 'None of these', 'Queued')

  for (const key of ['C', 'B', 'A', 'B']) await option(page, key).click()
  await typeAndSend(field, 'On second thoughts')
  await reaches(page, 'On second thoughts', 'Queued')
  assert.match(await page.locator('.remark').innerText(), /A\s+Cards\s+C\s+Cheques\s+On second thoughts/)
  assert.equal(stored(world, 'answer').length, 2)
})

test('a post answered under "Needs you" stays until the person leaves', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await project.show('No question', AGENT)
  const { id } = await project.ask('Which?', AGENT)
  await scopeLink(page, 'Needs you').click()
  await postTitled(page, 'No question').waitFor({ state: 'detached' })

  await option(page, 'A').click()
  await page.getByRole('img', { name: 'b.png' }).click()
  assert.equal(await option(page, 'A').getAttribute('aria-pressed'), 'false')
  await page.getByRole('button', { name: 'Send answer' }).click()
  assert.match(await project.ok(['wait', id], AGENT), /B\b.*b\.png/)
  await reaches(postTitled(page, 'Which?'), 'b.png', 'Delivered')

  await scopeLink(page, 'All posts').click()
  await postTitled(page, 'No question').waitFor()
  await scopeLink(page, 'Needs you').click()
  await page.getByText('Nothing needs you').waitFor()
})

test('light Markdown is formatted, and markup in any text stays text', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
  const fileName = '---js <img src=x onerror=ran=1>.png'
  project.write(fileName)
  const why = `# Why\n- **Bold** and \`code\`\n- [docs](https://example.com/a) [bad](javascript:ran=1)\n\n${markup}`
  const options = [{ label: markup, body: markup, files: [fileName] }, '../other']
  await askSheet(project, {
    title: `---js ${markup}`,
    note: `**Look** ${markup}`,
    tags: [markup],
    questions: [{ text: markup, why, options }],
  })
  await typeAndSend(page.getByRole('textbox', { name: 'Your answer' }), markup)
  await reaches(page, markup, 'Queued')

  const post = postTitled(page, `---js ${markup}`)
  assert.equal(await post.locator('.post-note strong').innerText(), 'Look')
  const reason = post.locator('.question .markdown').first()
  assert.deepEqual(await reason.locator('h4, li strong, li code, a').allInnerTexts(), [
    'Why',
    'Bold',
    'code',
    'docs',
  ])
  assert.equal(await reason.getByRole('link').getAttribute('href'), 'https://example.com/a')
  // The title, tag, note, question, reason, label, body and answer.
  assert.equal(await post.getByText(markup).count(), 8)
  assert.equal(await post.getByRole('img').getAttribute('alt'), fileName)
  assert.equal(await page.locator('body script, img[src=x]').count(), 0)
  assert.equal(await page.evaluate('window.ran'), undefined)
})

test('a finding’s code never appears after its post, however late its script is', withBrowser, async (t) => {
  const excerpt = { severity: 'high', file: 'a.ts', line: 1, endLine: 1, firstLine: 1, code: 'flutter()' }
  const options = [{ id: 'o1', key: 'A', items: [], excerpt }]
  const questions = [{ id: 'q1', text: 'Fix it?', items: [], options }]
  const { page } = await reviewHistory(t, [oldPost(1, { questions })])
  const held = new Promise((resolve) => void page.route('**/assets/excerpt-*.js', resolve))
  await page.reload({ waitUntil: 'commit' })
  const request = await held
  await connected(page)
  assert.equal(await page.locator('article').count(), 0)
  await request.continue()
  const card = await page.waitForFunction(() => document.querySelector('.option')?.textContent)
  assert.match(await card.jsonValue(), /flutter\(\)/)
})

test('one more tick keeps the words of the answer', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  await askSheet(project, { questions: [{ text: 'Which?', multi: true, options: ['Cards', 'Cash'] }] })
  const field = page.locator('.question textarea').first()
  await option(page, 'A').click()
  await typeAndSend(field, 'only if cheap')
  await reaches(page, 'only if cheap', 'Queued')
  await option(page, 'B').click()
  assert.equal(await field.inputValue(), 'only if cheap')
  await option(page, 'B').click()
  assert.equal(await field.inputValue(), '')
})

test('a carried note is seen whole in its option, and stays while it is edited', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  const { id } = await project.show('First', AGENT)
  const { comment } = await project.json(['comment', `${id}:1`, 'Too flat'])
  await project.ask('Which?', AGENT)
  const card = postTitled(page, 'Which?').locator('.option').first()
  await card.getByText('Too flat').waitFor()
  await until(() => card.evaluate((node) => node.scrollHeight <= node.clientHeight))

  await card.getByRole('button', { name: 'Edit', exact: true }).click()
  await project.ok(
    ['show', project.write('a.png', png(32)), '--title', 'Third', '--resolves', comment.id],
    AGENT,
  )
  await card.locator('[data-state=resolved]').waitFor()
  assert.equal(await card.locator('textarea:focus').inputValue(), 'Too flat')
})
