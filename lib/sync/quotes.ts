// The words by which a transcript can be seen to quote a post.
import type { AnyRecord } from '../../schemas/records.ts'
import { redactText } from '../sessions/redact/text.ts'

/** Lists cut a title short, so only its start is looked for. */
const LONGEST = 48
const SHORTEST = 3
const DISTINCT_WEIGHT = 28
const LINES_OF_A_TEXT = 20

/** JSON, a shell or redaction may have changed these, so a phrase stops at them. */
const UNSTABLE = /\[REDACTED\]|["'`\\$!<>&\p{Cc}]|\s{2,}/u
/** Scripts that put no spaces between words, and say more with each character. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu
const WORD_CHARACTER = /[A-Za-z0-9]/

export interface Phrase {
  text: string
  /** Nobody would write it by chance, so it counts in any session. */
  isDistinct: boolean
}

function isDistinct(text: string): boolean {
  const weight = text.length + 2 * (text.match(DENSE)?.length ?? 0)
  const isCode = (word: string): boolean => word.length >= 12 && /\d.*\d/.test(word) && /[a-z]{3}/i.test(word)
  return weight >= DISTINCT_WEIGHT || text.split(' ').some(isCode)
}

function textsOf(record: AnyRecord): (string | undefined)[] {
  if (record.kind === 'correction')
    return [record.title, record.text, ...Object.values(record.sections ?? {})]
  if (record.kind !== 'post') return [record.text]
  // Every reel asks the same question.
  if (record.reel) return [record.title]
  return [
    record.title,
    record.text,
    ...Object.values(record.devlog?.sections ?? {}),
    ...record.questions.flatMap(({ text, why }) => [text, why]),
  ]
}

function longestStretch(line: string): string {
  const [longest = ''] = line.split(UNSTABLE).toSorted((a, b) => b.length - a.length)
  return Array.from(longest.trim()).slice(0, LONGEST).join('')
}

/** One for each line of its words. An agent's replies are much alike, so they are never distinct. */
export function phrasesOf(record: AnyRecord): Phrase[] {
  return textsOf(record)
    .flatMap((text = '') => redactText(text).split('\n').filter(Boolean).slice(0, LINES_OF_A_TEXT))
    .map(longestStretch)
    .filter((text) => Buffer.byteLength(text) >= SHORTEST && /[\p{L}\p{N}]/u.test(text))
    .map((text) => ({ text, isDistinct: record.kind !== 'reply' && isDistinct(text) }))
}

/** A short one must stand as words of its own in a value: "Cape" is not in "Capella", nor "type" in `"type":`. */
export function holdsPhrase(lines: string, { text, isDistinct: anywhere }: Phrase): boolean {
  for (let at = lines.indexOf(text); at >= 0; at = lines.indexOf(text, at + 1)) {
    const end = at + text.length
    const startsWord = !WORD_CHARACTER.test(lines.charAt(at - 1)) || lines[at - 2] === '\\'
    const isKey = lines[at - 1] === '"' && lines.startsWith('":', end)
    if (anywhere || (startsWord && !isKey && !WORD_CHARACTER.test(lines.charAt(end)))) return true
  }
  return false
}
