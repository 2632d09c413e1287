import type { Amendment, Answer, Comment, Post, Response } from '../../schemas/records.ts'
import { oneLine } from '../config/plain-text.ts'
import type { Description } from '../store/encode-record.ts'
import { entryPassages, revisionPassages } from './entry-words.ts'
import { headline } from './thread.ts'

function answerSubject({ question: id, choices, text }: Answer, post: Post): string {
  const question = post.questions.find((candidate) => candidate.id === id)
  const keys = question?.options.flatMap((option) => (choices.includes(option.id) ? [option.key] : []))
  return `answer: ${keys?.join(', ') || oneLine(text, 30)} to ${question?.text ?? id}`
}

function commentSubject({ item, verdict, text }: Comment, { items, edit }: Post): string {
  const about =
    items.find(({ id }) => (item ? id === item : items.length === 1))?.name ?? edit?.path ?? 'the post'
  return verdict ? `verdict: ${verdict} ${about}` : `comment: ${text || `a mark on ${about}`}`
}

function firstLine(record: Post | Exclude<Response, Amendment>, post: Post): string {
  switch (record.kind) {
    case 'post':
      return `${record.devlog ? 'devlog' : record.questions.length > 0 ? 'ask' : 'show'}: ${headline(record)}`
    case 'comment':
      return commentSubject(record, post)
    case 'answer':
      return answerSubject(record, post)
    case 'reply':
      return `reply: ${record.text}`
    case 'receipt':
      return `delivered: feedback on ${headline(post)}`
    case 'correction':
      return `correct: ${record.title || headline(post)}`
    case 'retraction':
      return `${record.undo ? 'restore' : 'retract'}: ${headline(post)}`
  }
}

/** What a record's commit says. `post` is that of its thread. */
export function subjectOf(record: Post | Exclude<Response, Amendment>, post: Post): Description {
  const subject = firstLine(record, post)
  if (record.kind === 'correction' || record.kind === 'retraction')
    return { subject, body: revisionPassages(record) }
  return record.kind === 'post' && record.devlog
    ? { subject, body: entryPassages(record, record.devlog) }
    : subject
}
