import type { Word, WordPart } from 'unbash'
import { MAX_VALUES, UNKNOWN, type Variables } from './variables.ts'

const MAX_PARTS = 32

/** Every value that a word may have. A glob stands for itself, as its matches share its extension. */
export function valuesOf(word: Word, variables: Variables): readonly string[] {
  return word.parts ? combine(word.parts, variables, false) : [word.value]
}

/** Whether the shell passes the word on as it is, apart from removing quotes. */
export function isLiteral(word: Word): boolean {
  return (word.parts ?? []).every(isLiteralPart)
}

/** Whether expanding the word may run something or set a variable, so that it cannot be dropped. */
export function hasEffects({ text }: { text: string }): boolean {
  return /[$<>]\(|`|\$\[|\$\{(?!\w+(?:\}|:?-))/.test(text)
}

function isLiteralPart(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteralPart)
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted'
}

function combine(parts: readonly WordPart[], variables: Variables, isQuoted: boolean): readonly string[] {
  if (parts.length > MAX_PARTS) return [UNKNOWN]
  let values = ['']
  for (const part of parts) {
    const endings = partValues(part, variables, isQuoted)
    if (values.length * endings.length > MAX_VALUES) return [UNKNOWN]
    values = values.flatMap((value) => endings.map((ending) => value + ending))
  }
  return values
}

function partValues(part: WordPart, variables: Variables, isQuoted: boolean): readonly string[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return [part.value]
    case 'DoubleQuoted':
      return combine(part.parts, variables, true)
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      const name = /^\$\{?(\w+)\}?$/.exec(part.text)?.[1]
      const values = name ? variables.get(name) : [UNKNOWN]
      // Unquoted, a value with blanks becomes several words.
      return isQuoted || !values.some((value) => /\s/.test(value)) ? values : [UNKNOWN]
    }
    case 'BraceExpansion':
      return /^\{[\w.,/-]+\}$/.test(part.text) ? part.text.slice(1, -1).split(',') : [UNKNOWN]
    default:
      return [UNKNOWN]
  }
}
