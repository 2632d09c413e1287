// From the outbox to messages: pictures are read in, and the notes of a review go together.
import { LIMITS } from '../../schemas/limits.ts'
import type { NewNote, PageMessage } from '../../schemas/page-message.ts'
import { transmit } from '../watcher/socket.ts'
import type { Unsent } from './outbox.ts'
import { inBase64 } from './pictures.ts'

let queue: Promise<void> | undefined

async function withPictures({ message, still, references }: Unsent): Promise<Unsent['message']> {
  if (message.type !== 'comment') return message
  const pictures =
    references && (await Promise.all(references.map(inBase64))).filter((picture) => picture !== undefined)
  return { ...message, still: still && (await inBase64(still)), references: pictures }
}

/** One message, unless that would be over the watcher's limits. */
function reviewMessages(review: string, notes: readonly NewNote[]): PageMessage[] {
  const parts: NewNote[][] = []
  let room = 0
  for (const note of notes) {
    const size = JSON.stringify(note).length + 2 * note.text.length
    if (size > room || parts.at(-1)?.length === LIMITS.notesPerReview) {
      parts.push([])
      room = LIMITS.pageMessageBytes * 0.9
    }
    parts.at(-1)?.push(note)
    room -= size
  }
  return parts.map((part, index) => ({ type: 'review', key: `${review}-${index}`, notes: part }))
}

async function transmitGroups(entries: readonly Unsent[]): Promise<void> {
  for (const key of new Set(entries.map(({ review, message }) => review ?? message.key))) {
    const group = entries.filter(({ review, message }) => (review ?? message.key) === key)
    const messages = await Promise.all(group.map(withPictures))
    const toSend = group[0]?.review
      ? reviewMessages(
          key,
          messages.filter((message) => message.type === 'comment'),
        )
      : messages
    for (const message of toSend) transmit(message)
  }
}

export function transmitInOrder(entries: readonly Unsent[]): void {
  const due = entries.filter(({ held }) => !held)
  // Plain words go out before the page is drawn again.
  if (!queue && !due.some(({ still, references, review }) => still ?? references ?? review)) {
    for (const { message } of due) transmit(message)
    return
  }
  const done: Promise<void> = (queue ?? Promise.resolve())
    .then(() => transmitGroups(due))
    .catch(console.warn)
    .then(() => {
      if (queue === done) queue = undefined
    })
  queue = done
}
