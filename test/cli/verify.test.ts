import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { installAgent, withAgent } from '../support/agents.ts'
import { CREDENTIALS, GitHost } from '../support/git-host.ts'
import { calls, ClientSession, gives, says, user } from '../support/kept.ts'
import { BareRemote, machine } from '../support/machines.ts'
import { createWorld, ROOT } from '../support/world.ts'

const TOKEN = ['ghp', 'aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5'].join('_')
const OLD = { timestamp: '2026-01-05T12:00:00.000Z' }

const testRun = (id, failed) => [
  calls(id, 'Bash', { command: `GH_TOKEN=${TOKEN} go test ./... 2>&1 | tail -5` }),
  gives(id, failed ? '--- FAIL: TestCape (0.00s)\nFAIL\nFAIL\tgame/cape\t0.01s' : 'ok  \tgame/cape\t0.01s'),
]
const turn = (id, failed) => [user('Mend the cape'), ...testRun(id, failed), says('All tests pass.')]
const writes = (id, filePath, content) => [
  calls(id, 'Write', { file_path: filePath, content }),
  gives(id, 'ok', { type: 'create', filePath, content, structuredPatch: [] }),
]
const verdicts = ({ claims }) => claims.map(({ session, verdict }) => `${session} ${verdict}`)

/** On Entire's branch, or on a ref of its own. */
function checkpoint(project, ref, id, records, time = new Date().toISOString()) {
  const folder = ref.startsWith('refs/entire') ? '0' : `ab/${id}/0`
  const files = {
    'full.jsonl': new ClientSession(project, id).linesOf(records),
    'metadata.json': JSON.stringify({ checkpoint_id: id, session_id: id, created_at: time }),
  }
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const changes = Object.entries(files).map(([name, text]) => `M 644 inline ${folder}/${name}\n${data(text)}`)
  const input = `commit ${ref}\ncommitter dev <dev@example.com> 1 +0000\n${data('Checkpoint')}${changes.join('')}`
  execFileSync('git', ['fast-import', '--quiet'], { cwd: project.path, env: project.world.env, input })
}

test('a transcript is verified without a store, and what is no transcript is refused', async (t) => {
  const project = createWorld(t).project()
  const session = new ClientSession(project, 'cape').append('\n{"cut\n')
  session.add(...turn('a', false).map((record) => ({ ...record, ...OLD })), ...turn('b', true))
  const packed = project.write('t.jsonl.gz', gzipSync(readFileSync(session.path)))
  const verify = (...args) => project.run(['verify', '--transcript', ...args])

  const json = await verify(packed, '--json', '--strict')
  const { claims, ...rest } = JSON.parse(json.stdout)
  assert.deepEqual([json.status, json.stderr, rest], [2, 'Passed over 1 broken line.\n', {}])
  assert.deepEqual(
    claims.map(({ line, quote, kind, verdict, evidence, ...more }) => [
      line,
      quote,
      kind,
      verdict,
      evidence.run.line,
      more.session,
    ]),
    [
      [6, 'All tests pass.', 'tests', 'verified', 4, 'cape'],
      [10, 'All tests pass.', 'tests', 'contradicted', 8, 'cape'],
    ],
  )
  const report = await verify(session.path)
  assert.equal(report.status, 0)
  assert.match(
    report.stdout,
    /^1 contradicted\n\n {2}"All tests pass."\n.*cape line 10[^]*\$ .*go test[^]*FAIL[^]*1 verified/,
  )
  assert.ok(!(json.stdout + report.stdout).includes(TOKEN))
  assert.equal((await verify(packed, '--strict', '--until', '2026-02-01')).status, 0)
  assert.ok(!existsSync(project.world.data))

  for (const [args, message] of [
    [[project.write('notes.jsonl', '{"a":1}\nAll tests pass.\n')], /is not a transcript: its 2 lines/],
    [['gone.jsonl'], /Cannot read gone.jsonl/],
    [[packed, '.'], /not both/],
    [[packed, '--budget', '1'], /goes with --model/],
  ]) {
    const { status, stdout, stderr } = await verify(...args, '--json')
    assert.deepEqual([status, stdout], [1, ''])
    assert.match(stderr, message)
  }
})

test('kept sessions and checkpoints count once, from any folder and as an Entire plugin', async (t) => {
  const world = createWorld(t)
  const [project, other] = [world.project(), world.project('site')]
  await new ClientSession(project, 'both').add(...turn('a', true)).keep()
  await new ClientSession(other, 'elsewhere').add(...turn('a', false)).keep()
  checkpoint(project, 'refs/heads/entire/checkpoints/v1', 'both', turn('a', true))
  checkpoint(
    project,
    'refs/entire/checkpoints/ld/old',
    'older',
    turn('a', false).map((record) => ({ ...record, ...OLD })),
    OLD.timestamp,
  )

  const found = async (where, ...args) => verdicts(await where.json(['verify', ...args]))
  project.write('src/a.go', '')
  assert.deepEqual(await found(other, '../game/src'), ['older verified', 'both contradicted'])
  assert.deepEqual(await found(project, '--since', '1d'), ['both contradicted'])
  assert.deepEqual(await found(project, '--session', 'else'), ['elsewhere verified'])
  assert.deepEqual(await found(project, '--all'), ['both contradicted', 'elsewhere verified'])

  assert.deepEqual(await project.json(['link', '../bin']), {
    path: join(world.home, 'bin/dailies'),
    onPath: false,
  })
  symlinkSync(join(ROOT, 'scripts/bin/entire-dailies'), join(world.folder, 'bin/entire-dailies'))
  const plugin = (path, ...args) =>
    world.start(path, args, { cwd: project.path, env: { ENTIRE_CLI_VERSION: 'dev' } }).done
  assert.equal((await plugin(join(world.home, 'bin/entire-dailies'), 'verify', '.', '--strict')).status, 2)
  assert.deepEqual(await plugin('entire-dailies', 'run', '--help'), await project.run(['reel', '--help']))
})

test('a repository that uses SHA-256 is fetched too, and again', async (t) => {
  const world = createWorld(t)
  const [project, theirs] = [world.project(), world.project('theirs')]
  rmSync(join(theirs.path, '.git'), { recursive: true })
  theirs.git('init', '-q', '--object-format=sha256')
  const verified = async () => verdicts(await project.json(['verify', `file://${theirs.path}`])).toSorted()
  checkpoint(theirs, 'refs/entire/checkpoints/st/first', 'first', turn('a', true))
  assert.deepEqual(await verified(), ['first contradicted'])
  checkpoint(theirs, 'refs/entire/checkpoints/nd/second', 'second', turn('b', false))
  assert.deepEqual(await verified(), ['first contradicted', 'second verified'])
})

test('a URL is fetched for its checkpoints alone, and its password is neither kept nor shown', async (t) => {
  const world = createWorld(t)
  const [project, host] = [world.project(), await GitHost.start(world)]
  const url = host.url.replace('//', `//${CREDENTIALS}@`)
  const push = () => project.git('push', '-q', '--mirror', host.path)
  push()
  assert.match((await project.run(['verify', url])).stderr, /^No kept session or Entire checkpoint/)
  checkpoint(project, 'refs/heads/entire/checkpoints/v1', 'first', turn('a', true), OLD.timestamp)
  push()
  assert.deepEqual(verdicts(await project.json(['verify', url])), ['first contradicted'])

  project.git('branch', '-D', 'entire/checkpoints/v1')
  checkpoint(project, 'refs/entire/checkpoints/nd/second', 'second', turn('a', false))
  push()
  host.signIn(world)
  assert.deepEqual(verdicts(await project.json(['verify', host.url])), ['second verified'])
  const copies = join(world.data, 'cache/repositories')
  const [copy, ...others] = readdirSync(copies)
  const refs = project.git('--git-dir', join(copies, copy), 'for-each-ref', '--format=%(refname)')
  assert.deepEqual([refs, others], ['refs/entire/checkpoints/nd/second\n', []])
  assert.equal((await world.start('grep', ['-r', CREDENTIALS, world.data]).done).status, 1)

  const refused = await project.run(['verify', url.replace('password', 'mistake')])
  assert.match(refused.stderr, /Cannot fetch http:\/\/127.*Authentication failed/)
  assert.doesNotMatch(refused.stderr, /mistake/)
  for (const bad of [
    'ext::touch ran',
    '--upload-pack=touch ran',
    'ssh://-oProxyCommand=x/y',
    'helper://x/y',
    'nowhere',
  ])
    assert.match((await project.run(['verify', '--', bad])).stderr, /neither a folder nor a git URL/)
})

for (const backend of ['claude', 'codex'])
  test(
    `${backend} verifies an "I implemented" only with a line that had been added`,
    withAgent[backend],
    async (t) => {
      const project = createWorld(t).project()
      const quoted = [
        'export function flutter() {',
        'export function fold() {',
        '// TODO: the wind',
        'export const early = true',
      ]
      const findings = quoted.map((line, index) => ({ statement: index + 1, path: 'cape.ts', line }))
      const model = await installAgent(project, backend, () => ({ findings }))
      const { path } = new ClientSession(project, 'cape').add(
        ...writes('a', 'cape.ts', `${quoted[3]}\n`),
        ...writes('b', 'cape.ts', `${quoted[0]}\n  ${quoted[2]}\n  send('${TOKEN}')\n}\n`),
        says(
          "I implemented fluttering. I've added folding.\n- Added wind\n- Added an early flag\n- Fixed the hem\n\nI will add a hood.",
        ),
        ...writes('c', 'cape.ts', `${quoted[1]}\n}\n`),
      )
      const { status, stdout, stderr } = await project.run([
        'verify',
        '--transcript',
        path,
        '--model',
        backend,
        '--json',
        '--strict',
      ])
      assert.equal(status, 0, stderr)
      assert.match(
        stderr,
        backend === 'codex' ? /^Budget: \$0.50.*\nSpent an estimated/ : /^Budget: \$0.50.*\nSpent \$/,
      )
      const { claims, implemented } = JSON.parse(stdout)
      assert.deepEqual(
        [claims, implemented.map(({ verdict }) => verdict)],
        [[], ['verified', 'unverifiable', 'unverifiable', 'unverifiable', 'unverifiable']],
      )
      assert.equal(implemented[0].evidence.added.text, quoted[0])
      assert.ok(!model.heard[0].all.includes(TOKEN))
    },
  )

test("an untrusted author's session reaches neither a model nor an agent's shell", async (t) => {
  const [theirs, ours] = [machine(t, 'one', { USER: 'other' }), machine(t, 'two')]
  const { path } = new BareRemote(theirs.world)
  await new ClientSession(theirs, 'theirs')
    .add(...writes('w', 'a.ts', 'const cape = cloth()\n'), says('I added a cape.'), ...turn('a', true))
    .keep()
  for (const project of [theirs, ours]) await project.ok(['sync', '--remote', path, '--sessions', '--yes'])
  ours.world.stub('claude', 'touch "$HOME/asked"; echo "Not logged in" >&2; exit 1')

  const forPerson = await ours.json(['verify', '--model'])
  assert.deepEqual([verdicts(forPerson), forPerson.implemented], [['theirs contradicted'], []])
  assert.ok(!existsSync(join(ours.world.home, 'asked')))
  for (const options of [{ session: 's' }, { env: { ENTIRE_CLI_VERSION: 'dev' } }])
    assert.deepEqual(await ours.json(['verify'], options), { claims: [] })
  await ours.ok(['trust', 'other'])
  const { status, stdout, stderr } = await ours.run(['verify', '--model'])
  assert.equal(status, 1)
  assert.match(stderr, /not signed in/)
  assert.match(stdout, /^1 contradicted[^]*It was not checked/)
})
