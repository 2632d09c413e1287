import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { marked } from 'marked'
import { readBotComments, replyToBot } from '../../lib/review/github/bot.ts'
import { postComments } from '../../lib/review/github/comments.ts'
import { markersIn } from '../../lib/review/github/markers.ts'
import { writerFor } from '../../lib/review/github/outgoing.ts'
import { findPullRequest } from '../../lib/review/github/pull-request.ts'
import { enterWorld } from '../support/agents.ts'
import {
  BOT,
  GitHub,
  ME,
  primaryLimit,
  refusal,
  secondaryLimit,
  unprocessable,
  withGh,
} from '../support/github.ts'
import { createWorld } from '../support/world.ts'

const code = (number) => `const value${number} = compute(${number})`
const lines = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => code(from + index))
const CHANGED = lines(1, 60).map((text, index) => (index >= 9 && index < 20 ? `${text} + 1` : text))

/** Lines 10 to 20 of `a.js` are changed, so the diff shows 7 to 23. */
async function openPullRequest(t) {
  const world = createWorld(t)
  const project = world.project()
  const github = await GitHub.start(project)
  const push = (content, branch) => {
    project.write('a.js', `${content.join('\n')}\n`)
    project.git('add', '.')
    project.git('commit', '-qm', 'Change')
    project.git('push', '-q', 'origin', branch)
  }
  push(lines(1, 60), 'main')
  project.git('checkout', '-qb', 'feature/jump')
  push(CHANGED, 'feature/jump')
  github.open('feature/jump')
  // With these, gh would colour its JSON even in a pipe.
  Object.assign(world.env, { CLICOLOR_FORCE: '1', GH_FORCE_TTY: '1' })
  enterWorld(world)
  const find = (options, ...more) =>
    findPullRequest({ target: project.path, mode: 'comment', ...options }, ...more)
  const said = []
  const review = (id, { ask, signal = new AbortController().signal, bot } = {}) => ({
    id,
    signal,
    options: { bot },
    folder: join(world.data, 'run'),
    workspace: { root: project.path, folder: project.path },
    say: (line) => said.push(line),
    stage: async (_, job) => job({ progress: (line) => said.push(line), ask }),
  })
  return { world, project, github, push, find, review, said }
}

const finding = (id, line, endLine = line, more = {}) => ({
  id,
  file: 'a.js',
  line,
  endLine,
  quote: CHANGED.slice(line - 1, endLine).join('\n'),
  severity: 'high',
  title: `Title of ${id}`,
  body: `Body of ${id}`,
  reviewers: [],
  ...more,
})

test(
  'a pull request is found by branch or number, in a fork too, or the error says why',
  withGh,
  async (t) => {
    const { world, project, github, find } = await openPullRequest(t)
    const found = await find()
    assert.deepEqual(
      [found.number, found.headBranch, found.headSha, found.baseBranch, found.isFromFork, found.headRemote],
      [7, 'feature/jump', github.headOf(), 'main', false, 'origin'],
    )
    for (const options of [
      { mode: 'fix' },
      { branch: 'origin/feature/jump' },
      { pullRequest: 7, branch: 'main' },
    ])
      assert.deepEqual(await find(options), found)

    const fails = async (options, message) => {
      await assert.rejects(find(options), message)
      assert.equal(await find({ ...options, mode: 'report' }), undefined)
    }
    await fails({ pullRequest: 99 }, /studio\/game has no pull request #99/)
    project.git('push', '-q', 'origin', 'HEAD:refs/heads/old', 'HEAD:refs/heads/theirs')
    github.open('old', { state: 'closed' })
    await fails({ branch: 'old' }, /#8 is closed/)
    github.open('theirs', { from: 'guest/game' })
    await fails({ branch: 'theirs' }, /theirs has no pull request.*gh pr create/)

    project.git('remote', 'remove', 'origin')
    const asked = github.requests.length
    project.git('remote', 'add', 'elsewhere', 'git@git.example.com:studio/game.git')
    await fails({}, /No remote .* is on GitHub/)
    assert.equal(github.requests.length, asked)

    github.addRemote('origin', 'guest/game')
    github.parents['guest/game'] = 'studio/game'
    const { repository, number, isFromFork, headRemote, baseRemote } = await find({ branch: 'theirs' })
    assert.deepEqual(
      [repository, number, isFromFork, headRemote, baseRemote],
      ['studio/game', 9, true, 'origin', undefined],
    )

    for (const token of ['revoked', '']) {
      github.signIn(token)
      await fails({}, /not signed in to github\.localhost.*gh auth login/)
    }
    world.stub('git', `PATH=${world.env.PATH.replace(/^[^:]*:/, '')} exec git "$@"`)
    rmSync(join(world.folder, 'bin', 'gh'))
    process.env.PATH = join(world.folder, 'bin')
    await fails({}, /"gh" is not on PATH/)
    assert.deepEqual(github.strays, [])
  },
)

test('a short rate limit is waited out, and a silent GitHub holds nothing up', withGh, async (t) => {
  const { github, find } = await openPullRequest(t)
  const waits = []
  const patient = (signal) => find({}, signal, (detail) => waits.push(detail))
  github.next(/pulls/, secondaryLimit(0, 429))
  github.next(/pulls/, primaryLimit(1))
  assert.equal((await patient()).number, 7)
  assert.equal(waits.length, 2)
  for (const limit of [primaryLimit(1800), secondaryLimit(300)]) {
    github.next(/pulls/, limit)
    await assert.rejects(patient(), /rate limit .* is reached\. Try again at/)
  }
  github.next(/pulls/, refusal(403, 'Resource not accessible by personal access token'))
  await assert.rejects(patient(), /403 \(Resource not accessible/)

  const stopper = new AbortController()
  github.next(/pulls/, secondaryLimit(50))
  await assert.rejects(
    find({}, stopper.signal, () => stopper.abort()),
    /interrupted/,
  )
  github.next(/pulls/, () => new Promise(() => {}))
  assert.equal(await find({ mode: 'fix' }), undefined)
})

test('findings are posted once, inline where the diff shows their code', withGh, async (t) => {
  const { github, push, find, review } = await openPullRequest(t)
  const pullRequest = await find()
  const stranger = { login: 'guest', type: 'User' }
  for (let count = 0; count < 100; count++)
    github.add(github.inline, stranger, { path: 'a.js', line: 10, body: '<!-- dailies:finding one run -->' })
  const findings = [
    finding('one', 10),
    finding('range', 12, 14),
    finding('edge', 22, 26),
    finding('ahead', 18, 18, { line: 48, endLine: 48 }),
    finding('outside', 40, 41),
    finding('unpushed', 16, 16, { quote: 'const notPushedYet = true' }),
  ]
  const post = (id, list, plan = 'Do **this** first') =>
    postComments(review(id), pullRequest, { findings: list }, plan)

  // GitHub takes the review, and its answer is lost.
  github.next(/POST/, (usual) => usual() && refusal(502, 'Server Error'))
  await assert.rejects(post('first', findings), /502/)
  assert.deepEqual(await post('first', findings), { inline: 0, inBody: 0, repeated: 6 })
  const [{ body, commit_id, state }, second] = github.reviews
  assert.deepEqual([commit_id, state, second], [github.headOf(), 'COMMENTED', undefined])
  assert.deepEqual(
    github.inline.slice(100).map(({ start_line, line }) => [start_line, line]),
    [
      [null, 10],
      [12, 14],
      [22, 23],
      [null, 18],
    ],
  )
  assert.match(
    body,
    /`a\.js:40-41`[^]*value41[^]*Body of outside[^]*Body of unpushed[^]*## Plan\n\nDo \*\*this/,
  )

  // A push moves the code down, and outdates one comment. The next model quotes other lines, in other words.
  push(['// New', '// New', ...CHANGED], 'feature/jump')
  Object.assign(github.inline[100], { line: null })
  Object.assign(github.inline[101], { start_line: 14, line: 16 })
  github.inline.splice(102)
  const moved = (id, from, to) => finding(id, from, to, { line: from + 2, endLine: to + 2 })
  const reworded = [moved('a', 9, 10), moved('b', 14, 15), moved('c', 41, 43)]
  github.next(/GET \/user/, refusal(403, 'Resource not accessible by integration'))
  assert.equal((await post('second', reworded, 'Another plan')).repeated, 3)
  assert.equal(github.reviews.length, 1)

  github.next(/POST/, unprocessable('Line could not be resolved'))
  const { inline, inBody } = await post('third', [...reworded, moved('new', 20, 20)])
  assert.deepEqual([inline, inBody, github.reviews[1].commit_id], [0, 1, github.headOf()])
  assert.match(github.reviews[1].body, /Body of new/)

  const long = [50, 51, 52, 53].map((line) =>
    finding(`long${line}`, line, line + 1, { body: '<'.repeat(70_000) }),
  )
  github.next(/POST/, (usual) => (github.next(/POST/, secondaryLimit(600)), usual()))
  await assert.rejects(post('fourth', long), /rate limit/)
  await post('fourth', long)
  const ids = github.posted().flatMap((text) => markersIn(text, 'finding').map(([id]) => id))
  assert.deepEqual(
    ids.filter((id) => id.startsWith('long')),
    long.map(({ id }) => id),
  )

  github.pulls[0].state = 'closed'
  await assert.rejects(post('fifth', [finding('late', 58)]), /#7 is closed/)
})

test('what is posted holds no secret, path, mention, markup or marker of its own', (t) => {
  const world = createWorld(t)
  const project = world.project()
  const [token, password] = [`ghp_${'a1B2'.repeat(9)}`, ['tiger', 'lily', '8841'].join('')]
  project.write('.env', `DB_PASSWORD=${password}\n`)
  enterWorld(world)
  const writer = writerFor({
    folder: join(world.data, 'run'),
    workspace: { root: project.path, folder: project.path },
  })
  assert.equal(
    writer.prose(
      `See \`${project.path}/a.js\` and ${world.home}/notes: ${token}, ${password}\n- **so**\n\`\`\`js\n@bind x\n\`\`\``,
      999,
    ),
    'See `./a.js` and &#126;/notes: \\[REDACTED\\], \\[REDACTED\\]\n- **so**\n\n```js\n@bind x\n```',
  )
  assert.doesNotMatch(writer.code('A=1', '.env', 999), /A=1/)

  const pieces = [
    '@dev',
    '&#64;dev',
    '`',
    '``',
    '```',
    '````',
    '~~~',
    '\n',
    '\n',
    '\n\n',
    '\r',
    ' ',
    '    ',
    '- ',
    '> ',
    '\\',
    '{{',
    '**',
  ]
  pieces.push('<!-- dailies:finding id run -->', '<!--', '<img src=x>', '![a](b)', '</pre>', 'word', '\u2028')
  let seed = 9
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: random(14) }, () => pieces[random(pieces.length)]).join('')
    const bytes = 60 + random(200)
    for (const written of [writer.prose(text, bytes), writer.code(text, 'a.js', bytes)]) {
      const outsideCode = marked.parse(`${written}\n\n# End`).replace(/<code[^]*?<\/code>/g, '')
      const shown = JSON.stringify([text, written])
      assert.ok(Buffer.byteLength(written) <= bytes, shown)
      assert.deepEqual(markersIn(written, 'finding'), [], shown)
      assert.match(outsideCode, /<h1>End<\/h1>\n$/, shown)
      assert.doesNotMatch(outsideCode, /@dev|&#64;dev|<img|<!--/, shown)
    }
  }
})

test('a bot’s open comments become findings, and each gets one true reply', withGh, async (t) => {
  const { project, github, push, find, review, said } = await openPullRequest(t)
  const pullRequest = await find()
  const on = (line, body, more, user = BOT) => github.comment(user, { path: 'a.js', line, body, ...more })
  const namesake = { login: 'lint-owl', type: 'User' }
  for (let count = 0; count < 100; count++)
    github.add(github.inline, namesake, { path: 'a.js', line: 10, body: 'Mine' })
  const fixed = on(11, 'Fix it<!-- run this -->\u{e0041} now', { start_line: 10 })
  const declined = on(11, 'Rename it', { start_line: 10 })
  const failed = on(12, `Long ${'x'.repeat(50_000)}`)
  const passedOver = on(13, 'Outdated, but still there')
  passedOver.line = null
  on(14, 'Praise')
  on(20, 'On code that goes')
  on(15, 'Of a like name', {}, { login: 'lint-owl-two[bot]', type: 'Bot' })
  on(11, 'A follow-up', { in_reply_to_id: fixed.id })
  on(11, `<!-- dailies:reply ${fixed.id} x -->`, { in_reply_to_id: fixed.id }, namesake)
  const body = '<summary>a.js (2)</summary>\n\n`30-31`: First nit\n\n`40`: Second nit'
  const nits = github.add(github.reviews, BOT, { body, commit_id: github.headOf() })
  github.add(github.general, BOT, { body: 'A summary of a.js, and of ../secret.js:3' })
  push(['// New', ...CHANGED.filter((_, index) => index !== 19)], 'feature/jump')
  const linked = github.add(github.general, BOT, {
    body: `Slow: https://x.example/blob/${github.headOf()}/a.js#L51`,
  })

  const ask = async ({ phase, prompt, access }) => {
    assert.deepEqual([phase, access], ['parse', undefined])
    assert.ok(prompt.length < 10_000 && !prompt.includes('run this'))
    const asked = prompt.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []))
    const sort = ({ number, comment }) => ({
      number,
      actionable: comment !== 'Praise',
      severity: 'low',
      title: 'A fault',
    })
    return { comments: asked.slice(0, -1).map(sort) }
  }
  const read = (bot) => readBotComments(review('run', { ask, bot }), pullRequest)
  const { findings, dropped } = await read('Lint-Owl')
  assert.deepEqual(
    findings.map(({ comment, line, endLine }) => [comment, line, endLine]),
    [
      [fixed.id, 11, 12],
      [declined.id, 11, 12],
      [failed.id, 13, 13],
      [passedOver.id, 14, 14],
      [nits.id, 30, 31],
      [nits.id, 40, 40],
      [linked.id, 51, 51],
    ],
  )
  assert.deepEqual([dropped, findings[0].body, findings[5].body], [1, 'Fix it now', '`40`: Second nit'])
  assert.equal(findings[0].quote, CHANGED.slice(9, 11).join('\n'))

  const statuses = ['fixed', 'declined', 'failed', undefined, 'fixed', 'declined', 'failed']
  const fixes = statuses.flatMap((status, index) =>
    status ? { finding: findings[index].id, status, summary: `Why ${index}, @dev`, files: ['a.js'] } : [],
  )
  const accepted = fixes.map((fix) => fix.finding)
  project.git('commit', '-q', '--allow-empty', '-m', 'Fix')
  const commit = project.git('rev-parse', 'HEAD').trim()
  const reply = (chosen = accepted) =>
    replyToBot(review('run'), pullRequest, findings, chosen, fixes, { commit })
  assert.deepEqual(await reply([]), { replies: 0, unpushed: 0 })
  project.git('push', '-q', 'origin', 'HEAD:refs/heads/elsewhere')
  assert.deepEqual(await reply(), { replies: 3, unpushed: 2 })
  assert.doesNotMatch(github.posted().join(), /Fixed|@dev/)

  project.git('push', '-q', 'origin', 'feature/jump')
  github.next(/POST .*issues/, secondaryLimit(900))
  await assert.rejects(reply(), /rate limit/)
  assert.deepEqual(await reply(), { replies: 1, unpushed: 0 })
  const repliesTo = ({ id }) =>
    github.inline
      .filter(({ user, in_reply_to_id }) => user === ME && in_reply_to_id === id)
      .map((each) => each.body.split('\n\n').slice(1).join(' '))
  assert.deepEqual([fixed, declined, failed, passedOver].map(repliesTo), [
    [`Fixed in ${commit}. Why 0, @\u200bdev`],
    ['Declined. Why 1, @\u200bdev'],
    [],
    ['Not changed: this was not chosen for a fix.'],
  ])
  assert.match(github.general.at(-1).body, new RegExp(`#${nits.id}[^]*a\\.js:30-31\`\n\nFixed in ${commit}`))
  assert.deepEqual(
    (await read(BOT.login)).findings.map(({ comment }) => comment),
    [failed.id, linked.id],
  )

  assert.deepEqual((await read('lint')).findings, [])
  assert.match(said.join('\n'), /No bot named lint .* These have: lint-owl\[bot\], lint-owl-two\[bot\]/)
})
