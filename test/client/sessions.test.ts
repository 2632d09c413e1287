// How feedback reaches the real client's model, in each kind of session.
import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { Claude, FROM_CHECKOUT, withClaude, withTerminal } from '../support/claude.ts'
import { bash, say } from '../support/model.ts'
import { needs, onPath } from '../support/needs.ts'
import { createWorld, ROOT, until } from '../support/world.ts'

async function setUp(t, settings) {
  const world = createWorld(t)
  const project = world.project()
  project.write('a.png')
  project.write('sub/b.png')
  const claude = await Claude.in(project, settings?.(world))
  const newestPost = async () => (await until(async () => (await project.json(['list']))[0])).id
  return { world, project, claude, model: claude.model, newestPost }
}

test('the manifests pass the client’s validation', withClaude, async (t) => {
  const { claude } = await setUp(t)
  for (const manifest of ['plugin.json', 'marketplace.json']) {
    const { status, stdout } = await claude.run('plugin', 'validate', `${ROOT}/.claude-plugin/${manifest}`)
    assert.equal(status, 0, stdout)
    assert.match(stdout, /Validation passed/)
  }
})

test(
  'an idle session is woken after cd and after /clear, and five notes each arrive once',
  withTerminal,
  async (t) => {
    const { project, claude, model, newestPost } = await setUp(t)
    const terminal = await claude.interactive()
    model.will(bash('dailies show a.png'), bash('cd sub'), say('MOVED'))
    await terminal.type('Show it')
    await terminal.shows(/MOVED/)
    assert.match(model.heard[0].all, /dailies:dailies/, 'the skill is listed')
    const post = await newestPost()

    const notes = [1, 2, 3, 4, 5].map((number) => `note number ${number}`)
    await Promise.all(notes.map((note) => project.ok(['comment', post, note])))
    await until(() => notes.every((note) => model.timesTold(note) > 0))
    model.will(say('SETTLED'))
    await terminal.shows(/ok|SETTLED/)
    await terminal.type('Anything else')
    await model.hears(/Anything else/)
    assert.deepEqual(
      notes.map((note) => model.timesTold(note)),
      [1, 1, 1, 1, 1],
    )

    await terminal.shows(/SETTLED/)
    await terminal.type('/clear')
    await until(() => !terminal.screen().includes('SETTLED'))
    await project.ok(['comment', post, 'after the clear'])
    await model.hears(/after the clear/)
    assert.equal(model.timesTold('note number 1'), 0, 'this is a new conversation')
  },
)

test('a working session gets a note after its current tool call', withTerminal, async (t) => {
  const { project, claude, model, newestPost } = await setUp(t, () => ({
    permissions: { allow: ['Bash(sh hold.sh)'] },
  }))
  project.write('hold.sh', 'until [ -e go ]; do sleep 0.05; done')
  const terminal = await claude.interactive()
  model.will(bash('dailies show a.png'), bash('sh hold.sh'), bash('dailies list'), say('DONE'))
  await terminal.type('Show it')
  await until(() => model.turns.length === 2)
  await project.ok(['comment', await newestPost(), 'make it blue'])
  await until(async () => (await project.json(['list']))[0].comments[0].delivery === 'delivered')
  project.write('go', '')
  await terminal.shows(/DONE/)
  assert.match(model.heard[3].all, /make it blue/)
  assert.equal(model.timesTold('make it blue'), 1)
})

test('Stop reminds the agent of an open question once', withClaude, async (t) => {
  const { claude, model } = await setUp(t)
  model.will(bash('dailies ask "Which?" a.png sub/b.png'), say('Asked.'), say('Not now.'))
  await claude.print('Ask')
  assert.match(model.heard[2].news, /dailies wait p_\w+` in the background/)
  assert.equal(model.heard.length, 3)
})

test(
  'a comment during a plain -p run reaches the model once, though the wake’s text is thrown away',
  withClaude,
  async (t) => {
    const { project, claude, model, newestPost } = await setUp(t)
    model.will(bash('dailies show a.png'), async () => {
      await project.ok(['comment', await newestPost(), 'make it blue'])
      return bash('sleep 2')
    })
    await claude.print('Show it')
    assert.equal(model.timesTold('make it blue'), 1)
  },
)

test('an idle stream-json session is woken, and gets the comment once', withClaude, async (t) => {
  const { project, claude, model, newestPost } = await setUp(t)
  model.will(bash('dailies show a.png'), say('IDLE-NOW'))
  const streaming = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const { child, output, done } = claude.start([...streaming, ...FROM_CHECKOUT], null)
  child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: 'Show it' } })}\n`)
  await until(() => output.stdout.includes('"type":"result"'))
  await project.ok(['comment', await newestPost(), 'make it blue'])
  await model.hears(/make it blue/)
  child.stdin.end()
  await done
  assert.equal(model.timesTold('make it blue'), 1)
})

test('feedback that no session read reaches the next one', withClaude, async (t) => {
  const { project, claude, model, newestPost } = await setUp(t)
  model.will(bash('dailies show a.png'))
  await claude.print('Show it')
  await project.ok(['comment', await newestPost(), 'overnight note'])
  await claude.print('Good morning')
  assert.match(await model.hears(/Good morning/), /overnight note/)
})

test('opening a session and leaving it does not use a note up', withTerminal, async (t) => {
  const { project, claude, model } = await setUp(t)
  await project.ok(['comment', (await project.show('Cape')).id, 'overnight note'])
  const opened = await claude.interactive()
  await until(() =>
    readdirSync(project.world.data, { recursive: true }).some((path) => path.endsWith('offered')),
  )
  await opened.quit()
  const terminal = await claude.interactive()
  model.will(say('MORNING'))
  await terminal.type('Good morning')
  await terminal.shows(/MORNING/)
  assert.equal(model.timesTold('overnight note'), 1)
  await until(async () => (await project.json(['list']))[0].comments[0].delivery === 'delivered')
})

test('only harmless lines are approved, and the user’s own rules win', withClaude, async (t) => {
  const permissions = { deny: ['Bash(feh *)', 'Read(./private/**)'], ask: ['Bash(dailies list *)'] }
  const { project, claude, model } = await setUp(t, () => ({ permissions }))
  project.write('private/x.png')
  project.write('.env', 'KEY=1')
  const refused = [
    'dailies show a.png && touch x',
    'dailies show .env',
    'feh a.png',
    'dailies show private/x.png',
    'dailies list --all',
  ]
  model.will(...[...refused, 'timeout 5 mpv sub/b.png'].map((line) => bash(line)))
  const result = await claude.print('Go')
  assert.deepEqual(
    result.permission_denials.map(({ tool_input }) => tool_input.command),
    refused,
  )
  assert.deepEqual(
    (await project.json(['list'])).map(({ title }) => title),
    ['b.png'],
  )
})

const withSandbox = { ...needs('bubblewrap and socat', onPath('bwrap') && onPath('socat')), ...withClaude }
const sandbox = { enabled: true, allowUnsandboxedCommands: false, failIfUnavailable: true }

test('in the Bash sandbox, one message names the setting that allows the store', withSandbox, async (t) => {
  const { project, claude, model } = await setUp(t, () => ({ sandbox }))
  model.will(bash('dailies show a.png'))
  await claude.print('Show it')
  assert.match(model.heard[1].news, /sandbox\.filesystem\.allowWrite.*\.local\/share\/dailies/)
  assert.equal(model.heard[1].news.match(/^dailies: /gm).length, 1)
  assert.deepEqual(await project.json(['list']), [])
})

test('in the Bash sandbox with only the store writable, the whole loop works', withSandbox, async (t) => {
  const { world, project, claude, model, newestPost } = await setUp(t, () => ({
    sandbox: { ...sandbox, filesystem: { allowWrite: ['~/.local/share/dailies'] } },
  }))
  model.will(bash('dailies ask "Which?" a.png sub/b.png --wait'))
  const run = claude.print('Ask')
  const post = await newestPost()
  const { url } = await until(
    () => world.status().then((status) => status.running && status),
    'a hook to start the watcher',
  )
  assert.equal((await fetch(url)).status, 200)
  await project.ok(['answer', post, 'B'])
  await run
  assert.equal(model.timesTold('Answer: B (b.png)'), 1)
  await until(async () => (await project.json(['list']))[0].answers.q1.delivery === 'delivered')
})
