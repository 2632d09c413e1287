// What holds for any input, for the parsers that need no store.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { after, test } from 'node:test'
import { inflateSync } from 'node:zlib'
import { createTwoFilesPatch } from 'diff'
import fc from 'fast-check'
import * as v from 'valibot'
import { stringify } from 'yaml'
import { readLines } from '../../lib/agents/lines.ts'
import { statementsOf } from '../../lib/config/toml-statements.ts'
import { UserError } from '../../lib/config/errors.ts'
import { localMinute, parseMoment, parsePeriod } from '../../lib/config/times.ts'
import { readSheet } from '../../lib/feed/sheet.ts'
import { Converter } from '../../lib/import/convert.ts'
import { readIssue } from '../../lib/issues/trackers/read-issue.ts'
import { hunksIn } from '../../lib/review/github/hunks.ts'
import { toolEditsIn } from '../../lib/sessions/capture/tool-edit.ts'
import { hunksOfDiff } from '../../lib/sessions/read/hunks.ts'
import { splitLines } from '../../lib/sessions/read/lines.ts'
import { routeOpens } from '../../lib/shell/openers.ts'
import { decodeRecord } from '../../lib/store/decode-record.ts'
import { encodeRecord } from '../../lib/store/encode-record.ts'
import { roomFor, writeDeflated } from '../../lib/store/deflate.ts'
import { SourceEvent } from '../../schemas/agent-dailies.ts'
import { HookEvent } from '../../schemas/hook-event.ts'
import { LIMITS } from '../../schemas/limits.ts'
import { commentOn, idAt } from '../support/records.ts'
import { seeded } from '../support/seeded.ts'
import { damaged, textOf } from './arbitraries.ts'

const folder = mkdtempSync(join(tmpdir(), 'dailies-test-'))
after(() => rmSync(folder, { recursive: true }))

function sheetOf(text: string, name = 'sheet.yaml'): ReturnType<typeof readSheet> {
  writeFileSync(join(folder, name), text)
  return readSheet(join(folder, name))
}

const YAML_PIECES = ['\n', ' ', '- ', ': ', '[', ']', '{', '}', ',', '"', "'", '#', '&a ', '*a', '|', '---\n']

test('a sheet’s words come back as they were written, in JSON and in YAML', async () => {
  const words = textOf(...YAML_PIECES, 'no', '1.10', 'null', '~')
  const property = fc.asyncProperty(words, fc.array(words, { minLength: 1 }), async (text, options) => {
    for (const write of [
      JSON.stringify,
      // When it folds a string, the writer itself can lose a space.
      (sheet) => stringify(sheet, { defaultStringType: 'QUOTE_DOUBLE', doubleQuotedAsJSON: true }),
    ]) {
      const [question] = (await sheetOf(write({ questions: [{ text, options }] }))).draft.questions
      assert.deepEqual([question.text, question.options.map(({ label }) => label)], [text, options])
    }
  })
  await fc.assert(property, seeded(10, 30))
})

test('a damaged sheet is read, or refused in our own words', async () => {
  const question = {
    id: 'a',
    text: 'Q',
    multi: true,
    files: ['a'],
    options: ['x', { label: 'y', files: 'b' }],
  }
  const text = fc.oneof(
    textOf(...YAML_PIECES, 'questions', 'text', 'options', '!!set ', '!!binary ', '? ', '<<'),
    damaged({ title: 'T', tags: ['t'], questions: [question] }).map((sheet) => JSON.stringify(sheet)),
  )
  const property = fc.asyncProperty(text, fc.boolean(), async (yaml, isMarkdown) => {
    await (isMarkdown ? sheetOf(`---\n${yaml}\n---\n`, 'sheet.md') : sheetOf(yaml)).catch((error) => {
      assert.equal(error.code, 'bad-sheet')
      assert.doesNotMatch(error.message, /Cannot (?:read|convert)|is not (?:a function|iterable)|call stack/)
    })
  })
  await fc.assert(property, seeded(10, 50))
})

test('YAML that would fill the memory is refused, in a sheet and in a record', async () => {
  const keys = Array.from({ length: LIMITS.yamlPieces / 3 }, (_, key) => `k${key}: a\n`).join('')
  const cases = [
    [keys, /are over the limit of 100000/],
    [']'.repeat(500_000), /line 1 is not valid/],
    ['a: 1\nb: 2\na: 3', /line 3 .*a key is there twice/],
  ] as const
  for (const [yaml, cause] of cases) await assert.rejects(sheetOf(yaml), cause)
  assert.match(
    (await decodeRecord(Buffer.from(`---\n${'['.repeat(500_000)}\n---\n`))).reason,
    /nested deeper/,
  )
})

test('a damaged record is either left out, or reads the same once it is written again', async () => {
  const whole = commentOn({ id: idAt('p', 1), lane: 'main' }, idAt('c', 2), { text: 'Too dark' })
  const property = fc.asyncProperty(
    fc.nat(whole.length),
    fc.nat(9),
    textOf(...YAML_PIECES),
    async (at, cut, put) => {
      const decoded = await decodeRecord(Buffer.from(whole.slice(0, at) + put + whole.slice(at + cut)))
      if (decoded.status === 'read')
        assert.deepEqual(await decodeRecord(Buffer.from(encodeRecord(decoded.record))), decoded)
    },
  )
  await fc.assert(property, seeded(10, 50))
})

test('a hook event that is accepted names its edits by absolute paths', () => {
  const common = { session_id: 'a', hook_event_name: 'PostToolUse' }
  const events = damaged(
    {
      ...common,
      tool_name: 'Edit',
      tool_input: { file_path: 'a.ts' },
      tool_response: { originalFile: 'a\nb', oldString: 'a', newString: '', replaceAll: true },
    },
    { ...common, tool_name: 'Write', tool_input: { file_path: 'a' }, tool_response: { content: 'a' } },
    { ...common, tool_name: 'apply_patch', tool_input: { command: '*** Add File: a\n+a' } },
  )
  const property = fc.property(events, (event) => {
    const { success, output } = v.safeParse(HookEvent, event)
    return !success || toolEditsIn(output, '/game').every(({ path }) => path.startsWith('/'))
  })
  fc.assert(property, seeded(10, 200))
})

test('a rewritten shell line shows something, and is not rewritten again', () => {
  const line = textOf(
    ...'open a.png,xdg-open "$f" ,f=b.png;,for f in *.png; do ,; done,bash -c ,sudo ,<<E\n,\nE\n,>x'.split(
      ',',
    ),
    ...` ,;,\n, && ,|,&,(,),$(,",',\\,{ ,; },#`.split(','),
  )
  const isMedia = (path: string): boolean => path.endsWith('.png')
  const property = fc.property(line, (typed) => {
    const routed = routeOpens(typed, isMedia)
    if (!routed) return
    assert.match(routed.line, /dailies show /)
    assert.equal(routeOpens(routed.line, isMedia), undefined)
  })
  fc.assert(property, seeded(10, 500))
  assert.equal(routeOpens('open a.png'.padEnd(LIMITS.shellLineLength + 1), isMedia), undefined)
})

test('lines are the same however their bytes are cut into chunks', async () => {
  const property = fc.asyncProperty(
    textOf('\n', '\r', '\r\n', '語', '🎬'),
    fc.array(fc.nat(40)),
    async (text, cuts) => {
      const bytes = Buffer.from(text)
      const ends = [0, ...cuts.toSorted((a, b) => a - b)]
      const chunks = ends.map((start, index) => bytes.subarray(start, ends[index + 1]))
      const linesAt = (end: RegExp): string[] =>
        text.split(end).filter((line, at, all) => line || at < all.length - 1)
      const [ofTranscript, ofClient]: string[][] = [[], []]
      for await (const lines of splitLines(chunks)) ofTranscript.push(...lines)
      assert.deepEqual(ofTranscript, linesAt(/\n/))
      const stream = Readable.from(chunks, { objectMode: false })
      readLines(stream, 1000, (line) => ofClient.push(line))
      await once(stream, 'end')
      assert.deepEqual(ofClient, linesAt(/\r\n?|\n/))
    },
  )
  await fc.assert(property, seeded(10, 50))
})

test('a diff’s hunks hold the lines that the file has at their numbers', () => {
  const file = fc.array(
    fc.constantFrom('a', 'b', '', '++ b/x', '-- a/x', '@@ -1 +1 @@', '\\ No newline', ' '),
  )
  const property = fc.property(file, file, (before, after) => {
    const [was, is] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''))
    const patch = createTwoFilesPatch('a/x', 'b/x', was, is, '', '', { context: 1 })
    for (const { start, lines } of hunksIn(patch))
      assert.deepEqual(lines, after.slice(start - 1).slice(0, lines.length))
    const patched = [...before]
    for (const { oldStart, lines } of hunksOfDiff(patch).toReversed()) {
      const side = (other: string): string[] =>
        lines.flatMap((line) => (line[0] === other ? [] : line.slice(1)))
      patched.splice(Math.max(0, oldStart - 1), side('+').length, ...side('-'))
    }
    assert.deepEqual(patched, after)
  })
  fc.assert(property, seeded(10, 50))
})

test('a pack entry’s data inflates to what it was', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 1500, size: 'max' }), (bytes) => {
    const stream = Buffer.alloc(roomFor(bytes.length))
    return inflateSync(stream.subarray(0, writeDeflated(stream, 0, bytes))).equals(bytes)
  })
  fc.assert(property, seeded(10, 30))
})

test('a time reads back as it is printed, and any other text is a period or our refusal', () => {
  const now = Date.parse('2026-10-07T12:00:00Z')
  const piece = fc.oneof(
    fc.constantFrom(
      ...' ,-,/,:,.,t,z,+,am,oct,friday,last ,ago,d,w,years,yesterday,年,月,日,前,時,9e9'.split(','),
    ),
    fc.oneof(fc.nat(32), fc.nat(10_000), fc.maxSafeNat()).map(String),
  )
  const typed = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''))
  const property = fc.property(fc.nat(now), typed, (time, until) => {
    assert.equal(localMinute(parseMoment(localMinute(time), '--since', now)), localMinute(time))
    try {
      const period = parsePeriod({ until }, Infinity, now)
      assert.ok(!Number.isNaN(new Date(period.until).getTime()))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
    }
  })
  fc.assert(property, seeded(10, 300))
})

test('an imported post that is accepted becomes a record that can be read', async () => {
  const item = {
    id: idAt('i', 1),
    sha256: 'a'.repeat(64),
    ext: '.png',
    name: 'a.png',
    size: 1,
    source: '/game/a.png',
  }
  const head = { type: 'post', id: idAt('p', 2), at: '2026-03-01T10:00:00Z', machine: 'devbox' }
  const post = {
    ...head,
    project: 'game',
    lane: 'main',
    issue: 'A-1',
    session: 's',
    title: 'T',
    items: [item],
  }
  const options = [{ id: 'o1', key: 'A', label: 'x', items: [item.id] }]
  const events = damaged(
    { ...post, tags: ['t'], questions: [{ id: 'q1', text: 'Q', options }] },
    {
      ...post,
      kind: 'devlog',
      devlog: { summary: 'S', after: [item.id], commits: [{ sha: 'abcd', at: head.at }] },
    },
  )
  const property = fc.asyncProperty(events, async (event) => {
    const { success, output } = v.safeParse(SourceEvent, event)
    if (!success || output.type !== 'post') return
    const record = new Converter('dev', 'writer').post(output, '/game')
    const { status, reason } = await decodeRecord(Buffer.from(encodeRecord(record)))
    assert.equal(status, 'read', reason)
  })
  await fc.assert(property, seeded(10, 200))
})

test('whatever a tracker prints is an issue made of text, or none', () => {
  const marks = [{ type: 'link', attrs: { href: 'https://example.com' } }]
  const paragraph = { type: 'paragraph', content: [{ type: 'text', text: 'a', marks }] }
  const content = ['heading', 'orderedList', 'table', 'codeBlock'].map((type) => ({
    type,
    attrs: { level: 2, order: 3, language: 'go' },
    content: [paragraph],
  }))
  const wiki = textOf(
    '\n',
    '|',
    '{code}',
    '{quote}',
    '*',
    '_',
    '[a|',
    'http://a',
    ']',
    'h1. ',
    '# ',
    '!a.png!',
    '\\',
  )
  const printed = fc.oneof(
    damaged(
      {
        title: 'T',
        body: 'B',
        state: 'open',
        labels: { nodes: [{ name: 'bug' }] },
        assignees: [{ login: 'dev' }],
      },
      {
        key: 'A-1',
        self: 'https://example.com/rest/',
        fields: { summary: 'T', description: { type: 'doc', content } },
      },
    ),
    wiki.map((description) => ({ fields: { summary: 'T', description } })),
  )
  const property = fc.property(printed, (json) =>
    Object.values(readIssue(JSON.stringify(json)) ?? {})
      .flat()
      .every((fact) => fact === undefined || typeof fact === 'string'),
  )
  const examples = [
    [{ key: '\ud800', self: 'https://example.com/rest/', fields: { summary: 'T' } }],
    [{ title: 'T', status: { toString: 1 } }],
  ]
  fc.assert(property, { ...seeded(10, 200), examples })
})

test('TOML is refused by its line, or its statements stand in order', () => {
  const toml = textOf(
    'a = 1\n',
    '[a.b]\n',
    'a = [',
    ']',
    '\n',
    '"',
    '"""',
    "'",
    '#',
    '{',
    '}',
    '=',
    '.',
    '\\',
  )
  const property = fc.property(toml, (text) => {
    try {
      const places = statementsOf(text).flatMap(({ valueStart, end }) => [valueStart, end])
      assert.deepEqual(
        places,
        places.toSorted((a, b) => a - b),
      )
    } catch (error) {
      assert.match(error.message, /^line \d+ is not TOML$/)
    }
  })
  fc.assert(property, seeded(10, 200))
})
