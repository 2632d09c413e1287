import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createWorld } from '../support/world.ts'

const YAML = `title: Review
tags: [cape]
questions:
  - text: Which colour?
    why: |
      First line
      Second line
    multi: yes
    files: ../a.png
    options:
      - { label: 赤, files: [red.png], body: Warmer }
      - 1.10
      - no
  - id: 007
    text: Ship?
    why:
    options: [2027-01-02]
`
const AS_JSON = JSON.stringify(
  {
    title: 'Review',
    tags: ['cape'],
    questions: [
      {
        text: 'Which colour?',
        why: 'First line\nSecond line',
        multi: true,
        files: ['../a.png'],
        options: [{ label: '赤', files: ['red.png'], body: 'Warmer' }, '1.10', 'no'],
      },
      { id: '007', text: 'Ship?', why: null, multi: false, options: ['2027-01-02'] },
    ],
  },
  null,
  '\t',
)

test('a sheet gives the same post as YAML, JSON or Markdown, with a byte-order mark or CRLF', async (t) => {
  const project = createWorld(t).project()
  project.write('a.png')
  project.write('sheets/red.png')
  for (const [name, text] of Object.entries({
    's.yaml': YAML,
    's.json': AS_JSON,
    's.md': `---\n${YAML}---\n`,
  })) {
    for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
      project.write(`sheets/${name}`, saved)
      const { post } = await project.json(['ask', '--file', `sheets/${name}`, '--tag', 'first'])
      assert.deepEqual(
        [post.title, post.tags, post.items.map(({ source }) => source)],
        ['Review', ['first', 'cape'], ['a.png', 'sheets/red.png']],
      )
      assert.deepEqual(
        post.questions.map(({ id, why, multi, options }) => [
          id,
          why,
          multi,
          options.map(({ label }) => label),
        ]),
        [
          ['q1', 'First line\nSecond line', true, ['赤', '1.10', 'no']],
          ['007', undefined, undefined, ['2027-01-02']],
        ],
      )
    }
  }
})

test('a Markdown sheet’s body is its note, and an unknown field is named', async (t) => {
  const project = createWorld(t).project()
  project.write(
    's.md',
    '---\nquestions: [{text: Ok, options: [{label: a, file: x.png}]}]\n---\n\nLook closely.\n',
  )
  const { stdout, stderr } = await project.run(['ask', '-f', 's.md', '--json'])
  assert.equal(JSON.parse(stdout).post.note, 'Look closely.')
  assert.match(stderr, /Ignored.*: file/)
})

test('a sheet’s comments are passed over, and a # in quotes or within a word is text', async (t) => {
  const project = createWorld(t).project()
  const sheet =
    '#draft\nquestions: #one\n- text: "Issue #12?" #asked\n  options:\n  - C# # mine\n  #- Go\n  - F#\n'
  const { post } = await project.json(['ask', '--file', project.write('s.yaml', sheet)])
  const [{ text, options }] = post.questions
  assert.deepEqual([text, ...options.map(({ label }) => label)], ['Issue #12?', 'C#', 'F#'])
})

test('a broken sheet is refused by its cause, and nothing is stored', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const aliases = Array.from(
    { length: 20 },
    (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
  )
  const sheets = [
    ['', /it is empty/],
    ['{"questions": [\n{"text": "x" "options": []}]}', /line 2/],
    ['just words', /it should be a set of fields/],
    ['title: x', /questions is missing/],
    ['questions: []', /questions needs at least one question/],
    ['questions: [{text: x, options: []}]', /questions\[0\]\.options needs at least one option/],
    ['questions: [{options: [a]}]', /questions\[0\]\.text is missing/],
    ['questions: [{text: x, multi: maybe, options: [a]}]', /multi should be true or false/],
    ['questions: [{text: x, options: [{lable: a}]}]', /nothing in option 1 of question 1/],
    ['questions: [{text: x, options: [{files: [gone.png]}]}]', /gone\.png: there is no such file/],
    [
      'questions: [{id: q2, text: x, options: [a]}, {text: y, options: [a]}]',
      /Two questions have the id "q2"/,
    ],
    ['questions:\n- text: As in issue #12?\n  options: [a]', /line 2, YAML takes #12\? for a comment/],
    ['questions:\n- text: x\n  options:\n  - label: #cc0000\n    body: Red', /line 4, YAML takes #cc0000/],
    ['['.repeat(500_000), /nested deeper than the limit of 32/],
    [['a0: &a0 x', ...aliases].join('\n'), /alias/],
    [`title: ${'x'.repeat(2 ** 20)}`, /over the limit of 1 MiB/],
    [Buffer.from('title: Café', 'latin1'), /not saved as UTF-8/],
    ['---js\n{questions: process.exit(0)}\n---\n', /YAML front matter/, 's.md'],
  ]
  for (const [text, cause, name = 's.yaml'] of sheets) {
    project.write(name, text)
    const { status, stderr } = await project.run(['ask', '--file', name])
    assert.equal(status, 1, String(cause))
    assert.match(stderr, cause)
  }
  assert.ok(!existsSync(join(world.data, 'store.git')))
})
