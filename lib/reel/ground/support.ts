// Whether evidence supports a line. It compares words, so it errs towards cutting: a fair paraphrase may go too.
import { CLAIM_KINDS, type ClaimKind } from '../../../schemas/claims.ts'
import { findStatements } from '../../claims/statements/find.ts'
import { sentencesOf } from '../script/speech.ts'
import { CHECK_NAMES, type Evidence } from './evidence.ts'
import { bare, isNumber, wordsOf, type Word } from './words.ts'

const QUOTED = /["“]([^"“”]+)["”]/g

/** Wider than a claim is: to a viewer, "it says the tests pass" is as good as one. */
const SUCCESS = String.raw`\b(?:(?!\bnot?\b|n't|[.;])[^]){0,30}\b(?:pass(?:es|ed|ing)?|green|clean|succe\w+)\b`
const SOUNDS_LIKE: [ClaimKind, RegExp][] = (
  [
    ['tests', 'tests?|suite|specs?|CI'],
    ['build', 'builds?'],
    ['lint', String.raw`lint\w*`],
    ['types', 'type ?check\\w*'],
  ] as const
).map(([kind, names]) => [kind, new RegExp(String.raw`\b(?:${names})${SUCCESS}`, 'i')])

export function checksSaidToPass(text: string): ClaimKind[] {
  const sounded = SOUNDS_LIKE.flatMap(([kind, pattern]) => (pattern.test(text) ? [kind] : []))
  // A bare "All passing" is heard as being about the tests.
  const stated = findStatements(text).map(
    ({ topic }) => CLAIM_KINDS.find((kind) => kind === topic) ?? 'tests',
  )
  return [...new Set([...stated, ...sounded])]
}

function unverifiedIn(text: string, cited: readonly Evidence[]): string | undefined {
  const asserted = cited.some(({ isClaim }) => isClaim) ? text.replace(QUOTED, '') : text
  const kind = checksSaidToPass(asserted).find(
    (one) => !cited.some(({ verified }) => verified?.includes(one)),
  )
  return kind && `no verified claim shows ${CHECK_NAMES[kind]} passing`
}

interface Source {
  words: Word[]
  topic: Word[]
}

function sourcesIn(cited: readonly Evidence[]): Source[] {
  return cited.flatMap(({ says, topic = '' }) =>
    [...new Set(says.flatMap((sentence) => [sentence, sentence.replace(/ \([^()]*\)/g, '')]))].map(
      (sentence) => ({
        words: wordsOf(sentence),
        topic: wordsOf(topic).filter((word) => !isNumber(word)),
      }),
    ),
  )
}

/** "12 commits" needs the 12 to be of commits, and not of something else in the same sentence. */
function countsTheSame(number: Word, noun: Word, words: readonly Word[]): boolean {
  return words.some(({ stem }, at) => {
    if (stem !== number.stem) return false
    const following = words.slice(at + 1, at + 4)
    const nextNumber = following.findIndex(isNumber)
    const own = nextNumber < 0 ? following : following.slice(0, nextNumber)
    return [...own, ...(own.length === 0 ? words.slice(0, at) : [])].some((word) => word.stem === noun.stem)
  })
}

function differenceFrom(line: readonly Word[], { words, topic }: Source): string | undefined {
  for (const [at, word] of line.entries()) {
    const same = ({ stem }: Word): boolean => stem === word.stem
    const matches = words.some(same) ? words.filter(same) : topic.filter(same)
    if (!matches.some(({ denied }) => denied === word.denied))
      return `it turns "${word.written}" into its opposite`
    if (!word.supposed && matches.every(({ supposed }) => supposed))
      return `"${word.written}" was only asked for or supposed`
    const leads = word.after !== undefined && line[at - 1]?.after !== word.after
    const directed = words.filter(({ after }) => after === word.after)
    if (leads && directed.length > 0 && words.some(same) && !directed.some(same))
      return `the evidence does not have "${word.after} ${word.written}"`
    const [previous, next] = [line[at - 1], line[at + 1]]
    const rivals = words.filter(
      (other, place) => isNumber(other) && words[place - 1]?.stem === previous?.stem,
    )
    if (
      isNumber(word) &&
      previous &&
      previous.after === word.after &&
      rivals.length > 0 &&
      !rivals.some(same)
    )
      return `the evidence does not have "${previous.written} ${word.written}"`
    if (
      isNumber(word) &&
      next &&
      !isNumber(next) &&
      next.after === word.after &&
      !countsTheSame(word, next, words)
    )
      return `the evidence does not have "${word.written} ${next.written}"`
  }
  return undefined
}

/** True words from different sentences can make a false one, so one sentence must hold them all. */
function objectionToClause(clause: string, sources: readonly Source[]): string | undefined {
  const line = wordsOf(clause)
  if (line.length === 0) return undefined
  const has = ({ words, topic }: Source, { stem }: Word): boolean =>
    [...words, ...topic].some((word) => word.stem === stem)
  const unknown = line.find((word) => !sources.some((source) => has(source, word)))
  if (unknown)
    return `the evidence does not have ${isNumber(unknown) ? 'the number ' : ''}"${unknown.written}"`
  const differences = sources
    .filter((source) => line.every((word) => has(source, word)))
    .map((source) => differenceFrom(line, source))
  if (differences.length === 0) return 'it joins things that the evidence says apart'
  return differences.includes(undefined) ? undefined : differences[0]
}

function objectionToSentence(sentence: string, sources: readonly Source[]): string | undefined {
  const objection = objectionToClause(sentence, sources)
  const clauses = sentence.split(/,? and |[,;] /)
  // A word alone, as in "warm and cool", leans on the clause before it.
  const standsInParts =
    objection !== undefined &&
    clauses.every((clause) => wordsOf(clause).length >= 2 && !objectionToClause(clause, sources))
  return standsInParts ? undefined : objection
}

function isExcerpt(text: string, cited: readonly Evidence[]): boolean {
  const wanted = bare(text)
  return cited.some(({ says, holds }) => [...says, ...holds].some((whole) => bare(whole).includes(wanted)))
}

/** Why the line must go. Undefined when the evidence supports it. */
export function objectionTo(text: string, cited: readonly Evidence[]): string | undefined {
  if (cited.length === 0) return 'it points at no evidence'
  const misquoted = Array.from(text.matchAll(QUOTED), ([, quote = '']) => quote).find(
    (quote) => !isExcerpt(quote, cited),
  )
  if (misquoted) return 'its quotation is not in the evidence'
  const sources = sourcesIn(cited)
  return (
    unverifiedIn(text, cited) ??
    sentencesOf(text)
      .map((sentence) => objectionToSentence(sentence, sources))
      .find(Boolean)
  )
}

/** For what code puts on screen. Output, code and names only have to be the record's; `isProse` may also assert things. */
export function objectionToShown(
  text: string,
  cited: readonly Evidence[],
  isProse: boolean,
): string | undefined {
  const unverified = isProse ? unverifiedIn(text, cited) : undefined
  if (unverified || bare(text).trim() === '' || isExcerpt(text, cited)) return unverified
  if (!isProse) return 'it is not in the evidence'
  return objectionTo(
    text,
    cited.map((evidence) => ({
      ...evidence,
      says: [...evidence.says, ...evidence.holds.flatMap(sentencesOf)],
    })),
  )
}
