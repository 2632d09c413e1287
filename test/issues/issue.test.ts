import assert from 'node:assert/strict'
import { test } from 'node:test'
import { connected, syncAll, tracesOf } from '../support/machines.ts'
import { connectTab } from '../support/tab.ts'
import { configure, createTracker } from '../support/tracker.ts'
import { createWorld, until } from '../support/world.ts'

const snapshots = (world) => world.subjects().filter((subject) => subject.startsWith('issue:'))

test('a branch gives its posts an issue only when it names one, and #123 is 123', async (t) => {
  const project = createWorld(t).project()
  const branches = {
    'summ-239-cape': 'SUMM-239',
    'dev/GAME-12': 'GAME-12',
    '123-fix-login': '123',
    'upgrade-node-22': undefined,
    'utf-8-fix': undefined,
    'dependabot/npm/lodash-4.17.21': undefined,
  }
  for (const [branch, key] of Object.entries(branches)) {
    project.git('checkout', '-q', '-b', branch)
    assert.equal((await project.show(branch)).issue ?? undefined, key, branch)
  }
  assert.equal((await project.json(['show', 'a.png', '--issue', '#123'])).post.issue, '123')
})

test('flags merge into a summary of this project alone, and bad ones store nothing', async (t) => {
  const world = createWorld(t)
  const [project, other] = [world.project('game', { branch: '123-fix-login' }), world.project('web')]
  const title = '---js <script>\u001b[2J'
  await project.ok(['issue', '--title', title, '--description', '-', '--label', 'art'], {
    input: '---js\r\n\u001b[2J',
  })
  await project.ok(['issue', '#123', '--status', 'Started', '--label', ''])
  await project.ok(['issue', '123', '--status', 'Started'])
  assert.match(
    await project.ok(['issue']),
    /^123 {2}---js <script>\\u001b\[2J\nStatus: +Started\nUpdated: .*\n\n---js\n\\u001b\[2J\n$/,
  )
  assert.deepEqual(await other.json(['issue', '123']), { key: '123' })
  const refusals = [
    [['issue'], /names no issue/],
    [['issue', 'A-1;id', '--refresh'], /not an issue's key/],
    [['issue', '1', '--url', 'javascript:alert(1)'], /http or https/],
    [['issue', '1', '--title', 'x'.repeat(2001)], /over the limit/],
    [['issue', '1', '--title', 'x', '--refresh'], /not both/],
    [['issue', '1', '--refresh'], /No issueCommand is set for web/],
  ]
  for (const [args, cause] of refusals) {
    const { status, stderr } = await other.run(args)
    assert.deepEqual([status, cause.test(stderr)], [1, true], stderr)
  }
  assert.equal(snapshots(world).length, 2)
})

test('posts fetch their issue once in 30 minutes, and a failure keeps the last summary', async (t) => {
  const world = createWorld(t)
  const main = world.project()
  const project = main.worktree('game-12-cape')
  const tracker = createTracker(world, { title: 'Cape', url: 'javascript:alert(1)' })
  const show = async (options) => {
    await project.show('Cape', options)
    await tracker.idle()
  }
  project.write('.config/dailies/config.json', '{"issueCommand": "tracker of-the-repository"}')
  await project.ok(['issue', '--status', 'By hand'])
  await show({ env: { DAILIES_CONFIG: '.config/dailies/config.json' } })
  configure(world, { issueCommand: 'false', projects: { game: { issueCommand: "tracker '{key}'" } } })
  const env = { NODE_EXTRA_CA_CERTS: '/ca.pem' }
  await Promise.all([1, 2, 3].map(() => project.ok(['show', 'a.png'], { env })))
  await tracker.idle()
  assert.deepEqual(tracker.runs(), ['GAME-12 in game-12-cape/ca.pem'])
  const { title, status, url } = await main.json(['issue', 'game-12'])
  assert.deepEqual([title, status, url], ['Cape', undefined, undefined])
  await project.ok(['issue', '--refresh'])
  assert.equal(snapshots(world).length, 2)

  const [shaped, plain] = [`ghp_${'a1B2'.repeat(9)}`, ['horse', 'battery'].join('')]
  tracker.says({ errorMessages: [`Refused ${shaped} and ${plain}`] })
  tracker.age(31)
  await show({ env: { JIRA_API_TOKEN: plain } })
  tracker.age(29)
  await show()
  assert.equal(tracker.runs().length, 3)
  const failed = await project.json(['issue'])
  assert.equal(failed.title, 'Cape')
  assert.match(failed.error, /no issue as JSON: Refused \S*REDACTED\S* and \S*REDACTED/)
  const refreshed = await project.run(['issue', '--refresh'], {
    env: { DAILIES_ISSUE_COMMAND: 'echo No way >&2; exit 3 #' },
  })
  assert.deepEqual(
    [refreshed.status, refreshed.stderr],
    [1, 'dailies: The issue command failed with status 3: No way\n'],
  )

  tracker.says({ title: 'Thick cape' })
  tracker.age(31)
  await show({ session: 'boxed', env: { SANDBOX_RUNTIME: '1' } })
  assert.equal(tracker.runs().length, 3)
  await project.hook('UserPromptSubmit', 'boxed')
  await tracker.idle()
  assert.deepEqual([(await project.json(['issue'])).error, snapshots(world).length], [undefined, 3])

  assert.doesNotMatch(await project.ok(['log']), /Thick cape/)
  await project.ok(['remove', '--project', 'game', '--yes'])
  assert.deepEqual(tracesOf(world, 'Thick cape'), [])
})

test('a summary syncs and counts once its author is trusted, and no synced post starts the command', async (t) => {
  const { machines } = await connected(t, { DAILIES_AUTHOR: 'mate' }, {})
  const [theirs, ours] = machines
  const tracker = createTracker(ours.world, { title: 'Fetched' })
  configure(ours.world, { issueCommand: ['tracker'] })
  theirs.git('checkout', '-q', '-b', 'game-7-sky')
  await theirs.show('Sky')
  await theirs.ok(['issue', '--title', 'Their words'])
  await syncAll(theirs, ours)
  const tab = await connectTab(ours.world, (await ours.json(['open'])).url)
  const [{ key }] = (await tab.data('overview')).projects[0].children
  assert.equal(await tab.data(`issue/${key}`), null)
  await ours.ok(['trust', 'mate', '--yes'])
  assert.equal((await tab.data(`issue/${key}`)).title, 'Their words')
  await until(async () => (await tab.data('overview')).projects[0].children[0].title === 'Their words')
  await tracker.idle()
  assert.deepEqual(tracker.runs(), [])
})

test('the config file is read as editors save it, and each mistake is named by its key', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const text =
    '\ufeff{\r\n  // Ours\r\n  "issueCommand": ["printf", "{\\"title\\": \\"a//b,} é {key}\\"}",], /* end */\r\n}'
  for (const [key, encoding] of [
    ['1', 'utf8'],
    ['2', 'utf16le'],
  ]) {
    configure(world, Buffer.from(text, encoding))
    assert.equal((await project.json(['issue', key])).title, `a//b,} é ${key}`)
  }
  configure(world, Buffer.from('{\n"editor": ["a"]\n"projects": {}}'))
  assert.match((await project.run(['issue', '1', '--refresh'])).stderr, /not JSON .* on line 3/)

  const mistaken = {
    issue_cmd: 'x',
    colour: 1,
    recordChanges: 'no',
    projects: { game: { issuecommand: 'x', editor: [] }, web: [] },
  }
  const DAILIES_CONFIG = project.write('../other.json', JSON.stringify(mistaken))
  const { checks } = JSON.parse((await project.run(['doctor', '--json'], { env: { DAILIES_CONFIG } })).stdout)
  const { detail } = checks.find(({ check }) => check === 'config')
  assert.deepEqual(/other\.json: (.*)\. No session/.exec(detail)[1].split('; '), [
    'issue_cmd is not a setting (did you mean issueCommand?)',
    'colour is not a setting',
    'recordChanges should be true or false, and is "no"',
    'projects.game.issuecommand is not a setting (did you mean issueCommand?)',
    'projects.game.editor should be a list of a program and its arguments, and is []',
    'projects.web should be an object of settings, and is []',
  ])
})
