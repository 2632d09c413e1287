// The statements in a message that a check passes now.
import { englishSubjects, namedChecks } from './english.ts'
import { japaneseSubjects } from './japanese.ts'
import { sentencesOf, type Sentence } from './sentences.ts'
import type { Statement } from './statement.ts'
import { mayHoldClaim } from './stems.ts'
import { TICK, wordsOf } from './words.ts'

const JAPANESE = /[\u3040-\u30ff\u4e00-\u9fff]/
const PASSING_LIST = /\b(?:pass(?:ed|es|ing)?|green|succeeded|successfully)\W*$/i
const MAX_STATEMENTS = 60

function subjectsIn({ text, leadIn, ticked }: Sentence): Omit<Statement, 'quote'>[] {
  const isListedAsPassing = PASSING_LIST.test(leadIn) && !/\bnot\b|n't|\bto\b|\bCI\b/i.test(leadIn)
  if (!mayHoldClaim(text) && !isListedAsPassing) return []
  if (JAPANESE.test(text)) return japaneseSubjects(text)
  const words = wordsOf(text)
  const subjects = englishSubjects(words, ticked)
  return subjects.length === 0 && (isListedAsPassing || words[0] === TICK) ? namedChecks(words) : subjects
}

export function findStatements(message: string): Statement[] {
  if (!mayHoldClaim(message)) return []
  const statements = new Map<string, Statement>()
  for (const sentence of sentencesOf(message)) {
    if (sentence.planned) continue
    for (const subject of subjectsIn(sentence)) {
      const key = JSON.stringify([sentence.text, subject.topic, subject.command, subject.names])
      if (!statements.has(key)) statements.set(key, { ...subject, quote: sentence.text })
      if (statements.size === MAX_STATEMENTS) return [...statements.values()]
    }
  }
  return [...statements.values()]
}
