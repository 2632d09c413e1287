import { plainText, wrapLine } from './plain-text.ts'

/** A heading of our own, and somebody's words. Without words it is left out. */
export type Passage = [heading: string, words: string | undefined]

const WIDTH = 72

/** The words are indented, so that none of their lines can pass for a heading, or for a commit's trailer. */
export function layOut(passages: readonly Passage[]): string {
  return passages
    .flatMap(([heading, words = '']) => {
      const lines = plainText(words)
        .trim()
        .split(/[\n\u2028\u2029]/)
        .flatMap((line) => wrapLine(line, WIDTH))
      return words.trim() ? [[heading, ...lines.map((line) => `  ${line}`.trimEnd())].join('\n')] : []
    })
    .join('\n\n')
}
