import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { marked } from 'marked'
import { redactedPatch } from '../../lib/review/redaction.ts'
import { redactText } from '../../lib/sessions/redact/text.ts'
import { isRepeatOf, mergeFindings } from '../../lib/review/read/merge.ts'
import { numberedHunks, overviewOf } from '../../lib/review/read/numbered-diff.ts'
import { divide } from '../../lib/review/read/passes.ts'
import { reportOf } from '../../lib/review/read/report.ts'
import { checkSkill } from '../../lib/review/read/skills.ts'
import { stackOf } from '../../lib/review/read/stacks.ts'
import { enterWorld } from '../support/agents.ts'
import { createWorld, Project } from '../support/world.ts'
import { seeded } from '../support/seeded.ts'

const SEEDED = seeded(9, 60)
const TOKEN = ['ghp', 'aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5'].join('_')

const hunk = (start, lines) => `@@ -${start},1 +${start},1 @@\n${lines.join('\n')}\n`
const changed = (path, ...hunks) => ({ path, status: 'modified', patch: hunks.join('') })
const finding = (id, line, more) => ({
  id,
  file: 'a.ts',
  line,
  endLine: line,
  quote: 'total -= 1',
  severity: 'low',
  title: id,
  body: `About ${id}.`,
  reviewers: ['typescript'],
  ...more,
})

test('a file goes to the reviewer of its stack', () => {
  const expected = {
    'a.mjs': 'typescript',
    'a.tsx': 'react',
    'pyproject.toml': 'python',
    'cmd/a.go': 'go',
    'a.rs': 'rust',
    'a.heex': 'elixir',
    'A.swift': 'swift',
    'build.gradle.kts': 'java',
    Gemfile: 'ruby',
    'A.cs': 'csharp',
    'a.hpp': 'cpp',
    '001.SQL': 'sql',
    '.github/workflows/ci.yml': 'shell',
    'a.css': 'general',
    LICENSE: 'general',
  }
  for (const [path, stack] of Object.entries(expected)) assert.equal(stackOf(changed(path)), stack, path)
  assert.equal(stackOf(changed('use-cart.ts', hunk(1, [" import { useState } from 'react'"]))), 'react')
  assert.equal(stackOf(changed('bin/deploy', hunk(1, ['+#!/usr/bin/env bash']))), 'shell')
})

test('a diff has the numbers of the new side, and no secret', () => {
  const file = changed('a.ts', hunk(9, [' keep', '--- gone', `+use("${TOKEN}")\r`, '\\ No newline', ' last']))
  assert.deepEqual(
    numberedHunks(file)[0].map(({ text }) => text),
    ['     9  keep', '       --- gone', '    10 +use("[REDACTED]")', '    11  last'],
  )
  const long = changed('long.ts', hunk(1, Array(500).fill('+a line')))
  assert.match(overviewOf([long, file], 600), /^File: long[^]*left out[^]*File: a\.ts[^]*11 {2}last$/)
})

test('every line is in one pass that fits, or its file is named as unread', () => {
  const sizes = fc.array(fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 3 }), { maxLength: 6 })
  const property = fc.property(sizes, fc.integer({ min: 1, max: 12 }), (shapes, most) => {
    const files = shapes.map((hunks, file) =>
      changed(
        `f${file}.${file % 2 ? 'py' : 'go'}`,
        ...hunks.map((length, part) =>
          hunk(
            100 * part + 1,
            Array.from({ length }, (_, row) => `+<${file} ${100 * part + 1 + row}>`),
          ),
        ),
      ),
    )
    const { passes, read, unread } = divide(files, stackOf, { characters: 400, passes: most })
    assert.ok(passes.length <= most && passes.every(({ diff }) => diff.length <= 400))
    assert.equal(new Set(passes.map(({ name }) => name)).size, passes.length)
    assert.equal(new Set(passes.map(({ reviewer }) => reviewer)).size, Math.min(most, files.length, 2))
    const shown = passes.flatMap(({ diff }) => diff.match(/(?<= )(\d+) \+<\d+ \1>/g) ?? [])
    assert.equal(new Set(shown).size, shown.length)
    assert.equal(read.length + unread.length, files.length)
    for (const { path, patch } of files) {
      const missed = (patch.match(/<.*>/g) ?? []).find((mark) => !shown.some((row) => row.endsWith(mark)))
      const reason = unread.find((file) => file.path === path)?.reason
      if (missed) assert.match(reason, new RegExp(`^the change|^from line ${/(\d+)>/.exec(missed)[1]} on`))
      else if (patch) assert.ok(read.includes(path))
    }
  })
  fc.assert(property, SEEDED)
  const lengths = { 'a.go': 1, 'large.go': 100, 'b.go': 1 }
  const mixed = Object.entries(lengths).map(([path, length]) =>
    changed(path, hunk(1, Array(length).fill('+line'))),
  )
  const single = divide(mixed, stackOf, { characters: 1000, passes: 1 })
  assert.deepEqual([single.passes[0].paths, single.read], [Object.keys(lengths), ['a.go', 'b.go']])
  const minified = changed('a.js', hunk(3, [`+${'a; '.repeat(2000)}`]))
  assert.deepEqual(divide([minified], stackOf, { characters: 5000, passes: 1 }).unread, [
    { path: 'a.js', reason: 'all after the first 2000 characters of line 3' },
  ])
})

test('code merges what is plainly the same, and no model is asked', async () => {
  const findings = [
    finding('a', 1),
    finding('a', 1, { severity: 'high', reviewers: ['go'] }),
    finding('b', 8, { title: 'The total is wrong', endLine: 9 }),
    finding('c', 9, { title: 'Total is wrong' }),
    finding('d', 10),
  ]
  const merged = await mergeFindings({ ask: assert.fail }, findings)
  assert.deepEqual(
    merged.map(({ id, severity, reviewers }) => [id, severity, reviewers.join()]),
    [
      ['a', 'high', 'go,typescript'],
      ['b', 'low', 'typescript'],
      ['d', 'low', 'typescript'],
    ],
  )
  assert.equal(merged[0].body, 'About a.')
})

test('two faults in the same code are two findings, and passing over one does not hide the other', async () => {
  const titles = ['Divides by zero', 'Leaks the handle']
  const merged = await mergeFindings(
    { ask: async () => ({ groups: [] }) },
    titles.map((title) => finding('a', 1, { title })),
  )
  assert.deepEqual(
    merged.map(({ id, title }) => [id, title]),
    [
      ['a', titles[0]],
      ['a-2', titles[1]],
    ],
  )
  const later = finding('a', 30, { title: 'The handle leaks here' })
  assert.deepEqual(
    merged.map((earlier) => isRepeatOf(later, earlier)),
    [false, true],
  )
})

test('a saved patch keeps its signs, and loses a setting’s secret', () => {
  const patch = (value) =>
    `--- a/a.yml\n+++ b/a.yml\n${hunk(1, [' db:', `-  password: ${value}`, '\\ No newline'])}`
  assert.equal(redactedPatch(patch('x1'.repeat(4)), 'a.yml', redactText), patch('[REDACTED]'))
})

test('whatever the merging model says, no finding is invented or lost', async () => {
  const findings = [
    finding('a', 1),
    finding('b', 2, { reviewers: ['go'], suggestion: 'Mend b.' }),
    finding('c', 3, { reviewers: ['sql'], severity: 'high' }),
    finding('d', 90),
    finding('e', 1, { file: 'b.ts' }),
  ]
  const answers = fc.array(fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e', 'unknown')))
  const property = fc.asyncProperty(answers, async (groups) => {
    const merged = await mergeFindings({ ask: async () => ({ groups }) }, findings)
    const ids = merged.map(({ id }) => id).toSorted()
    assert.match(ids.join(''), /^ab?c?de$/)
    assert.equal(merged[0].severity, 'high')
    if (groups.some((group) => group.includes('a') && group.includes('b'))) assert.ok(!ids.includes('b'))
    for (const words of [...findings.map(({ body }) => body), 'Mend b.'])
      assert.equal(JSON.stringify(merged).split(words).length, 2, words)
    assert.deepEqual(await mergeFindings({ ask: async () => ({ groups }) }, findings.toReversed()), merged)
  })
  await fc.assert(property, SEEDED)
})

test('a skill is a stack, or one that the user has installed', (t) => {
  const world = createWorld(t)
  enterWorld(world)
  const home = new Project(world, world.home)
  assert.throws(() => checkSkill('lint'), /Stacks: cpp, .*No skill/)
  for (const name of ['python', 'react', 'elixir', 'go', 'rust'])
    assert.deepEqual(checkSkill(name), { stack: name })
  assert.deepEqual(checkSkill('iOS'), { stack: 'swift' })

  const skills = {
    own: '.claude/skills/own',
    codex: '.codex/skills/codex',
    shared: '.agents/skills/shared',
    'kit:audit': 'kit/skills/audit',
    'kit:moved': 'kit/elsewhere/moved',
    'box:audit': '.codex/plugins/cache/market/box/1.10.0/skills/audit',
  }
  for (const [name, folder] of Object.entries(skills)) home.write(`${folder}/SKILL.md`, `Text of ${name}`)
  home.write('.codex/plugins/cache/market/box/1.9.0/skills/audit/SKILL.md', 'An older version')
  home.write('kit/.claude-plugin/plugin.json', '{"skills": "./elsewhere"}')
  const plugins = { 'kit@market': [{ installPath: join(world.home, 'kit') }] }
  home.write('.claude/plugins/installed_plugins.json', JSON.stringify({ plugins }))
  for (const name of Object.keys(skills))
    assert.deepEqual(checkSkill(name), { name, text: `Text of ${name}` })
  assert.equal(checkSkill('moved').name, 'kit:moved')
  assert.throws(() => checkSkill('audit'), /one of: box:audit, kit:audit\./)
  for (const name of ['', 'constructor', '../skills/own'])
    assert.throws(
      () => checkSkill(name),
      /Installed skills: box:audit, codex, kit:audit, kit:moved, own, shared\./,
    )
  home.write('.claude/skills/own/SKILL.md', '\n')
  assert.throws(() => checkSkill('own'), /is empty/)
})

test('a report holds each part, with others’ words as text and no secret', (t) => {
  const project = createWorld(t).project()
  const password = ['plum', 'Harbour', 7291].join('')
  project.write('.env', `DB_PASSWORD=${password}\n`)
  const text = `${TOKEN} ${password} <img src=x> ![p](http://example.com/p.png) [j](javascript:x) \u001b[2J\n# Heading\n\`\`\`\n<script>`
  const scope = {
    root: project.path,
    branch: text,
    baseName: text,
    base: 'a'.repeat(40),
    head: 'b'.repeat(40),
  }
  const words = { file: text, quote: text, title: text, body: text, suggestion: text, reviewers: [text] }
  const reading = {
    intent: text,
    alternatives: [text],
    findings: [finding('minor', 1), finding('grave', 2, { ...words, severity: 'high' })],
    proposed: 4,
    dropped: 2,
    read: ['a.ts'],
    unread: [{ path: text, reason: text }],
  }
  const round = {
    reading,
    plan: text,
    accepted: ['grave'],
    fixes: [{ finding: 'grave', status: 'fixed', summary: text, files: [text] }],
    tests: { status: 'ignored', command: text, output: text, attempts: 2 },
  }
  const report = reportOf(scope, [round])
  const html = marked.parse(report)
  assert.deepEqual(html.match(/(?<=<h2>).*(?=<\/h2>)/g), [
    'Intent',
    'Findings: high',
    'Findings: low',
    'Alternatives',
    'Plan',
    'Fixes',
    'Tests',
    'Not read',
  ])
  assert.equal(html.match(/<h1>/g).length, 1)
  assert.doesNotMatch(html, /<img|<script|href="javascript/)
  for (const hidden of [TOKEN.slice(4), password, '\u001b']) assert.ok(!report.includes(hidden), hidden)
  assert.match(report, /2 proposed findings dropped[^]*\*\*Fixed:\*\*[^]*was ignored, after 2 runs/)
  assert.match(report, /\*\*Not chosen:\*\* minor \(`a\.ts:1`\)/)
  const clean = { reading: { findings: [], dropped: 0, read: ['a.ts'], unread: [] } }
  assert.match(reportOf(scope, [round, clean]), /### Tests[^]*## Round 2\n\nNo findings\. 1 file read\.\n$/)
})
