// The words that an agent reads. Each line costs the user tokens.
import type { Answer, Feedback, Option, Post } from '../../schemas/records.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { headline, latestAnswers } from '../feed/thread.ts'
import type { Parcel } from './deliver.ts'

/** Later lines are indented, so that a note cannot pass for one of our own lines. */
export function indented(text: string): string {
  return text.replaceAll('\n', '\n  ')
}

export function describePost(post: Post): string {
  return `${post.id} "${oneLine(headline(post), 80)}"`
}

function fileName(post: Post, itemId: string): string {
  const item = post.items.find(({ id }) => id === itemId)
  const ambiguous = post.items.some((other) => other !== item && other.name === item?.name)
  return oneLine((ambiguous ? (item?.source ?? `${item?.name} (${itemId})`) : item?.name) ?? itemId, 200)
}

export function describeOption(post: Post, { key, label, body, items }: Option): string {
  const files = items.map((id) => fileName(post, id)).join(', ')
  const name = [label && oneLine(label, 200), files].filter(Boolean).join(': ') || oneLine(body ?? '')
  return `${key} (${name})`
}

export function describeAnswer(post: Post, { question: id, choices, text }: Answer): string {
  const question = post.questions.find((candidate) => candidate.id === id)
  const picks = question?.options.filter((option) => choices.includes(option.id)) ?? []
  const to =
    post.questions.length > 1 || question?.text !== post.title
      ? ` to ${oneLine(id)} "${oneLine(question?.text ?? '')}"`
      : ''
  const picked = picks.map((option) => describeOption(post, option)).join(', ')
  if (!picked) return `Answer${to}, in words: ${indented(text)}`
  return `Answer${to}: ${picked}${text && `. Note: ${indented(text)}`}`
}

export function describeFeedback(post: Post, feedback: Feedback, remark?: string): string {
  const on = feedback.kind === 'comment' && feedback.item ? ` on ${fileName(post, feedback.item)}` : ''
  const words =
    feedback.kind === 'answer'
      ? describeAnswer(post, feedback)
      : `${feedback.by === 'page' ? 'Display failed' : 'Note'}${on}: ${indented(feedback.text)}`
  return `- [${feedback.id}${remark ? `, ${remark}` : ''}] ${words}`
}

export function describeParcel({ thread, feedback }: Parcel): string {
  const { post } = thread
  const latest = [...latestAnswers(thread).values()]
  const remark = (one: Feedback): string | undefined =>
    one.kind === 'answer' &&
    latest.some(({ question, clock }) => question === one.question && clock > one.clock)
      ? 'since changed'
      : undefined
  return [
    `On ${describePost(post)}:`,
    ...feedback.map((one) => describeFeedback(post, one, remark(one))),
  ].join('\n')
}

export interface Message {
  text: string
  /** What the text holds. The rest stays pending. */
  parcels: Parcel[]
}

/** As much as fits in `room` characters, and always at least one note. */
export function composeMessage(all: readonly Parcel[], room: number): Message {
  const FRAME = 300
  const parcels: Parcel[] = []
  let used = FRAME
  let left = 0
  for (const { thread, feedback } of all) {
    const parcel: Parcel = { thread, feedback: [] }
    used += describeParcel(parcel).length + 1
    for (const one of feedback) {
      used += describeFeedback(thread.post, one).length + 1
      if (used > room && parcels.length > 0) left++
      else if (parcel.feedback.push(one) === 1) parcels.push(parcel)
    }
  }
  const post = parcels.length === 1 ? parcels[0]?.thread.post.id : 'POST'
  const lines = [
    `Feedback from the Dailies review page (\`dailies feedback ${post}\` reads it back).`,
    ...parcels
      .map(describeParcel)
      .map((text) =>
        text.length > room - FRAME
          ? `${text.slice(0, room - FRAME).toWellFormed()}\n[Cut short. Run that command for the rest.]`
          : text,
      ),
  ]
  if (left > 0) lines.push(`${counted(left, 'more note')} did not fit: run \`dailies watch\` now.`)
  return { text: lines.join('\n'), parcels }
}

export function describeReminder(posts: readonly Post[]): string {
  const commands = posts.map(({ id }) => `\`dailies wait ${id}\``).join(' and ')
  return `Dailies: your question has no answer yet. Run ${commands} in the background, and read its output when it ends.`
}
