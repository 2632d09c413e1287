import type { Anchor } from './anchor.ts'
import type { Devlog, Item, Picture, Post, Question } from './records.ts'

/** A `remark` asks for nothing: it is an OK, a verdict, or the page's own note. */
export type NoteState = 'open' | 'resolved' | 'withdrawn' | 'remark'

export interface Version {
  /** From 1. */
  number: number
  post: string
  item: string
  /** Byte for byte the version before. */
  unchanged?: true
}

export type Delivery = 'queued' | 'delivered'

interface Said {
  id: string
  /** ISO 8601, UTC. */
  at: string
  author: string
  text: string
  /** The page's own key for the send that stored this. */
  key?: string
  /** It came by sync from an author whom the user does not trust, so no agent here reads it. */
  untrusted?: true
}

/** A person's note, the page's own note that a file failed, or the agent's reply, which has no delivery. */
export interface CommentView extends Said {
  by: 'human' | 'page' | 'agent'
  item?: string
  /** Queued while the note, or a change to it, has not reached an agent. */
  delivery?: Delivery
  /** Absent on a reply. A withdrawn note has lost its words, place and pictures. */
  state?: NoteState
  edited?: true
  /** For a resolved note: who said so and when, and the post that addresses it. */
  resolution?: { by: 'human' | 'agent'; at: string; post?: string }
  anchor?: Anchor
  still?: Picture
  references?: Picture[]
  /** On a reply: the note that it answers. */
  to?: string
}

export interface AnswerView extends Said {
  /** Option ids. */
  choices: string[]
  delivery: Delivery
}

export interface QuestionView extends Question {
  /** The latest answer. A question without one is open. */
  answer?: AnswerView
  /** The latest answer of each untrusted author. None of them closes the question. */
  untrustedAnswers?: AnswerView[]
}

export interface ItemView extends Item {
  /** Its description is kept, and its bytes are gone. */
  pruned?: true
}

/** When a devlog entry was corrected or retracted, and why. */
export interface Revision {
  at: string
  reason: string
}

/** A post with its thread folded in. */
export interface PostView {
  id: string
  at: string
  author: string
  /** For a post that came by sync: where it was made. Only that machine delivers its feedback. */
  machine?: string
  /** Its author is not trusted, so no agent here reads it. */
  untrusted?: true
  projectId: string
  project: string
  lane: string
  branch?: string
  issue?: string
  session?: string
  title?: string
  /** Plain text. */
  note?: string
  tags: string[]
  /** Every file of the post. Questions and options name theirs by id. */
  items: ItemView[]
  questions: QuestionView[]
  from?: Post['from']
  edit?: Post['edit']
  /** For a devlog entry: as corrected. Its `note` says the same as plain text. */
  devlog?: Devlog
  /** Oldest first. */
  corrections?: Revision[]
  retraction?: Revision
  /** Oldest first. */
  comments: CommentView[]
  /** Grows with each record in the thread, so of two views the higher is the newer. */
  revision: number
}
