// What the record says about each story. A line may say this, and nothing else.
import type { ClaimKind } from '../../../schemas/claims.ts'
import { counted } from '../../config/plain-text.ts'
import { filesOf, type QuestionStory, type ShownStory, type Story, type TaskStory } from '../material.ts'
import { sentencesOf } from '../script/speech.ts'

export interface Evidence {
  id: string
  /** The id of its record, commit or session. */
  source: string
  /** What all of its sentences are about. */
  topic?: string
  says: string[]
  /** Text that may be shown as it stands, and asserts nothing: code, output, names. */
  holds: string[]
  /** The checks that it shows passing. */
  verified?: ClaimKind[]
  /** Its words are on trial, so they may be quoted whatever they claim. */
  isClaim?: true
}

export const CHECK_NAMES: Record<ClaimKind, string> = {
  tests: 'the tests',
  build: 'the build',
  lint: 'lint',
  types: 'the type check',
}

export function evidenceId({ kind, key }: Story): string {
  return `${kind}-${key.slice(0, 8)}`
}

function framed(frame: string, text: string | undefined): string[] {
  return sentencesOf(text ?? '').map((sentence) => `${frame} ${sentence}`.trim())
}

type Facts = Pick<Evidence, 'says'> & Partial<Evidence>

function ofShown({ kind, title, summary, decided, before, after, versions = 1, names }: ShownStory): Facts {
  return {
    topic: title,
    says: [
      ...framed(kind === 'entry' ? 'Landed:' : 'Posted:', title),
      ...framed('', summary),
      ...framed('The decision:', decided),
      ...(after ? framed(before ? 'Changed:' : 'Posted:', after.item.name) : []),
      ...(versions > 1
        ? [`It went through ${counted(versions, 'version')}, from the first to the latest.`]
        : []),
    ],
    holds: [summary ?? '', ...names],
  }
}

function ofQuestion({ kind, title, options, comment }: QuestionStory): Facts {
  const picks = options.filter(({ picked }) => picked).map(({ label }) => label)
  const outcome =
    picks.length > 0 ? `The pick, chosen and decided, was: ${picks.join(' and ')}` : 'It was answered.'
  return {
    says: [
      ...framed('The question was:', title),
      `There were ${counted(options.length, 'option')}.`,
      kind === 'question' ? 'It is still open, waiting for an answer.' : outcome,
      ...framed('The answer came with a note:', comment),
    ],
    holds: [comment ?? '', ...options.map(({ label }) => label)],
  }
}

function ofTask({ title, report, commit, files, diff, verified = [] }: TaskStory): Facts {
  const sum = (side: 'added' | 'removed'): number => files.reduce((total, file) => total + file[side], 0)
  return {
    says: [
      ...framed('The task was to', title),
      ...framed('Commit:', commit),
      ...framed('', report),
      `It changed ${counted(files.length, 'file')}.`,
      `It added ${counted(sum('added'), 'line')} and removed ${counted(sum('removed'), 'line')}.`,
      ...(verified.length > 0
        ? [`The record confirms: ${verified.map((kind) => CHECK_NAMES[kind]).join(' and ')} passed.`]
        : []),
    ],
    holds: [report, ...files.map(({ path }) => path), diff?.lines.join('\n') ?? ''],
    verified,
  }
}

function factsOf(story: Story): Facts {
  switch (story.kind) {
    case 'landed':
      return {
        says: [
          `In all, ${counted(story.changes.length, 'change')} landed.`,
          ...story.changes.flatMap(({ title }) => framed('Landed:', title)),
        ],
        holds: story.changes.flatMap(({ title, issue = '', commit = '' }) => [title, issue, commit]),
      }
    case 'entry':
    case 'post':
      return ofShown(story)
    case 'note':
      return {
        says: [
          ...framed('A note said:', story.title),
          'The note is resolved.',
          ...framed('The agent replied:', story.reply),
        ],
        holds: [story.reply ?? ''],
      }
    case 'task':
      return ofTask(story)
    case 'claim':
      return {
        says: [
          `The agent said: ${story.title}`,
          `The agent claimed success for ${story.checks.map((kind) => CHECK_NAMES[kind]).join(' and ')}.`,
          'The recorded run had failed, and contradicts it.',
        ],
        holds: [story.run.command, story.run.output],
        isClaim: true,
      }
    default:
      return ofQuestion(story)
  }
}

export function evidenceFor(story: Story): Evidence {
  const { holds = [], ...facts } = factsOf(story)
  const names = filesOf(story).map(({ item }) => item.name)
  return {
    id: evidenceId(story),
    source: story.source,
    ...facts,
    holds: [story.title, story.tag ?? '', ...names, ...holds].filter(Boolean),
  }
}
