import { checksSaidToPass } from '../ground/support.ts'
import { overlap } from '../ground/words.ts'
import { phraseOf, sentencesOf } from './speech.ts'

/** A sentence that shares more of its words with the one before only repeats it. */
const MOST_OVERLAP = 0.7
const FILLER =
  /^(?:(?:all )?done|perfect|great|ok(?:ay)?|sure|here(?:'s| is| are)|let me|now (?:let|i)|i(?:'ll| will)|summary|changes made|would you)\b/i

/** The phrases of a text that tell something, and that need no verified claim. */
export function tellingPhrases(text: string | undefined, after = ''): string[] {
  return sentencesOf(text ?? '')
    .filter((sentence) => !FILLER.test(sentence) && checksSaidToPass(sentence).length === 0)
    .flatMap((sentence) => phraseOf(sentence) ?? [])
    .filter((phrase) => phrase.length > 12 && !phrase.endsWith('?') && overlap(phrase, after) <= MOST_OVERLAP)
}
