import { compareIds } from '../../schemas/ids.ts'
import type { Answer, AnyRecord, Feedback, Post, Question } from '../../schemas/records.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'

export type Response = Exclude<AnyRecord, Post>

/** A post and every record about it. */
export interface Thread {
  projectId: string
  post: Post
  /** The post's folder in the store, which holds its files. */
  tree: string
  /** In the order of the thread's logical clock, so a wrong wall clock changes nothing. */
  responses: Response[]
  /** Each record's folder, by its id. */
  trees: Map<string, string>
  /** Where it was read from, which also knows its files' other versions. */
  index: ProjectIndex
}

export function readThreads(index: ProjectIndex, postIds: readonly string[]): Thread[] {
  return index.threads(postIds).flatMap((records): Thread[] => {
    const responses = records.flatMap(({ record }) => (record.kind === 'post' ? [] : [record]))
    responses.sort((a, b) => a.clock - b.clock || compareIds(a.id, b.id))
    const root = records.find(({ record }) => record.kind === 'post')
    if (root?.record.kind !== 'post') return []
    return [
      {
        projectId: index.project,
        post: root.record,
        tree: root.tree,
        responses,
        index,
        trees: new Map(records.map(({ record, tree }) => [record.id, tree])),
      },
    ]
  })
}

export function isFeedback(record: AnyRecord): record is Feedback {
  if (record.by === 'agent') return false
  // That a person has ticked a note off is nothing to wake an agent for.
  return record.kind === 'amendment'
    ? record.action !== 'resolve'
    : record.kind === 'comment' || record.kind === 'answer'
}

/** The note that a piece of feedback is, or changes. */
export function noteIdOf(feedback: Feedback): string {
  return feedback.kind === 'amendment' ? feedback.note : feedback.id
}

export function deliveredIds({ responses }: Thread): Set<string> {
  return new Set(responses.flatMap((record) => (record.kind === 'receipt' ? record.feedback : [])))
}

export function feedbackOf({ responses }: Thread): Feedback[] {
  return responses.filter(isFeedback)
}

/** Feedback less receipts. */
export function undelivered(thread: Thread): Feedback[] {
  const delivered = deliveredIds(thread)
  return feedbackOf(thread).filter(({ id }) => !delivered.has(id))
}

/** By question id. A later answer replaces an earlier one whole. */
export function latestAnswers({ responses }: Thread): Map<string, Answer> {
  return new Map(responses.flatMap((record) => (record.kind === 'answer' ? [[record.question, record]] : [])))
}

export function openQuestions(thread: Thread): Question[] {
  const answers = latestAnswers(thread)
  return thread.post.questions.filter(({ id }) => !answers.has(id))
}

/** What to call a post in a line. */
export function headline({ title, questions, items }: Post): string {
  const names = items.slice(0, 4).map(({ name }) => name)
  return title ?? questions[0]?.text ?? names.join(', ') + (items.length > names.length ? ', …' : '')
}
