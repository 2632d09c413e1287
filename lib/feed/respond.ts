// Adding to a post's thread.
import type { Answer, Comment, Item, Question, Receipt, Reply, Response } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { appendRecord, signature } from '../store/append.ts'
import { checkText } from './draft.ts'
import { subjectOf } from './subjects.ts'
import type { Thread } from './thread.ts'

export function inThread({
  post,
  responses,
  held,
}: Thread): Pick<Response, 'session' | 'about' | 'clock' | 'lane'> {
  const clock = Math.max(post.clock, responses.at(-1)?.clock ?? 0, held.at(-1)?.clock ?? 0) + 1
  return { session: post.session, about: post.id, clock, lane: post.lane }
}

export function wordsOf(text: string, what: string): string {
  checkText(text, what)
  return text.replaceAll('\r\n', '\n').trim()
}

export function someWords(text: string, what: string): string {
  const words = wordsOf(text, what)
  if (!words) throw new UserError('empty-text', `There is no text in ${what}. Write something.`)
  return words
}

export function findItem({ post }: Thread, id: string): Item {
  const item = post.items.find((candidate) => candidate.id === id)
  if (!item) throw new UserError('no-such-file', `${post.id} has no file ${id}.`)
  return item
}

/** The page's own note that it could not show a file. */
export async function addFailure(
  thread: Thread,
  { item, reason }: { item: string; reason: string },
): Promise<Comment> {
  const { name } = findItem(thread, item)
  const note: Comment = {
    ...signature('comment'),
    by: 'page',
    ...inThread(thread),
    item,
    text: oneLine(reason, 400),
  }
  await appendRecord(thread.projectId, note, `failure: ${name} could not be shown`)
  return note
}

export function findQuestion({ post }: Thread, id: string): Question {
  const question = post.questions.find((candidate) => candidate.id === id)
  if (question) return question
  const known = oneLine(post.questions.map((candidate) => candidate.id).join(', '), 200)
  throw new UserError(
    'no-such-question',
    `${post.id} has no question "${oneLine(id)}". It has: ${known || 'none'}.`,
  )
}

export async function addAnswer(
  thread: Thread,
  said: { question: string; choices: string[]; text: string; key?: string },
): Promise<Answer> {
  const question = findQuestion(thread, said.question)
  const wanted = new Set(said.choices)
  const picked = question.options.filter(({ id }) => wanted.has(id))
  const text = wordsOf(said.text, 'the answer')
  if (picked.length < wanted.size) throw new UserError('bad-answer', 'That question has no such option.')
  if (picked.length > 1 && !question.multi)
    throw new UserError('bad-answer', 'That question takes one option. Pick one.')
  if (picked.length === 0 && !text) throw new UserError('bad-answer', 'Pick an option, or answer in words.')
  const answer: Answer = {
    ...signature('answer'),
    by: 'human',
    ...inThread(thread),
    question: question.id,
    choices: picked.map(({ id }) => id),
    key: said.key,
    text,
  }
  await appendRecord(thread.projectId, answer, subjectOf(answer, thread.post))
  return answer
}

export async function addReply(thread: Thread, said: string, to?: string): Promise<Reply> {
  const text = someWords(said, 'the reply')
  const reply: Reply = { ...signature('reply'), by: 'agent', ...inThread(thread), to, text }
  await appendRecord(thread.projectId, reply, subjectOf(reply, thread.post))
  return reply
}

export async function addReceipt(
  thread: Thread,
  handed: Pick<Receipt, 'feedback' | 'route' | 'takenBy'>,
): Promise<void> {
  const receipt: Receipt = { ...signature('receipt'), by: 'agent', ...inThread(thread), ...handed, text: '' }
  await appendRecord(thread.projectId, receipt, subjectOf(receipt, thread.post))
}
