import type { AnswerView, CommentView, Delivery, PostView } from '../../schemas/views.ts'
import { notesOf, type Note } from './notes.ts'
import { deliveredIds, isFeedback, latestAnswers, type Thread } from './thread.ts'

function noteView({ record, text, state, amendments }: Note, delivered: Set<string>): CommentView {
  const { id, time, author, by, item, key, anchor, still, references } = record
  const common = { id, at: time, author, by, item, key, state }
  const delivery = [record, ...amendments].filter(isFeedback).every((one) => delivered.has(one.id))
    ? 'delivered'
    : 'queued'
  if (state === 'withdrawn') return { ...common, text: '', delivery }
  const resolving =
    state === 'resolved' ? amendments.findLast(({ action }) => action === 'resolve') : undefined
  const resolution =
    resolving &&
    ({
      by: resolving.by === 'agent' ? 'agent' : 'human',
      at: resolving.time,
      post: resolving.resolvedBy,
    } as const)
  const edited = amendments.some(({ action }) => action === 'edit') || undefined
  return { ...common, text, delivery, edited, resolution, anchor, still, references }
}

export function commentViewsOf(thread: Thread): CommentView[] {
  const [notes, delivered] = [notesOf(thread), deliveredIds(thread)]
  return thread.responses.flatMap((record): CommentView[] => {
    if (record.kind === 'reply') {
      const { id, time, author, text, to } = record
      return [{ id, at: time, author, by: 'agent', text, to, item: to && notes.get(to)?.record.item }]
    }
    const note = notes.get(record.id)
    return note ? [noteView(note, delivered)] : []
  })
}

export function viewOf(thread: Thread): PostView {
  const { post, projectId, responses } = thread
  const { id, time, project, lane, branch, issue, session, title, text, tags, items } = post
  const delivered = deliveredIds(thread)
  const deliveryOf = (feedback: string): Delivery => (delivered.has(feedback) ? 'delivered' : 'queued')

  const answers = latestAnswers(thread)
  const answerTo = (question: string): AnswerView | undefined => {
    const answer = answers.get(question)
    if (!answer) return undefined
    const { author, choices, key } = answer
    return {
      id: answer.id,
      at: answer.time,
      author,
      choices,
      text: answer.text,
      key,
      delivery: deliveryOf(answer.id),
    }
  }

  return {
    id,
    at: time,
    projectId,
    project,
    lane,
    branch,
    issue,
    session,
    title,
    note: text || undefined,
    tags,
    items,
    questions: post.questions.map((question) => ({ ...question, answer: answerTo(question.id) })),
    from: post.from,
    comments: commentViewsOf(thread),
    revision: responses.length,
  }
}
