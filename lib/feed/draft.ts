// A post before it is stored, and the checks that it must pass first.
import { LIMITS } from '../../schemas/limits.ts'
import type { Option, Post } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'

export interface OptionDraft extends Pick<Option, 'excerpt' | 'alone'> {
  label?: string
  body?: string
  files: string[]
}

export interface QuestionDraft {
  id?: string
  text: string
  why?: string
  multi?: boolean
  files: string[]
  options: OptionDraft[]
}

/** Its paths are as typed, relative to the current folder. */
export interface PostDraft {
  title?: string
  note?: string
  tags: string[]
  files: string[]
  questions: QuestionDraft[]
  /** Numbered pictures become clips at this rate. */
  fps?: number
  reel?: Post['reel']
  awaitedBy?: string
}

/** The post's own files, then those of each question and of its options. */
export function fileListsOf({ files, questions }: PostDraft): string[][] {
  return [
    files,
    ...questions.flatMap((question) => [question, ...question.options].map((part) => part.files)),
  ]
}

export const SPLIT_IT = 'Split it into several posts.'

export function questionId(question: QuestionDraft, index: number): string {
  return question.id?.trim() || `q${index + 1}`
}

export function atMost(limit: number, count: number, what: string, advice: string): void {
  if (count > limit)
    throw new UserError('over-limit', `${what}: ${count} is over the limit of ${limit}. ${advice}`)
}

export function checkText(text: string | undefined, what: string, limit: number = LIMITS.textLength): void {
  atMost(limit, text?.length ?? 0, `Characters in ${what}`, 'Shorten it, or put it in a file and show that.')
}

export function checkLine(text: string | undefined, what: string): void {
  checkText(text, what, LIMITS.lineLength)
}

function checkQuestion(question: QuestionDraft, name: string): void {
  if (!question.text.trim())
    throw new UserError('bad-question', `The text of ${name} is blank. Write what you ask.`)
  checkLine(question.id, `the id of ${name}`)
  checkLine(question.text, name)
  checkText(question.why, `the reason of ${name}`)
  atMost(LIMITS.optionsPerQuestion, question.options.length, `Options in ${name}`, 'Offer fewer.')
  for (const [index, { label, body, files }] of question.options.entries()) {
    const option = `option ${index + 1} of ${name}`
    if (!label?.trim() && !body?.trim() && files.length === 0) {
      throw new UserError(
        'bad-question',
        `There is nothing in ${option}. Give it a label, a body or files. In YAML, put quotes around a label that holds a colon.`,
      )
    }
    checkLine(label, `the label of ${option}`)
    checkText(body, `the body of ${option}`)
  }
}

export function checkDraft(draft: PostDraft): void {
  atMost(LIMITS.questionsPerPost, draft.questions.length, 'Questions in one post', SPLIT_IT)
  atMost(LIMITS.tagsPerPost, draft.tags.length, 'Tags on one post', 'Use fewer.')
  checkLine(draft.title, 'the title')
  checkText(draft.note, 'the note')
  for (const tag of draft.tags) checkLine(tag, 'a tag')
  const ids = new Set<string>()
  for (const [index, question] of draft.questions.entries()) {
    checkQuestion(question, `question ${index + 1}`)
    const id = questionId(question, index)
    if (ids.has(id))
      throw new UserError('bad-question', `Two questions have the id "${oneLine(id)}". Give each its own.`)
    ids.add(id)
  }
  atMost(
    draft.fps ? LIMITS.sideFilesPerPost : LIMITS.filesPerPost,
    new Set(fileListsOf(draft).flat()).size,
    'Files in one post',
    SPLIT_IT,
  )
  // Half of a record's room; the rest is for its files' descriptions.
  atMost(
    LIMITS.recordBytes / 2,
    Buffer.byteLength(JSON.stringify(draft)),
    'Bytes of text in one post',
    SPLIT_IT,
  )
}
