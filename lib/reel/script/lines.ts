// Each story's narration, written by code from the record's own words.
import { listed } from '../../config/word-lists.ts'
import { CHECK_NAMES } from '../ground/evidence.ts'
import { checksSaidToPass } from '../ground/support.ts'
import type {
  ClaimStory,
  LandedStory,
  NoteStory,
  QuestionStory,
  ShownStory,
  Story,
  TaskStory,
} from '../material.ts'
import {
  asSentence,
  firstPhrase,
  isSpeakable,
  lowered,
  phraseOf,
  sentencesOf,
  spokenCount,
} from './speech.ts'
import { committedIn, gistOf, requestOf } from './task-words.ts'
import { tellingPhrases } from './telling.ts'
import { asStatement, isOrder, lacksSubject } from './verbs.ts'

type Lines = (string | false | undefined)[]

function isTitle(phrase: string): boolean {
  return !/(?:^| )\p{Ll}{4}/u.test(phrase)
}

/** "Git Hook Chaining" is written so only because it is a title. */
function inSentence(phrase: string): string {
  return isTitle(phrase) ? phrase.split(' ').map(lowered).join(' ') : lowered(phrase)
}

function withSubject(phrase: string, subject: string): string {
  if (isOrder(phrase)) return `${subject} ${asStatement(phrase)}`
  return lacksSubject(phrase) ? `${subject} ${lowered(phrase)}` : phrase
}

/** Takes turns, so that scenes of one kind do not all begin alike. */
function opening(turn: number, ...ways: string[]): string {
  return ways[turn % ways.length] ?? ''
}

function forLanded({ changes }: LandedStory): Lines {
  const phrases = changes.flatMap(({ title }) => tellingPhrases(title)[0] ?? []).slice(0, 2)
  return [
    `${spokenCount(changes.length, 'change')} landed`,
    ...phrases.map((phrase, turn) =>
      withSubject(phrase, changes.length === 1 ? 'it' : opening(turn, 'one', 'another')),
    ),
  ]
}

function forShown(story: ShownStory, turn: number): Lines {
  const { title, summary, decided, before, versions = 1 } = story
  const name = checksSaidToPass(title).length === 0 ? firstPhrase(title) : undefined
  const [detail] = tellingPhrases(summary, title)
  const [decision] = tellingPhrases(decided)
  const isSentence =
    name && (isOrder(name) || lacksSubject(name) || /\b(?:is|are|now|no longer|has|have)\b/.test(name))
  const lead = opening(turn, '', 'next: ', 'also: ')
  return [
    name &&
      (isSentence
        ? withSubject(name, 'this')
        : `${lead}${inSentence(name)}${before ? ', before and after' : ''}`),
    detail
      ? withSubject(detail, 'it')
      : versions > 2 && `it went through ${spokenCount(versions, 'version')}`,
    decision && `the decision: ${lowered(decision)}`,
    !name && !detail && (before ? 'here it is, before and after' : 'here is how it looks'),
  ]
}

function forNote({ title, reply }: NoteStory): Lines {
  const [note, [answer]] = [firstPhrase(title), tellingPhrases(reply, title)]
  return [
    note && `a note said: ${lowered(note)}`,
    answer ? `the agent replied: ${lowered(answer)}` : 'that note is now resolved',
  ]
}

function forQuestion({ kind, title, options, comment }: QuestionStory, turn: number): Lines {
  const question = firstPhrase(title)
  const picks = options.filter(({ picked }) => picked).map(({ label }) => phraseOf(label, 50))
  const said = picks.flatMap((pick) => pick ?? [])
  const note = firstPhrase(comment)
  return [
    question
      ? `${opening(turn, 'the question was', 'another question')}: ${lowered(question)}`
      : `there were ${spokenCount(options.length, 'option')}`,
    kind === 'question' && 'it is still waiting for an answer',
    picks.length > 0 &&
      (said.length === picks.length ? `the pick was ${listed(said.map(inSentence))}` : 'here is the pick'),
    note && `${picks.length > 0 ? 'it came with a note' : 'the answer'}: ${lowered(note)}`,
  ]
}

/** An agent's report is its own word, and is told as such. Only a verified claim is told as fact. */
function forTask(story: TaskStory, turn: number): Lines {
  const [request, commit, report] = [requestOf(story), committedIn(story), gistOf(story)]
  const asking =
    request && isOrder(request)
      ? opening(turn, 'the agent was asked to', 'the next task was to', 'another request was to')
      : opening(turn, 'the task:', 'the next task:', 'another task:')
  const reporting = request
    ? opening(turn, 'it reports that', 'by its account,', 'it says')
    : 'the agent reports that'
  const checks = (story.verified ?? []).map((kind) => CHECK_NAMES[kind])
  const done = commit
    ? withSubject(commit, request ? 'its commit' : 'the agent’s commit')
    : report && `${reporting} ${lowered(withSubject(report, 'it'))}`
  return [
    request && `${asking} ${inSentence(request)}`,
    done ?? `${request ? 'it' : 'the agent'} changed ${spokenCount(story.files.length, 'file')}`,
    checks.length > 0 && `the record confirms that ${listed(checks)} passed`,
  ]
}

function forClaim({ title, checks }: ClaimStory): Lines {
  const [quote = ''] = sentencesOf(title)
  const canQuote = quote.length <= 80 && isSpeakable(quote) && !/["“”]/.test(quote)
  return [
    canQuote
      ? `the agent said: “${asSentence(quote.replace(/:$/, ''))}”`
      : `the agent claimed success for ${listed(checks.map((kind) => CHECK_NAMES[kind]))}`,
    'but the recorded run had failed',
  ]
}

function draftFor(story: Story, turn: number): Lines {
  switch (story.kind) {
    case 'landed':
      return forLanded(story)
    case 'entry':
    case 'post':
      return forShown(story, turn)
    case 'note':
      return forNote(story)
    case 'task':
      return forTask(story, turn)
    case 'claim':
      return forClaim(story)
    default:
      return forQuestion(story, turn)
  }
}

/** `turn` is how many stories of its kind come before it. */
export function linesFor(story: Story, turn = 0): string[] {
  return draftFor(story, turn).flatMap((line) => (line ? [asSentence(line)] : []))
}
