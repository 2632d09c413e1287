// The shapes that `--json` prints.
import type { Feedback, Post } from '../../schemas/records.ts'
import type { AnswerView, PostView } from '../../schemas/views.ts'
import { headline, type Thread } from '../feed/thread.ts'
import { viewOf } from '../feed/view.ts'
import { notesOf } from '../feed/notes.ts'
import { picturePath } from '../feed/pictures.ts'
import type { VersionFinder } from '../feed/versions.ts'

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

export function postJson(thread: Thread, versionOf?: VersionFinder): PostJson {
  // Scripts hand this to agents.
  const view = viewOf({ ...thread, held: [] })
  const answers = view.questions.flatMap(({ id, answer }) =>
    answer ? [[id, { ...answer, keys: keysOf(thread.post, id, answer.choices) }] as const] : [],
  )
  const items = view.items.map((item) => {
    const version = versionOf?.(item)
    return { ...item, version: version?.number, unchanged: version?.unchanged }
  })
  return { ...view, items, title: headline(thread.post), answers: Object.fromEntries(answers) }
}

export function feedbackJson(thread: Thread, feedback: Feedback): object {
  const { kind, id, time, by, author, text } = feedback
  const common = { type: kind, id, at: time, post: thread.post.id, by, author, text }
  if (feedback.kind === 'answer') {
    const { question, choices } = feedback
    return { ...common, question, choices, keys: keysOf(thread.post, question, choices) }
  }
  if (feedback.kind === 'amendment') return { ...common, note: feedback.note, action: feedback.action }
  const { item, anchor, still, references } = feedback
  const note = notesOf(thread).get(id)
  const paths = {
    still: still && picturePath(feedback, still),
    references: references?.map((picture) => picturePath(feedback, picture)),
  }
  return { ...common, text: note?.text ?? text, state: note?.state, item, anchor, ...paths }
}
