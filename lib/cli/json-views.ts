// The shapes that `--json` prints.
import type { Feedback, Post } from '../../schemas/records.ts'
import type { AnswerView, PostView } from '../../schemas/views.ts'
import { headline, type Thread } from '../feed/thread.ts'
import { viewOf } from '../feed/view.ts'

export interface PostJson extends Omit<PostView, 'title'> {
  /** Its file names or its first question, when it was given none. */
  title: string
  /** By question id. */
  answers: Record<string, AnswerView & { keys: string[] }>
}

function keysOf(post: Post, question: string, choices: readonly string[]): string[] {
  const options = post.questions.find(({ id }) => id === question)?.options ?? []
  return options.filter(({ id }) => choices.includes(id)).map(({ key }) => key)
}

export function postJson(thread: Thread): PostJson {
  const view = viewOf(thread)
  const answers = view.questions.flatMap(({ id, answer }) =>
    answer ? [[id, { ...answer, keys: keysOf(thread.post, id, answer.choices) }] as const] : [],
  )
  return { ...view, title: headline(thread.post), answers: Object.fromEntries(answers) }
}

export function feedbackJson({ post }: Thread, feedback: Feedback): object {
  const { kind, id, time, by, author, text } = feedback
  const common = { type: kind, id, at: time, post: post.id, by, author, text }
  if (feedback.kind === 'comment') return { ...common, item: feedback.item }
  const { question, choices } = feedback
  return { ...common, question, choices, keys: keysOf(post, question, choices) }
}
