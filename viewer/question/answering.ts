import type { SitePost } from '../../schemas/site.ts'
import type { QuestionView } from '../../schemas/views.ts'
import { draftOn, editDraft, type Subject } from '../state/drafts.ts'
import { type Unsent, unsentOn } from '../state/outbox.ts'
import { isExport } from '../watcher/mode.ts'

export interface Answering {
  subject: Subject
  /** An answer that is on its way. It stands in for the stored one. */
  unsent: () => Unsent | undefined
  answered: () => boolean
  /** The option ids of the latest answer. */
  sent: () => string[]
  /** The option ids to show as picked: the draft's, or else the latest answer's. */
  picks: () => string[]
  /** Whether the picks differ from the latest answer. */
  changed: () => boolean
  toggle: (option: string) => void
}

export function createAnswering(post: SitePost, question: QuestionView): Answering {
  const subject = { post: post.id, question: question.id }
  const unsent = (): Unsent | undefined =>
    unsentOn(subject).findLast(({ message }) => message.key !== question.answer?.key)
  const picks = (): string[] => draftOn(subject).choices ?? sent()

  function sent(): string[] {
    const message = unsent()?.message
    return message?.type === 'answer' ? message.choices : (question.answer?.choices ?? [])
  }

  /** One more tick amends an answer, so its words come along, unless others have been typed. */
  function wordsFor(asSent: boolean): string {
    const { text, choices } = draftOn(subject)
    const said = (question.multi && (unsent()?.message ?? question.answer)?.text) || ''
    if (asSent) return text === said ? '' : text
    return choices ? text : text || said
  }

  function toggle(option: string): void {
    if (isExport) return
    const combines = (id: string): boolean =>
      Boolean(question.multi) && !question.options.some((one) => one.id === id && one.alone)
    const isPicked = (id: string): boolean =>
      id === option ? !picks().includes(id) : combines(id) && combines(option) && picks().includes(id)
    const choices = question.options.map(({ id }) => id).filter(isPicked)
    const asSent = choices.length === sent().length && choices.every((id) => sent().includes(id))
    editDraft(subject, { choices: asSent ? undefined : choices, text: wordsFor(asSent) })
  }

  return {
    subject,
    unsent,
    sent,
    picks,
    toggle,
    answered: () => Boolean(unsent() ?? question.answer),
    changed: () => draftOn(subject).choices !== undefined,
  }
}
