// A sentence as the words that carry its meaning, each with what the sentence does to it.
import { NUMBER_WORDS } from '../script/speech.ts'
import { IRREGULAR_PAST } from '../script/verbs.ts'

export interface Word {
  written: string
  stem: string
  /** A "not" or the like comes before it in its clause. */
  denied: boolean
  /** It is only asked for, planned or supposed. */
  supposed: boolean
  /** The last word before it that gives a direction, such as "from" or "than". */
  after?: string
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/** Grammar, and a narrator's words, which assert nothing. */
const EMPTY =
  setOf(`a an the this that these those it its they them their we our us you your i my s is are was were be been being am
  has have had do does did and or but so then also too as at by for in into of on with to from than over about which who what how
  when where there here now next another other just please can instead longer before after
  agent person work account says say said reports look looks looked shows shown see meanwhile finally`)
const DENYING = setOf('not no never without none nothing neither nor cannot')
const SUPPOSING = setOf(
  'asked task request question should might may maybe will would could plan plans planned todo try tried if whether',
)
const DIRECTING = setOf('from to than over instead before after with')
const CLAUSE_END = /^(?:[,;.!?—–-]|but|so|because)$/

const PRESENT = new Map(Object.entries(IRREGULAR_PAST).map(([verb, past]) => [past, verb]))
const TOKEN = /\d+(?:[.,]\d+)*|[\p{L}\p{M}]+|%|[,;.!?—–](?= |$)|(?<= )-(?= )/gu

function tokensOf(text: string): string[] {
  const spaced = text
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/\b(?:can|won)['’]t\b|n['’]t\b/g, ' not')
  return spaced.match(TOKEN) ?? []
}

function stemOf(token: string): string {
  if (NUMBER_WORDS.includes(token)) return String(NUMBER_WORDS.indexOf(token))
  if (/^\d/.test(token)) return token.replaceAll(',', '')
  return (PRESENT.get(token) ?? token)
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^s])s$/, '')
    .replace(/(?<=..)(?:ing|(?<!e)ed|e)$/, '')
    .replace(/(.)\1$/, '$1')
}

export function isNumber({ stem }: Word): boolean {
  return /^\d/.test(stem)
}

export function wordsOf(sentence: string): Word[] {
  const words: Word[] = []
  let [denied, supposed] = [false, sentence.trimEnd().endsWith('?')]
  let after: string | undefined
  const tokens = tokensOf(sentence)
  for (const [position, token] of tokens.entries()) {
    // As in "One adds a dash".
    const isPronoun = token === 'one' && position === 0 && (tokens[1] ?? '').endsWith('s')
    if (CLAUSE_END.test(token)) [denied, after] = [false, undefined]
    else if (DENYING.has(token)) denied = true
    else if (SUPPOSING.has(token)) supposed = true
    else if (DIRECTING.has(token)) after = token
    else if (!EMPTY.has(token) && !isPronoun)
      words.push({ written: token, stem: stemOf(token), denied, supposed, after })
  }
  // "It did not" denies something, though no word follows.
  if (DENYING.has(tokens.findLast((token) => !EMPTY.has(token) && !CLAUSE_END.test(token)) ?? ''))
    words.push({ written: 'not', stem: 'not', denied: true, supposed })
  return words
}

/** Letters and digits alone, for finding one text in another whatever its markup. */
export function bare(text: string): string {
  return ` ${tokensOf(text)
    .filter((token) => /[\p{L}\p{N}]/u.test(token))
    .join(' ')} `
}

/** The share of the first text's words that the second has too. */
export function overlap(text: string, other: string): number {
  const [words, known] = [wordsOf(text), new Set(wordsOf(other).map(({ stem }) => stem))]
  return words.length === 0 ? 1 : words.filter(({ stem }) => known.has(stem)).length / words.length
}
