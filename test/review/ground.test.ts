import assert from 'node:assert/strict'
import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readChange } from '../../lib/review/scope/change.ts'
import { ground } from '../../lib/review/scope/ground.ts'
import { prescan } from '../../lib/review/scope/prescan.ts'
import { resolveScope } from '../../lib/review/scope/scope.ts'
import { optionsFor, projectWith, world, writeAll } from '../support/review-scope.ts'

const workspaceOf = (project) => ({ ...resolveScope(optionsFor(project)), folder: project.path })
const TOKEN = ['ghp', 'aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1eF3hJ5'].join('_')

test('a finding is kept only where its code is', () => {
  const lines = [
    'export function total(items) {',
    '\tlet limit = 100',
    '',
    '\tfor (const item of items) {',
    '\t\tsum += item.price',
    '\t}',
    `\tconnect("${TOKEN}", retries)`,
    '\t-offset',
    '\tsum += item.price',
    '\treturn',
    '}',
  ]
  const text = (rows) => `\uFEFF${rows.join('\r\n')}\r\n`
  const project = projectWith({
    'old.js': text(lines.toSpliced(3, 0, '\tif (!items) throw new Error()')),
    'gone.js': 'first()\nsecond()\n',
  })
  for (const name of ['old.js', 'gone.js']) rmSync(join(project.path, name))
  writeAll(project, { 'cart.js': text(lines), '.env': 'limit = 100\n', '../beyond.js': 'limit = 100\n' })
  symlinkSync(join(world.home, 'beyond.js'), join(project.path, 'out.js'))
  writeAll(project, { '.gitignore': 'local.js\n', 'local.js': 'limit = 100\n' })
  symlinkSync('.env', join(project.path, 'env.js'))
  const workspace = workspaceOf(project)

  const cases = [
    [1, 'export function total(items) {', '1-1'],
    [4, '  let  limit = 100  ', '2-2'],
    [5, 'let limit = 100', 'not at that line'],
    [2, 'let limit = 10', 'not at that line'],
    [2, 'let limit = 100\nlaunch()', 'not at that line'],
    [2, '```js\n+let limit = 100\n+\n+for (const item of items) {\n```', '2-4'],
    [5, '2: let limit = 100\n3:\n4 | + for (const item of items) {\n   5→sum += item.price', '2-5'],
    [5, 'item.price', '5-5'],
    [8, 'sum += item.price', '9-9'],
    [8, '-offset', '8-8'],
    [7, 'connect("[REDACTED]", retries)', '7-7'],
    [7, 'connect("[REDACTED]", forever)', 'not at that line'],
    [5, 'sum', 'not at that line'],
    ...['}', '6: }', 'return\n}', '[REDACTED]', ' '].map((quote) => [6, quote, 'trivial quote']),
    [4, '-if (!items) throw new Error()', '4-4 removed'],
    [4, '-if (!items) throw new Error()\n for (const item of items) {', '4-4 removed'],
    [9, 'if (!items) throw new Error()', 'not at that line'],
    [2, 'second()', '2-2 removed', 'gone.js'],
    ...['./cart.js', 'b/cart.js', join(project.path, 'cart.js')].map((file) => [
      2,
      'limit = 100',
      '2-2',
      file,
    ]),
    ...['../beyond.js', 'out.js', 'local.js', '.git/config', 'a\0'].map((file) => [
      1,
      'limit = 100',
      'outside the tree',
      file,
    ]),
    ...['.env', 'env.js'].map((file) => [1, 'limit = 100', 'secret file', file]),
    [1, 'limit = 100', 'no such file', 'invented.js'],
  ]
  const { kept, dropped } = ground(
    workspace,
    cases.map(([line, quote, , file = 'cart.js'], index) => ({ file, line, quote, index })),
  )
  const outcomes = []
  for (const { index, line, endLine, removed } of kept)
    outcomes[index] = `${line}-${endLine}${removed ? ' removed' : ''}`
  for (const { proposal, reason } of dropped) outcomes[proposal.index] = reason
  assert.deepEqual(
    cases.map(([line, quote, , ...file], index) => [line, quote, outcomes[index], ...file]),
    cases,
  )

  const at = (line) => kept.find((finding) => finding.line === line)
  assert.deepEqual([kept.at(-1).file, kept.at(-1).quote, kept.at(-1).id], ['cart.js', lines[1], at(2).id])
  assert.notEqual(at(5).id, at(9).id)
  project.write('cart.js', `// moved\n${lines.join('\n').replaceAll('\t', '  ')}`)
  assert.equal(ground(workspace, [at(5)]).kept[0].id, at(5).id)
})

test('the pre-scan finds imports, importers and the nearest conventions in each language', () => {
  /** The changed file and its text; the file that it imports; one that imports it, and its text. */
  const chains = [
    [
      'web/src/a.ts',
      "import {\n b } from './b/index.js'\nimport 'react'",
      'web/src/b/index.ts',
      'web/src/c.vue',
      "import('@/a')",
    ],
    [
      'py/pkg/a.py',
      'import os\nfrom . import (\n b as c,\n)',
      'py/pkg/b.py',
      'py/main.py',
      'from pkg.a import run',
    ],
    [
      'go/a/a.go',
      'import (\n"fmt"\nx "example.com/m/b"\n)',
      'go/b/b.go',
      'go/main.go',
      'import "example.com/m/a"',
    ],
    [
      'rs/src/a.rs',
      'use std::fmt;\nuse crate::{b::Thing};',
      'rs/src/b/mod.rs',
      'rs/src/lib.rs',
      'pub mod a;',
    ],
    ['rb/lib/a.rb', "require 'json'\nrequire_relative 'x/b'", 'rb/lib/x/b.rb', 'rb/spec/c.rb', "require 'a'"],
    [
      'jvm/org/a/A.java',
      'import static org.b.B.run;',
      'jvm/org/b/B.kt',
      'jvm/org/c/C.kt',
      'import org.a.*\nA()',
    ],
    ['ios/Cart.swift', 'import UIKit\nlet p: Price', 'ios/m/Price.swift', 'ios/View.swift', 'Cart()'],
    [
      'ex/lib/my_app/a.ex',
      'alias MyApp.{HTTPClient}',
      'ex/lib/my_app/http_client.ex',
      'ex/c.exs',
      'MyApp.A.run()',
    ],
    ['c/src/a.h', '#include <stdio.h>\n#include "x/b.h"', 'c/include/x/b.h', 'c/src/a.c', '#include "a.h"'],
  ]
  const project = projectWith({
    ...Object.fromEntries(
      chains.flatMap(([, , imported, importer, text]) => [
        [imported, ''],
        [importer, text],
      ]),
    ),
    'go/go.mod': 'module example.com/m\n',
    'rs/Cargo.toml': '[package]\nname = "shop"\n',
    'CLAUDE.md': `Use ${TOKEN}`,
    'web/AGENTS.md': 'x '.repeat(9000),
    'other/AGENTS.md': 'Not near',
    '.github/CONTRIBUTING.md': 'Write tests',
    'web/.prettierrc': '{}',
    'web/gone.js': 'export const gone = 1',
    'web/stale.js': "require('./gone')",
    '../private.md': "import './web/src/a.ts'",
  })
  for (const name of ['AGENTS.md', 'leak.ts'])
    symlinkSync(join(world.home, 'private.md'), join(project.path, name))
  rmSync(join(project.path, 'web/gone.js'))
  writeAll(project, Object.fromEntries(chains))
  const workspace = workspaceOf(project)
  const { files, conventions, isPartial } = prescan(workspace, readChange(workspace, optionsFor(project)))

  assert.deepEqual(
    Object.fromEntries(files.map(({ path, imports, importedBy }) => [path, [imports, importedBy]])),
    {
      ...Object.fromEntries(chains.map(([path, , imported, importer]) => [path, [[imported], [importer]]])),
      'web/gone.js': [[], ['web/stale.js']],
    },
  )
  assert.deepEqual(
    conventions.map(({ path, text }) => [path, text.length > 99 ? text.length : text]),
    [
      ['CLAUDE.md', 'Use [REDACTED]'],
      ['.github/CONTRIBUTING.md', 'Write tests'],
      ['web/AGENTS.md', 6000],
      ['web/.prettierrc', '{}'],
    ],
  )
  assert.equal(isPartial, false)
})
