// What a shell's Tab asks. The answer is "files", "folders", or "words" and a line for each, with a tab before its meaning.
import { print } from '../config/output.ts'
import { oneLine, plainText } from '../config/plain-text.ts'
import type { Arguments } from './arguments.ts'
import { expectedAt } from './complete-line.ts'
import { pathsFor, valuesFor, type Candidate } from './complete-values.ts'

const MOST_OFFERED = 100

/** A name from the store may hold anything, and must stay one line of plain text. */
function isTypable(word: string): boolean {
  return word !== '' && !/[\t\n]/.test(word) && plainText(word) === word
}

export async function complete(words: readonly string[]): Promise<string[]> {
  const { known, placeholder = '', lead = '' } = expectedAt(words)
  const paths = pathsFor(placeholder)
  const matching = (candidates: readonly Candidate[]): Candidate[] =>
    candidates.filter(([word]) => isTypable(word) && (lead + word).startsWith(words.at(-1) ?? ''))
  const found = matching([...known, ...(await valuesFor(placeholder))])
  if (paths && found.length === 0) return [paths]
  // Each word once, with the meaning that came first.
  const meanings = new Map(found.toReversed().map(([word, meaning]) => [word, meaning]))
  const lines = [...new Set(found.map(([word]) => word))]
    .slice(0, MOST_OFFERED)
    .map((word) => `${lead}${word}\t${oneLine(meanings.get(word) ?? '', 70)}`.replace(/\t$/, ''))
  return ['words', ...lines]
}

export async function run(args: Arguments): Promise<void> {
  print((await complete(args.positionals)).join('\n'))
}
