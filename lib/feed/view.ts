import type { AnswerView, CommentView, Delivery, PostView } from '../../schemas/views.ts'
import { deliveredIds, latestAnswers, type Thread } from './thread.ts'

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

  const comments = responses.flatMap((record): CommentView[] => {
    const said = { id: record.id, at: record.time, author: record.author, by: record.by, text: record.text }
    if (record.kind === 'reply') return [said]
    return record.kind === 'comment'
      ? [{ ...said, item: record.item, key: record.key, delivery: deliveryOf(record.id) }]
      : []
  })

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
    comments,
    revision: responses.length,
  }
}
