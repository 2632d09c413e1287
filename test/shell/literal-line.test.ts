import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { literalWords } from '../../lib/shell/literal-line.ts'
import { quote } from '../../lib/shell/quote.ts'
import { createFolder, PRINT_ARGUMENTS, runForArguments, write } from './fixtures.ts'
import { seeded } from '../support/seeded.ts'

const LITERAL: [string, string[]][] = [
  ['dailies show a.png', ['dailies', 'show', 'a.png']],
  ['\n  x\t--title=a,b  \n', ['x', '--title=a,b']],
  [`x 'costs $5; *' "it's \\"ok\\"!" ''`, ['x', 'costs $5; *', `it's "ok"!`, '']],
  ['x "one\ntwo" "a\\nb" "\\$5"', ['x', 'one\ntwo', 'a\\nb', '$5']],
  ['x マント.png "どちらが良い？ 🎬"', ['x', 'マント.png', 'どちらが良い？ 🎬']],
  ['x a\\ b \\\n  --why c', ['x', 'a b', '--why', 'c']],
  [`x 'it'\\''s'`, ['x', "it's"]],
]
for (const [line, words] of LITERAL) {
  test(`reads the words of ${JSON.stringify(line)}`, () => assert.deepEqual(literalWords(line), words))
}

const NOT_LITERAL = {
  'no command': ['', ' \n', '# x', "'' a"],
  'several commands': ['x && y', 'x; y', 'x\ny', 'x | y', 'x &', '(x)', '{ x; }', 'for f in a; do x; done'],
  'keywords and assignments': ['time x', '! x', 'coproc x', 'noglob x', 'A=1 x', 'A+=1 x', '%1'],
  redirects: ['x > a', 'x 2>&1', 'x <a', 'x <<<a', 'x <(y)'],
  expansions: [
    'x $(y)',
    'x `y`',
    'x $a',
    'x "$a"',
    'x "`y`"',
    "x $'a'",
    'x $"a"',
    'x ~/a',
    'x a=~',
    'x {a,b}',
  ],
  globs: ['x *.png', 'x a?', 'x [a]', 'x @(a)'],
  'forms that zsh reads differently': ['x =ls', 'x ""=ls', 'x a==ls', 'x ^a', 'x a#', 'x a(.)', "x 'a''b'"],
  'broken text': ['x "a', "x 'a", 'x a\\', 'x a\r', "x 'a\0'", "x '\ud800'"],
}
for (const [kind, lines] of Object.entries(NOT_LITERAL)) {
  test(`gives no words for ${kind}`, () => {
    for (const line of lines) assert.equal(literalWords(line), undefined, line)
  })
}

// No string over this alphabet names a program or an absolute path.
const character = fc.constantFrom(...'qqqqzz7  \t\n\'"\\$*?[]{}~=:,#!^%@+-;&|()`é語'.split(''))
const text = fc.string({ unit: character, maxLength: 6 })
const piece = fc.oneof(
  character,
  text.map((inner) => `'${inner}'`),
  text.map((inner) => `"${inner}"`),
  character.map((escaped) => `\\${escaped}`),
  fc.constantFrom(' ', 'q', ' \\\n'),
)

test('bash passes the same words whenever a line is called literal', (t) => {
  const folder = createFolder(t)
  write(join(folder, 'q'))
  const tails = fc.array(fc.string({ unit: piece, maxLength: 6 }), { minLength: 500, maxLength: 500 })
  const agreesWithBash = fc.property(tails, (batch) => {
    const lines = batch.map((tail) => `words ${tail}`).filter((line) => literalWords(line))
    const script = [`words() { ${PRINT_ARGUMENTS}; }`, ...lines.map((line) => `${line}\n`)].join('\n')
    assert.ok(lines.length > 50)
    assert.deepEqual(
      runForArguments(script, folder),
      lines.map((line) => literalWords(line)?.slice(1)),
    )
  })
  fc.assert(agreesWithBash, { ...seeded(1, 20), endOnFailure: true })
})

test('a quoted word reads back as itself', () => {
  const readsBack = fc.property(text, (word) =>
    assert.deepEqual(literalWords(`x ${quote(word)}`), ['x', word]),
  )
  fc.assert(readsBack, seeded(1, 2000))
  assert.equal(quote('out/a-1.png'), 'out/a-1.png')
})

test('reads megabyte lines', () => {
  assert.equal(literalWords(`x ${'a '.repeat(500_000)}`)?.length, 500_001)
  assert.equal(literalWords(`x "${'\\"'.repeat(500_000)}"`)?.[1]?.length, 500_000)
  assert.equal(literalWords(`x ${'a""'.repeat(300_000)}`)?.[1]?.length, 300_000)
})
