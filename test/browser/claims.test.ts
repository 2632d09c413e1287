import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { openTab, withBrowser } from '../support/browser.ts'
import { FAILING, PASSING, runs, runsTests, writes } from '../support/claims.ts'
import { ClientSession, says, user } from '../support/kept.ts'
import { filesUnder } from '../support/machines.ts'
import { createWorld, until } from '../support/world.ts'
import { assertAccessible } from './axe.ts'
import { assertStillAt, copiedBy, hasFocus, pressKeys, startReview, topOf, WITH_CLIPBOARD } from './page.ts'

const HOSTILE = '<img src=x onerror="document.title=1">'

const claimsTab = (page: Page): Locator =>
  page.getByRole('navigation', { name: 'Tabs' }).getByRole('link', { name: 'Claims' })
const statement = (page: Page, name: string): Locator => page.getByRole('article', { name })
const filter = (page: Page, name: string): Locator =>
  page.getByRole('navigation', { name: 'Filter by verdict' }).getByRole('link', { name, exact: true })
const quotes = (page: Page): Promise<string[]> => page.locator('.statement blockquote').allInnerTexts()

test(
  'claims arrive live, each beside what decides it, and an alarm ends when it is put right',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t, WITH_CLIPBOARD)
    const session = new ClientSession(project)
    const row = page.locator('[data-kind=session] .scope-link')
    assert.equal(await claimsTab(page).count(), 0)
    session.add(user(`Fix the jump ${HOSTILE}`), ...runsTests(PASSING), says('The tests pass so far.'))
    await session.add(...runsTests(`${HOSTILE}\n${FAILING}`), says('<b>Done</b>: all tests pass.')).keep()

    await claimsTab(page).getByRole('img', { name: '1 contradicted claim' }).waitFor()
    await row.getByRole('img', { name: '1 contradicted claim' }).click()
    const wrong = statement(page, '<b>Done</b>: all tests pass.')
    assert.match(await wrong.innerText(), /Contradicted\s+Tests[^]*node --test 2>&1 \| tail -20[^]*fail 1/)
    await page.getByRole('heading', { level: 2, name: `Fix the jump ${HOSTILE}` }).waitFor()
    assert.equal(await page.locator('.claims :is(img, b), .sidebar img[onerror]').count(), 0)
    assert.equal((await quotes(page)).length, 1)
    await page.getByRole('button', { name: '1 said along the way' }).click()
    await statement(page, 'The tests pass so far.').getByText('Mid-turn').waitFor()
    await assertAccessible(page, 'contradicted')

    session.add(user('They do not'), ...runsTests(PASSING), ...runs('npx tsc --noEmit', ''))
    await session.add(says('The tests and the type check pass.')).keep()
    const right = statement(page, 'The tests and the type check pass.')
    assert.match(await right.innerText(), /Verified\s+Tests, Types/)
    await wrong.getByRole('link', { name: 'Put right later' }).click()
    await until(() => hasFocus(right))
    await until(async () => (await page.locator('.alarm-badge').count()) === 0)

    await project.edit(session.id, 'src/jump.js', 'jump()\n')
    session.add(user('Higher'), ...writes(join(project.path, 'src/jump.js'), 'jump()\n'))
    await session.add(says('All tests pass, and it jumps higher.')).keep()
    await row.getByRole('img', { name: '1 stale claim' }).waitFor()
    await filter(page, 'All 4').waitFor()
    await assertAccessible(page, 'stale and put right')
    await filter(page, 'Stale 1').click()
    await until(async () => (await quotes(page)).length === 1)
    await pressKeys(page, 'j', 'e')
    await page.locator('.changes').getByText('jump()').waitFor()
    await page.goBack()
    await filter(page, 'Unverifiable 0').click()
    await page.getByText('None with this verdict').waitFor()

    await filter(page, 'Verified 2').click()
    const midTurn = statement(page, 'The tests pass so far.')
    const link = await copiedBy(page, () => midTurn.getByRole('button', { name: 'Copy a link' }).click())
    await page.goto('about:blank')
    await page.goto(link)
    await until(() => hasFocus(midTurn))
    await pressKeys(page, 'k', 'k', 'k', 'j')
    assert.ok(await hasFocus(right))

    await project.show('Cape', { session: session.id })
    const site = join(world.folder, 'site')
    await project.ok(['export', site])
    for (const path of filesUnder(join(site, 'data')))
      assert.doesNotMatch(readFileSync(path, 'utf8'), /claims|stale|tests pass|Fix the jump/)

    await project.ok(['remove', '--session', session.id, '--yes'])
    await page.getByText('No claims here').waitFor()
  },
)

test(
  'sessions that were kept before are listed newest first, by scope, and keep the reader’s place',
  withBrowser,
  async (t) => {
    const world = createWorld(t)
    const [project, other] = [world.project(), world.project('tools')]
    const sessions = Array.from({ length: 14 }, (_, number) => {
      const timestamp = new Date(Date.now() - (number + 1) * 3_600_000).toISOString()
      const steps = [
        user(`Task ${number}`),
        ...runsTests(PASSING),
        says(`All tests pass for task ${number}.`),
      ]
      return new ClientSession(number === 1 ? other : project).add(
        ...steps.map((step) => ({ ...step, timestamp })),
      )
    })
    await project.ok(['devlog', 'sweep', '--all'])
    const page = await openTab(world, (await project.json(['open'])).url)
    await page.getByRole('link', { name: 'All posts' }).click()
    await claimsTab(page).click()
    await filter(page, 'All 14').waitFor()
    const inOrder = sessions.map((_, number) => `All tests pass for task ${number}.`)
    assert.deepEqual(await quotes(page), inOrder.slice(0, 12))
    await page.getByRole('button', { name: 'Show older sessions (2)' }).click()
    const last = statement(page, 'task 13.')
    await last.waitFor()

    await statement(page, 'task 10.').click()
    const top = await topOf(statement(page, 'task 10.'))
    await sessions[0]?.add(user('More'), says('All tests still pass.')).keep()
    await filter(page, 'All 15').waitFor()
    await assertStillAt(statement(page, 'task 10.'), top)

    world.forget('cache')
    await page.reload()
    await until(() => hasFocus(statement(page, 'task 10.')))
    await page.getByRole('navigation', { name: 'Scopes' }).getByRole('link', { name: 'tools' }).click()
    await filter(page, 'All 1').waitFor()
    assert.deepEqual(await quotes(page), [inOrder[1]])

    const lastWeek = new Date(Date.now() - 7 * 86_400_000).toISOString()
    const untrue = [user('Long ago'), ...runsTests(FAILING), says('All tests pass.')]
    await new ClientSession(other).add(...untrue.map((step) => ({ ...step, timestamp: lastWeek }))).keep()
    await page.locator('.claims').getByRole('img', { name: '1 contradicted claim' }).waitFor()
    await page.getByRole('navigation', { name: 'Scopes' }).getByText('Long ago').waitFor()
    assert.equal(
      await page.locator('.alarm-badge').count(),
      1,
      'an old alarm is not in the sidebar or the tab',
    )
    await page.setViewportSize({ width: 390, height: 844 })
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true)
  },
)
