// What was settled in a post's thread.

interface Settled {
  /** Of the answer, or of the note. */
  id: string
  /** The post whose thread holds it. */
  post: string
  /** When it was answered or resolved. ISO 8601, UTC. */
  at: string
  author: string
  /** The person's own words, which may be none. */
  text: string
}

export interface AnswerDecision extends Settled {
  kind: 'answer'
  question: string
  /** An option without a label is called by its files' names. */
  chosen: { key: string; label?: string; items: string[] }[]
  /** A later answer to the same question counts instead. */
  replaced?: true
}

export interface NoteDecision extends Settled {
  kind: 'note'
  /** The name of the file that the note is on. */
  file?: string
  /** The post that addresses it. */
  resolvedBy?: string
  /** The agent's last reply to it. */
  reply?: string
}

export type Decision = AnswerDecision | NoteDecision
