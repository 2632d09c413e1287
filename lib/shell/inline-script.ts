import type { Word } from 'unbash'
import { programName } from './flags.ts'
import { quote } from './quote.ts'
import { createVariables, type Variables } from './variables.ts'
import { hasEffects, isLiteral } from './words.ts'

/** The script of a `bash -c` command. */
export interface InlineScript {
  word: Word
  source: string
  variables: Variables
  /** False when the outer shell expands variables in it first. */
  isLiteral: boolean
  /** The word that gives an edited script, if one can be written exactly. */
  requote(edited: string): string | undefined
}

export function inlineScriptOf(words: readonly Word[], outer: Variables): InlineScript | undefined {
  const word = scriptWord(words)
  if (!word) return undefined
  if (isLiteral(word)) {
    const requote = (edited: string): string =>
      word.text.startsWith('"') && !/["\\$`!]/.test(edited) ? `"${edited}"` : quote(edited)
    return { word, source: word.value, variables: createVariables(), isLiteral: true, requote }
  }
  const isOneString = word.parts?.length === 1 && word.parts[0]?.type === 'DoubleQuoted'
  const source = word.text.slice(1, -1).replaceAll('\\"', '"')
  if (!isOneString || hasEffects(word) || source.includes('\\') || escapeQuotes(source) !== word.text) {
    return undefined
  }
  return {
    word,
    source,
    // The outer shell expands every variable before the script can assign one.
    variables: { ...outer, set: () => {} },
    isLiteral: false,
    // A decoded `file://` URL could bring in characters that the outer shell acts on.
    requote: (edited) =>
      source.includes('file://') && source.includes('%') ? undefined : escapeQuotes(edited),
  }
}

function escapeQuotes(source: string): string {
  return `"${source.replaceAll('"', '\\"')}"`
}

function scriptWord([shell, ...rest]: readonly Word[]): Word | undefined {
  if (!/^(?:ba|z|da)?sh$/.test(programName(shell?.value ?? '') ?? '')) return undefined
  const at = rest.findIndex(({ value }) => !/^(?:-[celux]+|--login|--norc|--noprofile)$/.test(value))
  const hasScript = at > 0 && rest.slice(0, at).some(({ value }) => /^-[elux]*c/.test(value))
  return hasScript ? rest[at] : undefined
}
