import type { Answer, Correction, Retraction } from '../../schemas/records.ts'
import type { AnswerView, CommentView, Delivery, PostView, Revision } from '../../schemas/views.ts'
import { correctionsIn, entryAsText } from './devlog.ts'
import { notesOf, type Note } from './notes.ts'
import { deliveredIds, inOrder, isFeedback, isPruned, latestAnswers, type Thread } from './thread.ts'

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

/** As the person sees it: with what untrusted authors wrote, each of whom can change only their own notes. */
export function withHeldNotes(thread: Thread): Thread {
  if (thread.held.length === 0) return thread
  const authors = new Map(thread.held.map(({ id, author }) => [id, author]))
  const shown = thread.held.filter((record) =>
    record.kind === 'amendment'
      ? authors.get(record.note) === record.author
      : record.kind === 'comment' || record.kind === 'reply',
  )
  return { ...thread, responses: inOrder([...thread.responses, ...shown]) }
}

export function commentViewsOf(thread: Thread): CommentView[] {
  const shown = withHeldNotes(thread)
  const [notes, delivered] = [notesOf(shown), deliveredIds(thread)]
  const held = new Set(thread.held)
  return shown.responses.flatMap((record): CommentView[] => {
    const untrusted = held.has(record) || undefined
    if (record.kind === 'reply') {
      const { id, time, author, text, to } = record
      return [
        {
          id,
          at: time,
          author,
          by: 'agent',
          text,
          to,
          item: to ? notes.get(to)?.record.item : record.item,
          untrusted,
        },
      ]
    }
    const note = notes.get(record.id)
    return note ? [{ ...noteView(note, delivered), untrusted }] : []
  })
}

export function revisionOf({ time, text }: Correction | Retraction): Revision {
  return { at: time, reason: text }
}

export function viewOf(thread: Thread): PostView {
  const { post, projectId, responses } = thread
  const { id, time, project, lane, branch, issue, session, title, text, tags, items } = post
  const delivered = deliveredIds(thread)
  const deliveryOf = (feedback: string): Delivery => (delivered.has(feedback) ? 'delivered' : 'queued')

  const answers = latestAnswers(thread)
  const answerView = (answer: Answer): AnswerView => {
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
  const untrustedAnswers = (question: string): AnswerView[] | undefined => {
    const given = thread.held.flatMap((one) =>
      one.kind === 'answer' && one.question === question ? [one] : [],
    )
    const latest = [...new Map(given.map((answer) => [answer.author, answer])).values()]
    return latest.length > 0
      ? latest.map((answer) => ({ ...answerView(answer), untrusted: true }))
      : undefined
  }

  return {
    id,
    at: time,
    author: post.author,
    machine: thread.fetched && post.machine,
    untrusted: thread.untrusted,
    projectId,
    project,
    lane,
    branch,
    issue,
    session,
    title,
    note: (post.devlog ? entryAsText(post, post.devlog) : text) || undefined,
    tags,
    items: items.map((item) => (isPruned(thread, item) ? { ...item, pruned: true } : item)),
    questions: post.questions.map((question) => {
      const answer = answers.get(question.id)
      return {
        ...question,
        answer: answer && answerView(answer),
        untrustedAnswers: untrustedAnswers(question.id),
      }
    }),
    from: post.from,
    edit: post.edit,
    devlog: post.devlog,
    corrections: thread.recorded && correctionsIn(post, responses).map(revisionOf),
    retraction: thread.retraction && revisionOf(thread.retraction),
    comments: commentViewsOf(thread),
    revision: responses.length + thread.held.length,
  }
}
