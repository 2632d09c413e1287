import type { AnswerDecision, Decision, NoteDecision } from '../../schemas/decisions.ts'
import type { Amendment, Answer } from '../../schemas/records.ts'
import { notesOf } from '../feed/notes.ts'
import { latestAnswers, type Thread } from '../feed/thread.ts'

function fromAnswer(thread: Thread, answer: Answer): AnswerDecision {
  const { post } = thread
  const { id, time, author, text, choices } = answer
  const question = post.questions.find((asked) => asked.id === answer.question)
  const namesOf = (items: readonly string[]): string =>
    post.items.flatMap((item) => (items.includes(item.id) ? [item.name] : [])).join(', ')
  const chosen = (question?.options ?? [])
    .filter((option) => choices.includes(option.id))
    .map(({ key, label, items }) => ({ key, label: label || namesOf(items) || undefined, items }))
  return {
    kind: 'answer',
    id,
    post: post.id,
    at: time,
    author,
    question: question?.text ?? answer.question,
    chosen,
    text,
    replaced: latestAnswers(thread).get(answer.question) !== answer || undefined,
  }
}

/** Nothing, unless this is the resolution by which its note stands resolved. */
function fromAmendment(thread: Thread, amendment: Amendment): NoteDecision[] {
  const { post, responses } = thread
  const note = notesOf(thread).get(amendment.note)
  if (note?.state !== 'resolved') return []
  if (note.amendments.findLast(({ action }) => action === 'resolve') !== amendment) return []
  const { id, author, item } = note.record
  const file = post.items.find((one) => (item ? one.id === item : post.items.length === 1))
  return [
    {
      kind: 'note',
      id,
      post: post.id,
      at: amendment.time,
      author,
      text: note.text,
      file: file?.name ?? post.edit?.path,
      resolvedBy: amendment.resolvedBy,
      reply: responses.findLast((record) => record.kind === 'reply' && record.to === id)?.text,
    },
  ]
}

/** Every answer, and each note that stands resolved, in the thread's order. Untrusted authors decide nothing. */
export function decisionsIn(thread: Thread): Decision[] {
  return thread.responses.flatMap((record): Decision[] => {
    if (record.kind === 'answer') return [fromAnswer(thread, record)]
    return record.kind === 'amendment' ? fromAmendment(thread, record) : []
  })
}
