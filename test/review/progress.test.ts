import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import * as v from 'valibot'
import { AWAITING_ANSWER } from '../../schemas/live.ts'
import { enterWorld } from '../support/agents.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { createWorld, ROOT } from '../support/world.ts'
import { beginRecording, findingOn, readingOf } from './recording.ts'

const READING = { type: 'tool_use', id: 'a', name: 'Read', input: { file_path: 'src/<b>cape.go' } }
const BUSY_CLIENT = `echo '${JSON.stringify({ type: 'assistant', message: { content: [READING] } })}'; exec sleep 600`
const WAITING_RUN = `
  const { beginRecording } = await import('./test/review/recording.ts')
  const run = beginRecording({ path: process.argv[1], git: () => 'abc' })
  await run.play((review) => review.stage('decide', () => new Promise(() => setInterval(() => {}, 1000))))`

test(
  'the page follows a review to its end without moving, and never shows a dead one as alive',
  withBrowser,
  async (t) => {
    const world = createWorld(t)
    const project = world.project()
    world.stub('claude', BUSY_CLIENT)
    await project.show('Cape')
    const page = await openTab(world, (await project.json(['open'])).url)
    const card = page.getByRole('region', { name: 'Review' })
    const says = (text) => card.getByText(text).first().waitFor()
    const postTop = async () => (await page.locator('[data-post]').boundingBox()).y
    enterWorld(world)

    const [run, interrupt] = [beginRecording(project), new AbortController()]
    const request = { phase: 'review', prompt: 'Review', schema: v.object({}) }
    const playing = run.play(async (review) => {
      for (const name of ['change', 'scan', 'intent']) await review.stage(name, () => {})
      const names = ['go', 'css', 'python', 'sql']
      await review.stage('review', () =>
        Promise.all(names.map((name) => review.stage(`review ${name}`, (step) => step.ask(request)))),
      )
    }, interrupt.signal)
    await card.getByText('Read src/<b>cape.go').nth(3).waitFor()
    await says('$0.00 of $5.00')
    const top = await postTop()
    assert.ok(!world.subjects().some((subject) => subject.includes('review')))

    interrupt.abort()
    await assert.rejects(playing)
    await says(`dailies review --resume=${run.id}`)
    assert.equal(await postTop(), top)

    await run.play(async (review) => {
      for (const name of 'change scan intent alternatives review merge decide fix test deliver'.split(' '))
        await review.stage(name, async (step) => {
          if (name !== 'test') return
          step.progress(AWAITING_ANSWER)
          await says('Waiting for you')
          await says('Choose how to go on.')
          assert.equal(await postTop(), top)
        })
      const fixes = [{ finding: 'a.go', status: 'fixed', summary: '', files: [] }]
      review.note({ reading: readingOf([findingOn('a.go', 'Hem')]), fixes, tests: { status: 'passed' } })
    })
    await says('1 finding, 1 fixed. Tests pass.')
    assert.equal(await postTop(), top)
    assert.match(await card.getByRole('link', { name: 'Changes' }).getAttribute('href'), /tab=changes/)
    const site = join(world.home, 'site')
    await project.ok(['export', site])
    assert.equal((await world.start('grep', ['-r', run.id, site]).done).status, 1)
    await card.getByRole('button', { name: 'Dismiss' }).click()
    await card.waitFor({ state: 'detached' })

    const script = ['--import', 'tsx', '--input-type=module', '-e', WAITING_RUN, project.path]
    const { child } = world.start(process.execPath, script, { cwd: ROOT })
    await says('Waiting for you')
    child.kill('SIGKILL')
    await says('Interrupted')
  },
)
