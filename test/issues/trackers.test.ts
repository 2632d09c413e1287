import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { tmpdir } from 'node:os'
import { test } from 'node:test'
import { marked } from 'marked'
import { commandLine } from '../../lib/issues/command-line.ts'
import { runCommand } from '../../lib/issues/run-command.ts'
import { markdownFromAdf } from '../../lib/issues/trackers/adf.ts'
import { markdownFromWiki } from '../../lib/issues/trackers/jira-wiki.ts'
import { complaintIn, readIssue } from '../../lib/issues/trackers/read-issue.ts'
import { trackerKey } from '../../lib/project/issue-key.ts'
import { isRunning } from '../support/processes.ts'
import { until } from '../support/world.ts'

const URL = 'https://example.com/browse/GAME-12'
const node = (type, attrs, ...content) => ({ type, attrs, content })
const text = (words, ...marks) => ({ type: 'text', text: words, marks })
const paragraph = (words) => node('paragraph', {}, text(words))
const html = (markdown) => marked.parse(markdown).replaceAll('\n', '')

test('the shapes of GitHub, Linear and Jira give the same summary', () => {
  const common = { title: 'Cape', description: 'Thicker', status: 'Open', url: URL, labels: ['art', 'bug'] }
  const expected = { ...common, project: 'Hero', milestone: 'Beta', assignee: 'dev' }
  const named = common.labels.map((name) => ({ name }))
  const github = {
    title: 'Cape',
    body: 'Thicker',
    state: 'Open',
    labels: named,
    milestone: { title: 'Beta' },
    assignees: [{ login: 'dev', name: '' }],
  }
  const linear = { ...common, status: undefined, state: { name: 'Open' }, project: { name: 'Hero' } }
  const jira = (description) => ({
    key: 'GAME-12',
    self: 'https://example.com/rest/api/3/issue/10012',
    fields: {
      summary: 'Cape',
      description,
      status: { name: 'Open' },
      project: { key: 'GAME', name: 'Hero' },
      fixVersions: [{ name: 'Beta' }],
      labels: common.labels,
      assignee: { name: 'u1', displayName: 'dev' },
    },
  })
  const shapes = [
    { ...github, url: URL, projectItems: [{ title: 'Hero', status: { name: 'Todo' } }] },
    {
      data: {
        issue: {
          ...linear,
          labels: { nodes: named },
          projectMilestone: { name: 'Beta' },
          assignee: { displayName: 'dev' },
        },
      },
    },
    { ...linear, milestone: { name: 'Beta' }, assignee: 'dev' },
    jira('Thicker'),
    jira(node('doc', {}, paragraph('Thicker'))),
  ]
  for (const shape of shapes) assert.deepEqual(readIssue(JSON.stringify(shape)), expected)
  const rest = { ...github, url: 'https://api.example.com/issues/12', html_url: URL }
  assert.deepEqual(readIssue(JSON.stringify(rest)), { ...expected, project: undefined })
})

test('valid JSON that is no issue is refused, with what the tracker said', () => {
  const bodies = [
    { errorMessages: ['Not yours'], errors: {} },
    { errors: [{ message: 'Not yours' }], data: { issue: null } },
    { message: 'Not yours', status: '404' },
    { title: 'Forbidden', status: 403, detail: 'Not yours' },
  ].map((body) => JSON.stringify(body))
  for (const body of bodies) assert.equal(complaintIn(body), 'Not yours')
  for (const output of [...bodies, '', 'null', '7', '[]', '{}', '{"title":7}', '<html>', '{"title":"cut'])
    assert.equal(readIssue(output), undefined, output)
})

test('both kinds of Jira text become Markdown, in which plain text stays plain', () => {
  const item = (words, ...more) => node('listItem', {}, paragraph(words), ...more)
  const row = (...cells) =>
    node('tableRow', {}, ...cells.map((cell) => node('tableCell', {}, paragraph(cell))))
  const adf = node(
    'doc',
    {},
    node('heading', { level: 2 }, text('Steps')),
    node('orderedList', {}, item('Jump', node('bulletList', {}, item('twice'))), item('Land')),
    node(
      'paragraph',
      {},
      text('Very ', { type: 'strong' }),
      text('a_b_c <b> 2 * 3 - x '),
      text('run()', { type: 'code' }),
      text(' '),
      text('spec', { type: 'link', attrs: { href: URL } }),
    ),
    node('codeBlock', { language: 'js' }, text('a *b* ```')),
    node('table', {}, row('Key', 'Does'), row('a|b', 'Jump')),
    node('panel', {}, paragraph('Careful')),
  )
  const wiki = [
    'h2. Steps',
    '# Jump',
    '#* twice',
    '# Land',
    '',
    `*Very* a_b_c <b> 2 * 3 - x {{run()}} [spec|${URL}]`,
    '{code:js}',
    'a *b* ```',
    '{code}',
    '||Key||Does||',
    '|a\\|b|Jump|',
    '{quote}Careful{quote}',
  ].join('\r\n')
  const expected = [
    '<h2>Steps</h2><ol><li>Jump<ul><li>twice</li></ul></li><li>Land</li></ol>',
    `<p><strong>Very</strong> a_b_c &lt;b&gt; 2 * 3 - x <code>run()</code> <a href="${URL}">spec</a></p>`,
    '<pre><code class="language-js">a *b* ```</code></pre>',
    '<table><thead><tr><th>Key</th><th>Does</th></tr></thead><tbody><tr><td>a|b</td><td>Jump</td></tr></tbody></table>',
    '<blockquote><p>Careful</p></blockquote>',
  ].join('')
  assert.equal(html(markdownFromAdf(adf)), expected)
  assert.equal(html(markdownFromWiki(wiki)), expected)

  const small = node(
    'taskList',
    {},
    node(
      'taskItem',
      { state: 'DONE' },
      node('mention', { text: '@dev' }),
      text(' by '),
      node('date', { timestamp: '86400000' }),
      text(' go', { type: 'link', attrs: { href: 'javascript:go()' } }),
    ),
  )
  assert.equal(markdownFromAdf(small), '- [x] @dev by 1970-01-02 go')
  const deep = Array.from({ length: 20_000 }).reduce((inner) => node('unknown', {}, inner), {})
  assert.equal(markdownFromAdf(node('doc', {}, null, 7, deep, paragraph('End'))), 'End')
})

test('a key reaches the command as a parameter, however its place is quoted', () => {
  const commands = {
    'echo {key} \'{key}\' "{key}" ${key}': 'A-1 A-1 A-1 A-1',
    "echo 'https://example.com/{key}?a=1&b' x{key}0": 'https://example.com/A-1?a=1&b xA-10',
    'echo "it\'s {key}" \\\' {key} "\\"\'{key}"': "it's A-1 ' A-1 \"'A-1",
    'echo "$(echo \'{key}\') ({key})"': 'A-1 (A-1)',
    'echo \'{"query":"issue(id:\\"{key}\\")"}\'': '{"query":"issue(id:\\"A-1\\")"}',
    'say() { echo {key}; }; say other': 'A-1',
    'echo last\n': 'last A-1',
  }
  const outputOf = ([program, ...args]) => execFileSync(program, args, { encoding: 'utf8' }).trim()
  for (const [command, expected] of Object.entries(commands))
    assert.equal(outputOf(commandLine(command, 'A-1')), expected, command)
  assert.equal(outputOf(commandLine("echo {key} '{key}'", "$(id);'`id`")), "$(id);'`id` $(id);'`id`")
  assert.deepEqual(commandLine(['jira', 'x/{key}'], 'A-1'), ['jira', 'x/A-1'])
  assert.deepEqual(commandLine(['jira', '$HOME'], 'A-1'), ['jira', '$HOME', 'A-1'])
  assert.deepEqual(['game-12', ' #123', '123'].map(trackerKey), ['GAME-12', '123', '123'])
  for (const name of ['-1', '--web', 'A-1;id', '$(id)', '../1', 'A-1\nB-2', ''])
    assert.equal(trackerKey(name), undefined)
})

test('a command that hangs or floods is ended with all that it started', async () => {
  const hung = await runCommand(['sh', '-c', 'trap "" TERM; sleep 60 & echo $! >&2; wait'], tmpdir(), 700)
  assert.match(hung.failure, /no answer in 0.7 s/)
  assert.match(hung.complaint, /^\d+\n$/)
  await until(() => !isRunning(Number(hung.complaint)))
  assert.match((await runCommand(['yes'], tmpdir())).failure, /over 8 MiB/)
  assert.match(
    (await runCommand(['no-such-tracker'], tmpdir())).failure,
    /could not start no-such-tracker \(not found\)/,
  )
})
