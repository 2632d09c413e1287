import { createStoredMap } from './stored-map.ts'

/** What a note or an answer is about: a post, one of its files, or one of its questions. */
export interface Subject {
  post: string
  item?: string
  question?: string
}

export interface Draft {
  text: string
  /** Absent until the person changes a question's picks. */
  choices?: string[]
  /** Why the last attempt to send it failed. */
  problem?: string
}

const drafts = createStoredMap<Draft>('draft')

export function keyOf({ post, item, question }: Subject): string {
  return [post, item, question].join('/')
}

export function draftOn(subject: Subject): Draft {
  return drafts.get(keyOf(subject)) ?? { text: '' }
}

/** Any edit clears the problem, unless it names a new one. */
export function editDraft(subject: Subject, change: Partial<Draft>): void {
  const draft = { ...draftOn(subject), problem: undefined, ...change }
  drafts.set(keyOf(subject), draft.text || draft.choices || draft.problem ? draft : undefined)
}

export function discardDraft(subject: Subject): void {
  drafts.set(keyOf(subject), undefined)
}
