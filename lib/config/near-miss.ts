import { diffChars } from 'diff'

/** A wrong letter, or two that are swapped, is one taken out and one put in. */
export function resembles(typed: string, word: string, mostEdits = 2): boolean {
  return diffChars(typed.toLowerCase(), word.toLowerCase(), { maxEditLength: mostEdits }) !== undefined
}
