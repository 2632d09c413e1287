// The words that an agent reads. Each line costs the user tokens.
import type { Answer, Feedback, Item, Option, Post } from '../../schemas/records.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { deliveredIds, headline, latestAnswers, noteIdOf, type Thread } from '../feed/thread.ts'
import type { Parcel } from './deliver.ts'
import { notesOf, type Note } from '../feed/notes.ts'
import { picturePath } from '../feed/pictures.ts'
import { rankOf } from '../feed/versions.ts'
import { describePlace, quotedCode } from './place-words.ts'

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

/** Nothing while a file has one version. */
function versionWords({ index }: Thread, item: Item): string {
  const { number = 1, newest = 1 } = rankOf(index, item) ?? {}
  if (newest === 1) return ''
  return ` v${number}${number < newest ? ` (the newest is v${newest})` : ''}`
}

/** A note on a whole post is dated by the first of its files that has other versions. */
function describeSubject(thread: Thread, itemId: string | undefined): string {
  const { post } = thread
  if (post.edit) return ` on ${oneLine(post.edit.path, 300)}`
  const item = post.items.find(({ id }) => id === itemId)
  if (itemId) return ` on ${fileName(post, itemId)}${item ? versionWords(thread, item) : ''}`
  const whole = post.items.length > 1 ? 'the whole post with ' : ''
  for (const one of post.items) {
    const version = versionWords(thread, one)
    if (version) return ` on ${whole}${oneLine(one.name, 60)}${version}`
  }
  return ''
}

const subjects = new WeakMap<Thread, Map<string | undefined, string>>()

/** Once for each file, however many notes are on it, since it reads the index. */
function subjectWords(thread: Thread, itemId: string | undefined): string {
  const known = subjects.get(thread) ?? new Map<string | undefined, string>()
  const words = known.get(itemId) ?? describeSubject(thread, itemId)
  subjects.set(thread, known.set(itemId, words))
  return words
}

/** A note that was never delivered has at most been read back, as it then stood. */
function wordsKnown(thread: Thread, { record, text, amendments }: Note): string {
  const delivered = deliveredIds(thread)
  if (!delivered.has(record.id)) return text
  return (amendments.findLast(({ id, action }) => action === 'edit' && delivered.has(id)) ?? record).text
}

function describeNote(thread: Thread, note: Note, label: string): string {
  const { record, text, state } = note
  const { post } = thread
  const { item, anchor, still, references = [] } = record
  const place =
    anchor &&
    describePlace(
      anchor,
      post.items.find(({ id }) => id === item),
    )
  const on = `${subjectWords(thread, item)}${place ? `, ${place}` : ''}`
  if (state === 'withdrawn')
    return `Withdrawn, so leave it undone: the note${on} "${oneLine(wordsKnown(thread, note), 60)}"`
  const pictures = [
    ...(still ? [`Marked still: ${picturePath(record, still)}`] : []),
    ...references.map((picture) => `Reference: ${picturePath(record, picture)}`),
  ]
  return indented([`${label}${on}: ${text || '(no words)'}`, ...quotedCode(anchor), ...pictures].join('\n'))
}

const LABELS = { edit: 'Edited note', reopen: 'Reopened note', withdraw: 'Note', resolve: 'Note' }

/**
 * Gives the line for each piece of a thread's feedback. A note reads as it stands now and under its own id, so it
 * and its changes are one line: asked for again, it gives nothing.
 */
export function feedbackDescriber(
  thread: Thread,
): (feedback: Feedback, remark?: string) => string | undefined {
  const { post } = thread
  const notes = notesOf(thread)
  let answers: Map<string, Answer> | undefined
  const described = new Set<string>()
  return (feedback, remark) => {
    const id = noteIdOf(feedback)
    if (described.has(id)) return undefined
    described.add(id)
    const whose = feedback.author !== post.author && `by ${oneLine(feedback.author, 40)}`
    const line = (words: string, status?: string): string =>
      `- [${[id, whose, remark, status].filter(Boolean).join(', ')}] ${words}`
    if (feedback.kind === 'answer') {
      answers ??= latestAnswers(thread)
      const changed = (answers.get(feedback.question)?.clock ?? 0) > feedback.clock
      return line(describeAnswer(post, feedback), changed ? 'since changed' : undefined)
    }
    const note = notes.get(id)
    const label =
      feedback.kind === 'amendment'
        ? LABELS[feedback.action]
        : feedback.by === 'page'
          ? 'Display failed'
          : 'Note'
    return note && line(describeNote(thread, note, label), note.state === 'resolved' ? 'resolved' : undefined)
  }
}

export function describeParcel({ thread, feedback }: Parcel): string {
  const describe = feedbackDescriber(thread)
  return [`On ${describePost(thread.post)}:`, ...feedback.flatMap((one) => describe(one) ?? [])].join('\n')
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
    const describe = feedbackDescriber(thread)
    for (const one of feedback) {
      if (left === 0) used += (describe(one)?.length ?? 0) + 1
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
