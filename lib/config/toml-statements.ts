// Finds where the tables and keys of a TOML file stand, so that one value can change and the rest stay as typed.
export interface Statement {
  isHeader: boolean
  /** The table's name, followed by the key's. */
  path: string[]
  valueStart: number
  /** Before the line break that ends it. */
  end: number
  /** The value's tokens, without spaces and comments. */
  value: string[]
}

const STRING = /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?!"")(?:\\.|[^"\\\n])*"|'(?!'')[^'\n]*'/
const TOKEN = new RegExp(`${STRING.source}|#[^\\r\\n]*|\\r?\\n|[ \\t\\ufeff]+|[\\w+:-]+|[[\\]{}=,.]`, 'y')
const NAME = String.raw`(?:[\w-]+|"(?:\\.|[^"\\])*"|'[^']*')`
const DOTTED_NAME = new RegExp(`^${NAME}(?: \\. ${NAME})*$`)

interface Token {
  text: string
  at: number
}

export function unquoted(token: string): string {
  return /^["']/.test(token) ? token.slice(1, -1) : token
}

function mistake(text: string, at: number): SyntaxError {
  return new SyntaxError(`line ${text.slice(0, at).split('\n').length} is not TOML`)
}

/** A line goes on for as long as a bracket is open. */
function* logicalLines(text: string): Generator<{ tokens: Token[]; end: number }> {
  let tokens: Token[] = []
  const closers: string[] = []
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at
    const token = TOKEN.exec(text)?.[0]
    if (!token || (/^[\]}]/.test(token) && closers.pop() !== token)) throw mistake(text, at)
    if (/^[[{]/.test(token)) closers.push(token === '[' ? ']' : '}')
    if (!/^[\s#]/.test(token)) tokens.push({ text: token, at })
    else if (token.endsWith('\n') && closers.length === 0) {
      yield { tokens, end: at }
      tokens = []
    }
    at += token.length
  }
  if (closers.length > 0) throw mistake(text, tokens[0]?.at ?? 0)
  yield { tokens, end: text.length }
}

/** Throws a SyntaxError for a broken structure. It does not judge values. */
export function statementsOf(text: string): Statement[] {
  const statements: Statement[] = []
  let table: string[] = []
  for (const { tokens, end } of logicalLines(text)) {
    if (!tokens[0]) continue
    const words = tokens.map((token) => token.text)
    const isHeader = words[0] === '['
    const [brackets, equals] = [words[1] === '[' ? 2 : 1, words.indexOf('=')]
    const name = isHeader ? words.slice(brackets, -brackets) : words.slice(0, Math.max(0, equals))
    const valueStart = isHeader ? end : tokens[equals + 1]?.at
    if (valueStart === undefined || !DOTTED_NAME.test(name.join(' '))) throw mistake(text, tokens[0].at)
    const names = name.filter((word) => word !== '.').map(unquoted)
    if (isHeader) table = names
    const [path, value] = isHeader ? [table, []] : [[...table, ...names], words.slice(equals + 1)]
    statements.push({ isHeader, path, valueStart, end, value })
  }
  return statements
}
