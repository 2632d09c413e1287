// An entry in words.
import type { Answer, Comment, Option, Post, Question } from '../../schemas/records.ts'
import { oneLine } from '../config/plain-text.ts'
import { notesOf } from '../feed/notes.ts'
import { HEADINGS } from '../feed/devlog.ts'
import { headline, latestAnswers } from '../feed/thread.ts'
import { describePlace } from '../handoff/place-words.ts'
import { describeOption } from '../handoff/wording.ts'
import type { Entry } from './entry.ts'

const AMENDED = { edit: 'Edited', withdraw: 'Withdrew', resolve: 'Resolved', reopen: 'Reopened' }

/** The note that the entry is, changes or replies to. */
export function noteOf({ record, thread }: Entry): Comment | undefined {
  if (record.kind === 'comment') return record
  const id = record.kind === 'amendment' ? record.note : record.kind === 'reply' ? record.to : undefined
  return id ? notesOf(thread).get(id)?.record : undefined
}

export function picksOf(post: Post, answer: Answer): { question?: Question; picks: Option[] } {
  const question = post.questions.find(({ id }) => id === answer.question)
  return { question, picks: question?.options.filter(({ id }) => answer.choices.includes(id)) ?? [] }
}

/** A devlog entry and a correction of one keep their words under names. */
function sectionsOf(record: Entry['record']): [heading: string, words: string][] {
  const sections =
    record.kind === 'post' ? record.devlog?.sections : record.kind === 'correction' && record.sections
  return HEADINGS.flatMap(([name, heading]) => {
    const words = sections && sections[name]
    return words ? [[heading, words]] : []
  })
}

/** What `--grep` looks through. The index's text for the thread holds all of it. */
export function ownWords({ record, thread }: Entry): string[] {
  const words: (string | undefined)[] = [record.text, ...sectionsOf(record).map(([, said]) => said)]
  if (record.kind === 'answer') {
    const { question, picks } = picksOf(thread.post, record)
    words.push(question?.text, ...picks.map(({ label }) => label))
  }
  if (record.kind === 'post') {
    words.push(record.title, ...record.tags, ...record.items.map(({ name }) => name))
    for (const { text, why, options } of record.questions)
      words.push(text, why, ...options.flatMap(({ label, body }) => [label, body]))
  }
  return words.filter((one) => one !== undefined)
}

function describePick(post: Post, answer: Answer): string {
  const { question, picks } = picksOf(post, answer)
  const picked = picks.map((option) => describeOption(post, option)).join(', ')
  return `${picked || `"${oneLine(answer.text, 40)}"`} to "${oneLine(question?.text ?? answer.question)}"`
}

/** What the record did, where its text alone does not say. */
function headingOf(entry: Entry): string | undefined {
  const { record, thread } = entry
  if (record.kind === 'post') return headline(record)
  if (record.kind === 'answer') return describePick(thread.post, record)
  if (record.kind === 'correction') return `Corrected "${oneLine(headline(thread.post), 60)}"`
  if (record.kind === 'retraction')
    return `${record.undo ? 'Restored' : 'Retracted'} "${oneLine(headline(thread.post), 60)}"`
  if (record.kind === 'amendment')
    return `${AMENDED[record.action]} the note "${oneLine(noteOf(entry)?.text ?? record.note, 60)}"`
  return undefined
}

export function subjectOf(entry: Entry): string {
  return oneLine(headingOf(entry) || entry.record.text, 120) || '(no words)'
}

function describeQuestion(post: Post, { text, why, options }: Question): string {
  const choices = options.map((option) => {
    const body = (option.label || option.items.length > 0) && option.body
    return `  ${describeOption(post, option)}${body ? `: ${body}` : ''}`
  })
  return [text !== headline(post) && text, why && `Why: ${why}`, ...choices].filter(Boolean).join('\n')
}

/** All of its words. The first is what `subjectOf` shortens. */
export function paragraphsOf(entry: Entry): string[] {
  const { record } = entry
  const questions = record.kind === 'post' ? record.questions.map((one) => describeQuestion(record, one)) : []
  const sections = sectionsOf(record).map(([heading, words]) => `${heading}: ${words}`)
  return [headingOf(entry) ?? '', record.text, ...sections, ...questions].filter(Boolean)
}

/** The file that a note is on, and the place in it. */
export function placeOfNote(entry: Entry): string | undefined {
  const { item: id, anchor } = noteOf(entry) ?? {}
  const item = entry.thread.post.items.find((one) => one.id === id)
  return (
    [item?.name ?? entry.thread.post.edit?.path, anchor && describePlace(anchor, item)]
      .filter(Boolean)
      .join(', ') || undefined
  )
}

/** What later records made of it, if anything. */
export function fateOf({ record, thread }: Entry): string | undefined {
  if (record.kind === 'post') return thread.retraction ? 'retracted' : thread.recorded && 'corrected'
  if (record.kind === 'answer') {
    const counts = thread.responses.includes(record)
    return counts && latestAnswers(thread).get(record.question) !== record ? 'changed' : undefined
  }
  const note = notesOf(thread).get(record.id)
  if (note?.state === 'resolved' || note?.state === 'withdrawn') return note.state
  return note && note.text !== record.text ? 'edited' : undefined
}
