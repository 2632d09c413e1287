// What to call a task. Prompts and reports are conversation, and few of their sentences stand alone.
import { overlap } from '../ground/words.ts'
import type { TaskStory } from '../material.ts'
import { phraseOf, sentencesOf } from './speech.ts'
import { tellingPhrases } from './telling.ts'
import { isOrder, lacksSubject } from './verbs.ts'

const FIRST_SENTENCES = 8
const COURTESY =
  /^(?:(?:please|(?:can|could|would) (?:you|we)|(?:we|you) (?:should|need to)|I(?: want|'d like)(?: you)? to|let's|now|also|just|first|then|and|ok(?:ay)?|yes),? )+/i
/** It points at something that only the conversation had. */
const DANGLING =
  /^\S+ (?:it|this|that|these|those|them|both|all|(?:mode )?\d+|the (?:first|second|last|following|above|rest|same))\b|\b(?:this|that|these|those)$/i
const PLAN_TITLE = /^# +(?:(?:Plan|Fix|Feature): +)?(.+?)(?: Implementation)?(?: Plan)?$/m
const CODE_TALK =
  /\b(?:imports?|constants?|variables?|structs?|helpers?|signatures?|comments?)\b|[a-z][A-Z]|\w[_(]/g
const SPEAKER = /^I(?:'ve| have)? (?:(?:successfully|also|now) )?/
/** With its full stop, that marks a whole sentence and not a list's label. */
const SUBJECT = /^(?:Now,? )?(?:the|an?|each|every) |^\w+(?: \w+){0,3} (?:now|no longer|is|are) /i
const CHAT =
  / [-–—] |: | to [A-Z]\w+ly|\b(?:I|[Yy]our?|we|completed?|done|ready|approved|plan|says?)\b|^Th(?:is|ese) | that$/

function wordCount(text: string): number {
  return text.split(' ').length
}

/** A plan's title, or the first order that can be understood alone. */
export function requestOf({ title }: TaskStory): string | undefined {
  const plan = phraseOf(sentencesOf(PLAN_TITLE.exec(title)?.[1] ?? '')[0] ?? '')
  if (plan && wordCount(plan) >= 2) return plan
  return sentencesOf(title)
    .slice(0, FIRST_SENTENCES)
    .flatMap(
      (sentence) =>
        phraseOf(COURTESY.test(sentence) ? sentence.replace(COURTESY, '').replace(/\?$/, '') : sentence) ??
        [],
    )
    .find(
      (phrase) =>
        isOrder(phrase) && wordCount(phrase) >= 3 && !DANGLING.test(phrase) && !phrase.includes('?'),
    )
}

/** The subject of the commit that the agent made, unless it only repeats the request. */
export function committedIn(story: TaskStory): string | undefined {
  return tellingPhrases(story.commit, requestOf(story)).find(isOrder)
}

/** Of the first whole sentences of the report, the one that is least about the code's own names. */
export function gistOf(story: TaskStory): string | undefined {
  const request = requestOf(story) ?? ''
  const [best] = sentencesOf(story.report)
    .map((sentence) =>
      lacksSubject(sentence.replace(SPEAKER, '')) ? sentence.replace(SPEAKER, '') : sentence,
    )
    .filter((sentence) => lacksSubject(sentence) || (SUBJECT.test(sentence) && /[.:]$/.test(sentence)))
    .flatMap((sentence) =>
      tellingPhrases(sentence.replace(/:$/, ''), request).map((phrase) => ({ sentence, phrase })),
    )
    .filter(
      ({ phrase }) => wordCount(phrase) >= 6 && !CHAT.test(phrase) && overlap(phrase, story.commit ?? '') < 1,
    )
    .slice(0, FIRST_SENTENCES)
    .map(({ sentence, phrase }, position) => ({
      phrase,
      cost: position + 3 * (sentence.match(CODE_TALK)?.length ?? 0),
    }))
    .toSorted((a, b) => a.cost - b.cost)
  return best?.phrase
}

export function headingOf(story: TaskStory): string | undefined {
  return requestOf(story) ?? committedIn(story) ?? gistOf(story)
}
