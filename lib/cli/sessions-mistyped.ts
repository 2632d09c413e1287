import { diffChars } from 'diff'

/** A wrong letter, or two that are swapped, is one taken out and one put in. */
export function resemblesExport(word: string): boolean {
  return diffChars(word.toLowerCase(), 'export', { maxEditLength: 2 }) !== undefined
}
