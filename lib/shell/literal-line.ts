// This decides whether a permission prompt is skipped. A tolerant bash parser accepts too much and knows
// no zsh, so the few forms that both shells read alike are listed here, and all else is refused.

const BLANKS = /[ \t]+(?:\\\n)?/y
const BARE = /[\w@%+=:,./\-\u00a1-\uffff]+/y
const ESCAPED = /\\[ -~]/y
const SINGLE_QUOTED = /'[^']*'/y
const DOUBLE_QUOTED_PIECE = /[^"\\$`]+|\\[^!]/y

/** Shells drop some control characters or use them as markers, and a lone surrogate has no UTF-8 form. */
const UNRELIABLE = /[^\P{Cc}\t\n\r]|\p{Cs}/u

const RESERVED_WORDS = new Set(
  `case coproc do done elif else end esac fi for foreach function if in nocorrect noglob repeat select then
   time until while -`.split(/\s+/),
)

interface Scanned {
  value: string
  end: number
}

/** The words of a line that bash and zsh both read as one simple command with nothing to expand. */
export function literalWords(line: string): string[] | undefined {
  if (UNRELIABLE.test(line)) return undefined
  const words: string[] = []
  let at = line.search(/[^ \t\n]/)
  if (at < 0) return undefined
  while (at < line.length && line[at] !== '\n') {
    const blanks = matchAt(BLANKS, line, at)
    if (blanks) {
      at += blanks.length
      continue
    }
    const word = scanWord(line, at)
    if (!word) return undefined
    words.push(word.value)
    at = word.end
  }
  const hasSecondLine = /[^ \t\n]/.test(line.slice(at))
  return !hasSecondLine && namesProgram(words[0]) ? words : undefined
}

/** Rules out keywords, assignments and job names such as `%1`. */
function namesProgram(word: string | undefined): boolean {
  return !!word && !RESERVED_WORDS.has(word) && !/=|^%/.test(word)
}

function scanWord(line: string, start: number): Scanned | undefined {
  let value = ''
  let lastCharacter = ''
  let end = start
  while (end < line.length && !' \t\n'.includes(line.charAt(end))) {
    const piece = scanPiece(line, end, lastCharacter)
    if (!piece) return undefined
    value += piece.value
    lastCharacter = piece.value.at(-1) ?? lastCharacter
    end = piece.end
  }
  return { value, end }
}

function scanPiece(line: string, at: number, lastCharacter: string): Scanned | undefined {
  if (line[at] === '"') return scanDoubleQuoted(line, at + 1)
  const quoted = matchAt(SINGLE_QUOTED, line, at)
  if (quoted) {
    const end = at + quoted.length
    // With zsh's RC_QUOTES option, 'a''b' holds an apostrophe.
    return line[end] === "'" ? undefined : { value: quoted.slice(1, -1), end }
  }
  const escaped = matchAt(ESCAPED, line, at)
  if (escaped) return { value: escaped.charAt(1), end: at + 2 }
  const bare = matchAt(BARE, line, at)
  // zsh turns `=ls` into a path, and with MAGIC_EQUAL_SUBST also `a==ls` and `a=b:=ls`.
  if (!bare || /[=:]=/.test((lastCharacter || '=') + bare)) return undefined
  return { value: bare, end: at + bare.length }
}

function scanDoubleQuoted(line: string, start: number): Scanned | undefined {
  let value = ''
  let at = start
  while (line[at] !== '"') {
    const piece = matchAt(DOUBLE_QUOTED_PIECE, line, at)
    if (!piece) return undefined
    if (piece !== '\\\n') value += piece.replace(/^\\(?=["\\$`])/, '')
    at += piece.length
  }
  return { value, end: at + 1 }
}

function matchAt(pattern: RegExp, line: string, at: number): string | undefined {
  pattern.lastIndex = at
  return pattern.exec(line)?.[0]
}
