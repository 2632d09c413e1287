// A sentence as words and marks, without its Markdown, and which of the words name a check.
import type { ClaimKind } from '../../../schemas/claims.ts'

export const TICK = '✓'
const QUOTATION = '«'

/** Other ways to say what the grammar reads. */
const REWORDINGS: [RegExp, string][] = [
  [/\btype[- ]?check(?:ing|er)?\b/gi, 'typecheck'],
  [/\btype[- ]check(?=s|ed)/gi, 'typecheck'],
  [/\b(lint|build)-(?:clean|free)/gi, '$1 clean'],
  [/\bend[- ]to[- ]end\b/gi, 'e2e'],
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/\b(fmt|format(?:ting)?) checks?\b/gi, '$1'],
  [
    /\b(it|everything|suite|build|lint|linter)['’]s (?=(?:all |now |still )?(?:green|clean|passing|happy))/gi,
    '$1 is ',
  ],
  [/\bexit(?:s|ed)?(?: with)?(?: exit)?(?: code)? 0\b/gi, 'succeeded'],
  [
    /\b(build (?:now |still )?)(?:works|is (?:good|fine))\b(?! (?:by|with|on|in|for|as|like|enough)\b)/gi,
    '$1succeeds',
  ],
  [/\b(found|reports) nothing\b/gi, '$1 no issues'],
  [/\b(completed|finished|ran|runs) without (errors|issues|warnings)\b/gi, '$1 with no $2'],
  [/^successfully (built|compiled)\b(?=\W*$)/gi, '$1 successfully'],
  [/\b(?:have|has) (\d+) passing tests\b/gi, ': $1 tests passing'],
]
/** "Bug 2 and Bug 3 tests" names nothing that a run shows, but says how many there are. */
const NUMBERED = /\b(bug|task|case|step|issue) \d+(?:(?:,|,? and) (?:\1 )?\d+){1,9}(?= tests\b)/gi
const BARE_COMMAND =
  /`[^`]+`|\b(?:go (?:test|vet|build)(?: -\S+){0,5} \.\/\S*|golangci-lint run(?: \.\/\S*)?)(?= )/g

const TOKEN =
  /`[^`]+`|"[^"]*"|“[^”]*”|(?<!\w)'[^']+'(?!\w)|[✅✓✔☑]|[❌✗✘⏳]|\w(?:[\w'’]|[-./:](?=\w))*|--?>|--|[,;:()|&+/=→—–?-]/gu

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/))
}

/** In lower case, except for code and for names such as `TestSave`. Code keeps its backticks. */
export function wordsOf(sentence: string): string[] {
  const joined = REWORDINGS.reduce((text, [pattern, plain]) => text.replace(pattern, plain), sentence)
    .replace(NUMBERED, (labels) => String(labels.match(/\d+/g)?.length))
    .replace(BARE_COMMAND, (command) => (isCode(command) ? command : `\`${command}\``))
  return (joined.match(TOKEN) ?? []).map((token) => {
    if (isCode(token) || /^Test[A-Z_]|[a-z]Tests?$/.test(token)) return token
    if (/^(?:test|lint|build):[a-z]/.test(token)) return `\`${token}\``
    if (/^["“']/.test(token)) return QUOTATION
    return /^[✅✔☑]/u.test(token) ? TICK : token.toLowerCase().replace('’', "'")
  })
}

export function isCode(word: string): boolean {
  return word.startsWith('`')
}

export function withoutBackticks(word: string): string {
  return isCode(word) ? word.slice(1, -1).trim() : word
}

const NOUNS: [ClaimKind, ReadonlySet<string>][] = [
  ['tests', wordSet('test tests spec specs suite suites subtest subtests doctests testsuite e2e')],
  ['build', wordSet('build builds compilation compile compiler')],
  ['lint', wordSet('lint lints linter linters linting')],
  ['types', wordSet('typecheck typechecks types typescript')],
]

const TOOLS: [ClaimKind, ReadonlySet<string>][] = [
  ['tests', wordSet('pytest jest vitest rspec mocha playwright unittest minitest junit cypress phpunit')],
  [
    'lint',
    wordSet(
      'eslint oxlint biome clippy ruff flake8 pylint rubocop golangci-lint vet staticcheck checkstyle ktlint shellcheck stylelint',
    ),
  ],
  ['types', wordSet('tsc mypy pyright sorbet vue-tsc')],
]

const TEST_NAME = /^Test[A-Z_]|^test_\w|[a-z]Tests?$|[._](?:test|spec)\.\w+$|(?:^|\/|::)test_\w/

export function kindOfNoun(word: string): ClaimKind | undefined {
  return NOUNS.find(([, nouns]) => nouns.has(word))?.[0]
}

/** Of a tool, or of one test or file of tests. */
export function kindOfName(word: string): ClaimKind | undefined {
  const name = withoutBackticks(word)
  const isTest = !name.includes(' ') && TEST_NAME.test(name)
  return isTest ? 'tests' : TOOLS.find(([, tools]) => tools.has(name))?.[0]
}

export function kindOfWord(word: string): ClaimKind | undefined {
  return kindOfNoun(word) ?? kindOfName(word)
}
