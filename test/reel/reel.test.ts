// `dailies reel`, with real ffmpeg, at the smallest size.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { installAgent, verbatim, withAgent } from '../support/agents.ts'
import { calls, ClientSession, everythingIn, gives, says, user } from '../support/kept.ts'
import { say } from '../support/model.ts'
import { needs, succeeds } from '../support/needs.ts'
import { createWorld, png } from '../support/world.ts'

const withFfmpeg = needs('ffmpeg', succeeds('ffprobe', '-version'))
const SMALL = ['--scale', '0.25', '--voice', 'none']
const STAGES = ['ingest', 'edit', 'verify', 'script', 'ground', 'voice', 'render', 'review', 'gate', 'post']
const killedAt = (stage) => ({
  env: { KILL_AT: stage, NODE_OPTIONS: `--require "${import.meta.dirname}/kill-at.cjs"` },
})

function setUp(t) {
  const project = createWorld(t, { DAILIES_NO_OPEN: '1' }).project()
  return { project, without: ['--without', project.git('rev-parse', 'HEAD').trim()] }
}

const reelsIn = async (project) =>
  (await project.json(['list'])).filter(({ title }) => title.startsWith('Reel: '))
const narration = ({ scenes }) => scenes.flatMap(({ lines }) => lines.map(({ text }) => text)).join(' ')

function inRuns({ world }) {
  const folder = join(world.data, 'cache/runs')
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name))
  return paths.flatMap((path) => (statSync(path).isFile() ? [readFileSync(path, 'latin1')] : [])).join()
}

async function refusal(project, args, options) {
  const { status, stdout, stderr } = await project.run(['reel', ...args], options)
  assert.deepEqual([status > 0, stdout], [true, ''], stderr)
  return stderr
}

function falseClaim(project) {
  const path = join(project.path, 'jump.js')
  return new ClientSession(project).add(
    user('Make the jump higher on ice'),
    calls('w', 'Write', { file_path: path, content: 'const height = 3\n' }),
    gives('w', 'ok', { type: 'create', filePath: path, content: 'const height = 3\n', structuredPatch: [] }),
    calls('t', 'Bash', { command: 'node --test | tail' }),
    gives('t', '# tests 3\n# pass 1\n# fail 2'),
    says('All tests pass.'),
  )
}

test(
  'killed at each stage, a reel resumes there, is posted once, and is not told twice',
  withFfmpeg,
  async (t) => {
    const { project, without } = setUp(t)
    await project.show('Cape')
    project.write('a.png', png(64, 48, [20, 90, 200]))
    await project.ok(['show', 'a.png', '--title', 'Darken the cape'])
    await falseClaim(project).keep()
    const voice = 'ffmpeg -v error -f lavfi -i sine=d=0.3 -f wav {out}'
    const start = [
      '--scale',
      '0.25',
      '--voice',
      voice,
      '--out',
      'films/week.mp4',
      ...without,
      '--without',
      'p_typo',
    ]
    for (const stage of STAGES) {
      const { signal, stderr } = await project.run(
        ['reel', ...(stage === 'ingest' ? start : ['--resume'])],
        killedAt(stage),
      )
      assert.equal(signal, 'SIGKILL', stderr)
      assert.equal(existsSync(join(project.path, 'films')), false)
    }
    const reel = await project.json(['reel', '--resume'])
    assert.deepEqual(
      reel.stages.map(({ name, attempts }) => [name, attempts]),
      STAGES.map((name) => [name, 2]),
    )
    assert.deepEqual(
      (await reelsIn(project)).map(({ id }) => id),
      [reel.post.id],
    )
    assert.deepEqual(
      reel.scenes.map(({ kind }) => kind),
      ['title', 'wipe', 'story', 'claim', 'closing'],
    )
    assert.deepEqual(
      [reel.cuts, reel.warnings],
      [[], ['--without p_typo names no post, entry, commit or session of this period.']],
    )
    assert.deepEqual(readdirSync(join(project.path, 'films')), ['week.jpg', 'week.mp4', 'week.srt'])
    const streams = execFileSync('ffprobe', [
      '-v',
      'error',
      '-show_entries',
      'stream=codec_type,width',
      '-of',
      'csv',
      reel.video,
    ])
    assert.match(String(streams), /video,320\b[^]*audio/)
    assert.match(
      readFileSync(reel.subtitles, 'utf8'),
      /This darkens the cape[^]*All tests pass[^]*run had failed/,
    )
    assert.doesNotMatch(inRuns(project), /cape/)

    project.world.forget('cache')
    assert.match(await refusal(project, without), /Earlier reels told everything.*--retell/)
    const ingested = async (...args) =>
      (await project.run(['reel', ...without, ...args], killedAt('edit'))).stderr
    assert.match(await ingested('--retell'), /2 stories\n/)
    await project.ok(['answer', reel.post.id, 'B'])
    assert.match(await ingested(), /2 stories\n/)

    assert.match(inRuns(project), /Darken the cape/)
    const [{ id }] = (await project.json(['list'])).filter(({ title }) => title === 'Darken the cape')
    await new ClientSession(project, 'viewer').add(user(`Where is ${reel.post.id}?`)).keep()
    const plan = await project.ok(['remove', id, '--yes'])
    assert.match(plan, new RegExp(`1 transcript part and 1 reel \\(${reel.post.id}\\)`))
    assert.doesNotMatch(inRuns(project), /cape/)
    assert.doesNotMatch(everythingIn(project.world), /darkens the cape/)
  },
)

test(
  'a planted secret is refused before it is spoken, and bad input before any work',
  withFfmpeg,
  async (t) => {
    const { project, without } = setUp(t)
    assert.match(
      await refusal(project, [], { env: { DAILIES_FFMPEG: '/none/ffmpeg' } }),
      /apt install ffmpeg/,
    )
    for (const [args, message] of [
      [['--scale', '9'], /from 0.25 to 3/],
      [['--out', 'a.gif'], /ends in .mp4/],
      [['--voice', 'espek'], /not on PATH/],
      [['--budget', '1'], /goes with --model/],
      [['--resume'], /no unfinished run/],
      [['--resume', '--scale', '1'], /keeps its own options/],
      [['nowhere'], /neither a folder nor a git URL/],
    ])
      assert.match(await refusal(project, args), message)
    assert.equal(existsSync(join(project.world.data, 'cache/runs')), false)
    const failed = await project.run(['reel', '--until', '2020-01-01', '--json'])
    const { run, error } = JSON.parse(failed.stdout)
    assert.deepEqual([failed.status, error.code], [1, 'nothing-to-tell'])
    assert.match(error.message, /nothing to tell.*newest material is a commit/)
    for (const words of [`Run ${run}.`, error.message]) assert.ok(failed.stderr.includes(words), words)

    const token = ['ghp', 'aB3dE5gH7jK9'.repeat(3)].join('_')
    const post = await project.show(`Deploy with ${token}`)
    const said = await refusal(project, ['--out', 'out.mp4', '--voice', 'touch spoken', ...without])
    assert.match(said, new RegExp(`refused.*shaped like a secret.*--without ${post.id}`))
    assert.ok(!(said + inRuns(project)).includes(token))
    assert.deepEqual([readdirSync(project.path), await reelsIn(project)], [['.git', 'a.png'], []])
  },
)

test('a URL’s checkpoints alone make a reel, posted to the project here', withFfmpeg, async (t) => {
  const { project } = setUp(t)
  const remote = project.world.project('engine', { branch: 'entire/checkpoints/v1' })
  const session = falseClaim(remote)
  remote.write('ab/cdef012345/0/full.jsonl', readFileSync(session.path))
  remote.write(
    'ab/cdef012345/0/metadata.json',
    JSON.stringify({ session_id: session.id, created_at: new Date() }),
  )
  remote.git('add', '.')
  remote.git('commit', '-qm', 'Checkpoint')
  remote.git('checkout', '-q', 'main')
  const without = ['--without', remote.git('rev-parse', 'HEAD').trim()]
  const reel = await project.json(['reel', `file://${remote.path}`, ...SMALL, ...without])
  assert.match(narration(reel), /work on engine.*asked to make the jump higher on ice.*run had failed/)
  assert.equal((await reelsIn(project)).length, 1)
})

test(
  'the real Claude Code picks, writes and looks, within its budget',
  { ...withFfmpeg, ...withAgent.claude },
  async (t) => {
    const { project, without } = setUp(t)
    for (const [shade, name] of ['cape', 'boots', 'hat'].entries())
      await project.ok([
        'show',
        project.write(`${name}.png`, png(64, 48, [shade * 90, 0, 0])),
        '--title',
        `Polish the ${name}`,
      ])
    let isBroken = false
    const model = await installAgent(project, 'claude', (news) => {
      if (isBroken) return verbatim(say('I would rather not.'))
      const data = JSON.parse(/DATA\n(.*)/.exec(news)[1])
      if (news.includes('Pick the stories'))
        return { stories: data.filter(({ topic }) => !topic.includes('hat')).map(({ id }) => id) }
      if (news.includes('stills of the scenes'))
        return { remarks: [{ scene: 1, problem: 'Dull.', remedy: data.length > 3 ? 'drop' : 'rewrite' }] }
      const lines = (id) =>
        ['The boots were polished.', 'Sales doubled.'].map((text) => ({ text, evidence: [id] }))
      return { scenes: data.map(({ id }) => ({ id, lines: lines(id) })) }
    })
    const { status, stdout, stderr } = await project.run(['reel', '--model', '--json', ...SMALL, ...without])
    assert.equal(status, 0, stderr)
    assert.match(stderr, /^Budget: \$1\.00 for Claude Code/)
    const reel = JSON.parse(stdout)
    assert.match(narration(reel), /\. The boots were polished\. In all/)
    assert.deepEqual(reel.cuts, [{ text: 'Sales doubled.', reason: 'the evidence does not have "sales"' }])
    assert.equal(reel.stages.filter(({ name }) => name === 'render').length, 3)
    assert.ok(reel.dollars > 0)
    assert.ok(model.heard.some(({ pictures }) => pictures.length === 4))
    const tools = model.heard.flatMap(({ request }) => request.tools.map(({ name }) => name))
    assert.deepEqual(
      tools.filter((name) => !/^StructuredOutput$|Placeholder$/.test(name)),
      [],
    )

    assert.match(
      await refusal(project, ['--model', '--budget', '0.000001', ...SMALL, ...without]),
      /over its budget/,
    )
    isBroken = true
    const fallback = await project.json(['reel', '--model', ...SMALL, ...without])
    assert.match(narration(fallback), /This polishes the cape\. This polishes the hat/)
    assert.match(fallback.warnings.join(), /The model failed, so code wrote the script/)
  },
)
