// What this browser keeps about a post, which must not outlive it.
import { compareIds } from '../../schemas/ids.ts'
import { marks, setMarks, withDescendants } from '../attention/unread.ts'
import { drafts } from '../state/drafts.ts'
import { oldestFirst, outbox } from '../state/outbox.ts'
import { dropPictures } from '../state/pictures.ts'
import { isGone } from '../state/posts.ts'
import { loadData } from '../watcher/load-data.ts'

interface Unfinished {
  post: string
  text: string
  pictures: (string | undefined)[]
  discard: () => void
}

/** Sends that are held or on their way, and then drafts. */
export function unfinished(): Unfinished[] {
  const sends = oldestFirst().map(({ message, still, references = [] }) => ({
    post: message.post,
    text: message.text,
    pictures: [still, ...references],
    discard: () => outbox.set(message.key, undefined),
  }))
  const typed = drafts.keys().map((key) => {
    const { text = '', still, references = [] } = drafts.get(key) ?? {}
    const [post = ''] = key.split('/')
    return { post, text, pictures: [still, ...references], discard: () => drafts.set(key, undefined) }
  })
  return [...sends, ...typed]
}

/** Gives the words that were never sent. */
export function discardUnfinished(post: string): string[] {
  const own = unfinished().filter((entry) => entry.post === post)
  for (const { pictures, discard } of own) {
    dropPictures(pictures)
    discard()
  }
  return own.map(({ text }) => text.trim()).filter(Boolean)
}

/** A scope that was read up to a removed post is read up to the newest that it has left. */
export async function correctReadMarks(): Promise<void> {
  const { projects } = await loadData('overview')
  const latest = new Map(projects.flatMap(withDescendants).map((node) => [node.key, node.latest]))
  const isAhead = ([scope, post]: [string, string]): boolean => compareIds(post, latest.get(scope) ?? '') > 0
  const ahead = Object.entries(marks()).filter(isAhead)
  for (const post of new Set(ahead.map(([, id]) => id))) {
    if (!(await isGone(post))) continue
    const corrected = Object.entries(marks()).flatMap(([scope, mark]) => {
      const kept = mark === post && isAhead([scope, mark]) ? latest.get(scope) : mark
      return kept === undefined ? [] : [[scope, kept] as const]
    })
    setMarks(Object.fromEntries(corrected))
  }
}
