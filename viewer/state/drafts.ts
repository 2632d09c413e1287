import type { Anchor } from '../../schemas/anchor.ts'
import { dropPictures } from './pictures.ts'
import { createStoredMap } from './stored-map.ts'

/** What a note or an answer is about: a post, or one of its files, questions or stored notes. */
export interface Subject {
  post: string
  item?: string
  question?: string
  note?: string
}

/** What a note has besides its words. Pictures are named by their keys. */
export interface Attachments {
  anchor?: Anchor
  still?: string
  references?: string[]
}

export interface Draft extends Attachments {
  text: string
  /** Absent until the person changes a question's picks. */
  choices?: string[]
  /** Why the last attempt to send it failed. */
  problem?: string
}

/** By `keyOf` their subject. */
export const drafts = createStoredMap<Draft>('draft')

export function keyOf({ post, item, question, note }: Subject): string {
  return [post, item, question, note].join('/')
}

export function draftOn(subject: Subject): Draft {
  return drafts.get(keyOf(subject)) ?? { text: '' }
}

/** Any edit clears the problem, unless it names a new one. */
export function editDraft(subject: Subject, change: Partial<Draft>): void {
  const draft = { ...draftOn(subject), problem: undefined, ...change }
  drafts.set(keyOf(subject), Object.values(draft).some(Boolean) ? draft : undefined)
}

export function removePlace(subject: Subject): void {
  dropPictures([draftOn(subject).still])
  editDraft(subject, { anchor: undefined, still: undefined })
}

export function discardDraft(subject: Subject): void {
  drafts.set(keyOf(subject), undefined)
}
