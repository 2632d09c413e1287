// The real Codex client, in its own sandbox, after `dailies init codex`.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { editRows, lineField, lineNumber, paneOf, tabLink } from '../browser/changes-page.ts'
import { reaches, typeAndSend } from '../browser/page.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { Codex, MODELS, patch, patchText, script, shell, withCodex } from '../support/codex.ts'
import { say } from '../support/model.ts'
import { BIN, createWorld, png, until } from '../support/world.ts'

/** In place of the person's visit to /hooks. */
const TRUSTED = '--dangerously-bypass-hook-trust'

async function setUp(t, model) {
  const world = createWorld(t)
  const project = world.project()
  const codex = await Codex.in(project, model)
  await project.ok(['init', 'codex', '--yes'])
  project.write('a.png')
  project.write('b.png', png(8, 8))
  return { world, project, codex, dailies: join(codex.home, 'dailies/dailies') }
}

const postIn = (text) => /\bp_\w{14}/.exec(text)[0]
const pageRuns = (world) => until(async () => (await world.status()).pid, 'a hook to start the page')

test('Codex shows, is told of notes once, asks, and gets the answer', withCodex, async (t) => {
  const { world, project, codex, dailies } = await setUp(t)
  const { model } = codex
  let post
  model.will(
    shell(`touch ~/outside; ${dailies} show a.png --title Cape`),
    async (news) => {
      post = postIn(news)
      await pageRuns(world)
      await project.ok(['comment', post, 'Too dark'])
      return shell('true')
    },
    async () => {
      await project.ok(['comment', post, 'And too long'])
      return say('Done.')
    },
    shell(`${dailies} ask 'Which one?' a.png b.png`),
    async (news) => {
      await project.ok(['answer', postIn(news), 'B'])
      return shell(`${dailies} wait ${postIn(news)}`)
    },
  )
  const { session, events } = await codex.exec(TRUSTED, 'Draw a cape')
  const news = model.heard.map((heard) => heard.news)
  assert.match(news[0], /Dailies is the user's live review page/)
  assert.match(news[1], /outside.*(Read-only file system|not permitted)/)
  assert.match(news[2], /Too dark/)
  assert.match(news[3], /And too long/)
  assert.match(news[5], /b\.png/)
  assert.equal(model.timesTold('Note: Too dark'), 1)
  const complaints = events.filter(({ item }) => item?.type === 'error' && !item.message.includes(TRUSTED))
  assert.deepEqual(complaints, [])
  assert.equal((await project.json(['list']))[0].session, session)

  await t.test('the next session gets what was said in between, and reads a packed store', async () => {
    await project.ok(['comment', post, 'One more thing'])
    await project.ok(['stop'])
    world.storeGit('gc', '--quiet')
    model.will(async () => {
      await until(() => !world.processes().some((line) => /dailies\.cjs (hook|background)/.test(line)))
      world.forget('cache')
      return shell(`${dailies} show a.png --title Again && ${dailies} log --oneline`)
    })
    await codex.exec(TRUSTED, 'Go on')
    assert.match(model.heard.at(-2).news, /One more thing/)
    assert.match(model.heard.at(-1).news, /post: Again[^]*post: Cape/)
  })
})

test('a line that asks and waits gets its page, also with the network allowed', withCodex, async (t) => {
  const { world, project, codex, dailies } = await setUp(t)
  const config = join(codex.home, 'config.toml')
  writeFileSync(
    config,
    readFileSync(config, 'utf8').replace('exclude_slash_tmp', 'network_access = true\n$&'),
  )
  codex.model.will(shell(`${dailies} ask 'Which one?' a.png b.png && ${dailies} watch`))
  const running = codex.exec(TRUSTED, 'Ask me')
  await pageRuns(world)
  await project.ok(['answer', (await project.json(['list']))[0].id, 'B', '--note', 'Try blue'])
  await running
  assert.match(codex.model.heard[1].news, /A hook is starting the page[^]*Try blue/)
})

test('before init, the agent is told what the user must do', withCodex, async (t) => {
  const project = createWorld(t).project()
  const codex = await Codex.in(project)
  project.write('a.png')
  codex.model.will(shell(`${BIN} show a.png`))
  await codex.exec('Show it')
  assert.match(codex.model.heard[1].news, /Ask the user to run "dailies init codex"/)
})

test('each of Codex’s edits is recorded, by patch, by script and by shell', withCodex, async (t) => {
  const { project, codex } = await setUp(t, MODELS.withScripts)
  for (const name of ['kept', 'moved', 'gone']) project.write(`${name}.txt`, `one\n${name}\n`)
  const lines = ['*** Add File: new.txt', '+fresh', '*** Update File: kept.txt', '@@', '-kept', '+KEPT']
  const moves = [
    '*** Update File: moved.txt',
    '*** Move to: sub/moved.txt',
    '@@',
    '-one',
    '+1',
    '*** Delete File: gone.txt',
  ]
  const run = (cmd) => script(`await tools.exec_command(${JSON.stringify({ cmd })})`)
  codex.model.will(
    script(`await tools.apply_patch(${JSON.stringify(patchText(...lines))})`),
    run(`apply_patch <<'EOF'\n${patchText(...moves)}EOF`),
    run('echo made > built.txt; exit 3'),
  )
  const { session } = await codex.exec(TRUSTED, 'Edit')
  const changes = await until(async () => {
    const found = await project.json(['changes', '-p'])
    return found.length >= 6 && found
  })
  assert.deepEqual(changes.map(({ path, action, via }) => `${path} ${action} ${via}`).toSorted(), [
    'built.txt added outside',
    'gone.txt deleted tool',
    'kept.txt modified tool',
    'moved.txt deleted tool',
    'new.txt added tool',
    'sub/moved.txt added tool',
  ])
  assert.equal(changes.find(({ path }) => path === 'kept.txt').patch, '@@ -1,2 +1,2 @@\n one\n-kept\n+KEPT')
  assert.ok(changes.every((change) => change.session === session))
})

test(
  'Chromium shows each of Codex’s diffs, and a note on a line reaches its model',
  { ...withBrowser, ...withCodex },
  async (t) => {
    const { world, project, codex } = await setUp(t)
    project.write('cape.ts', 'const folds = 3\nconst length = 1\n')
    const page = await openTab(world, (await project.json(['open'])).url)
    const showsDiff = (path, text) => paneOf(page, path).locator('.diff-row', { hasText: text }).waitFor()
    const { model } = codex
    model.will(
      patch('*** Add File: hood.ts', '+const hood = true'),
      patch('*** Update File: cape.ts', '@@', '-const length = 1', '+const length = 20'),
      shell('echo rendered > log.txt'),
    )
    const { session } = await codex.exec(TRUSTED, 'Lengthen the cape')

    await tabLink(page, 'Changes').click()
    for (const [path, ...texts] of [
      ['log.txt', 'rendered'],
      ['hood.ts', 'const hood = true'],
      ['cape.ts', 'const length = 1', 'const length = 20'],
    ]) {
      await editRows(page).filter({ hasText: path }).click()
      for (const text of texts) await showsDiff(path, text)
    }
    await lineNumber(page, 'after', 2).click()
    await typeAndSend(lineField(page), 'Why twenty?')
    await reaches(paneOf(page, 'cape.ts'), 'Why twenty?', 'Queued')

    await codex.exec(TRUSTED, 'resume', session, 'Go on')
    assert.match(
      model.heard.at(-1).news,
      /cape.ts, line 2 after the edit: Why twenty\?\n {2}> const length = 20/,
    )
    await reaches(paneOf(page, 'cape.ts'), 'Why twenty?', 'Delivered')
  },
)
