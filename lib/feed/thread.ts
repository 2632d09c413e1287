import { compareIds } from '../../schemas/ids.ts'
import type { Answer, AnyRecord, Feedback, Item, Post, Question, Response } from '../../schemas/records.ts'
import type { ProjectIndex, Stored } from '../store/index/project-index.ts'
import { hidesUntrustedPosts, trustedAuthors } from '../store/trust.ts'

/** A post and every record about it. */
export interface Thread {
  projectId: string
  post: Post
  /** The post's folder in the store, which holds its files. */
  tree: string
  /** In the order of the thread's logical clock, so a wrong wall clock changes nothing. */
  responses: Response[]
  /** From authors whom the user does not trust. The person sees these, and they change nothing. */
  held: Response[]
  /** The post was made on another machine, which alone delivers its feedback. */
  fetched?: true
  /** Its author is not trusted. */
  untrusted?: true
  /** The entries of its files whose bytes are gone. */
  pruned?: string[]
  /** Each record's folder, by its id. */
  trees: Map<string, string>
  /** Where it was read from, which also knows its files' other versions. */
  index: ProjectIndex
}

export function inOrder(responses: readonly Response[]): Response[] {
  return responses.toSorted((a, b) => a.clock - b.clock || compareIds(a.id, b.id))
}

export function readThreads(index: ProjectIndex, postIds: readonly string[]): Thread[] {
  let trusted: Set<string> | undefined
  const isTrusted = ({ record, fetched }: Stored): boolean =>
    !fetched || (trusted ??= trustedAuthors()).has(record.author)

  return index.threads(postIds).flatMap((records, position): Thread[] => {
    const root = records.find(({ record }) => record.id === postIds[position])
    if (root?.record.kind !== 'post' || (hidesUntrustedPosts() && !isTrusted(root))) return []
    const post = root.record
    const [responses, held]: [Response[], Response[]] = [[], []]
    for (const stored of records) {
      if (!isResponse(stored.record)) continue
      const counts = isTrusted(stored) || (!isTrusted(root) && stored.record.author === post.author)
      ;(counts ? responses : held).push(stored.record)
    }
    return [
      {
        projectId: index.project,
        post,
        tree: root.tree,
        responses: inOrder(responses),
        held: inOrder(held),
        fetched: root.fetched,
        untrusted: !isTrusted(root) || undefined,
        pruned: root.absent,
        index,
        trees: new Map(records.map(({ record, tree }) => [record.id, tree])),
      },
    ]
  })
}

function isResponse(record: AnyRecord): record is Response {
  return record.kind !== 'post' && 'lane' in record
}

export function isPruned({ pruned }: Thread, { entry }: Item): boolean {
  return pruned?.includes(entry) ?? false
}

export function isFeedback(record: AnyRecord): record is Feedback {
  if (record.by === 'agent') return false
  // That a person has ticked a note off is nothing to wake an agent for.
  return record.kind === 'amendment'
    ? record.action !== 'resolve'
    : record.kind === 'comment' || record.kind === 'answer'
}

/** The note that a piece of feedback is, or changes. */
export function noteIdOf(feedback: Feedback): string {
  return feedback.kind === 'amendment' ? feedback.note : feedback.id
}

export function deliveredIds({ responses }: Thread): Set<string> {
  return new Set(responses.flatMap((record) => (record.kind === 'receipt' ? record.feedback : [])))
}

export function feedbackOf({ responses }: Thread): Feedback[] {
  return responses.filter(isFeedback)
}

/** Feedback less receipts. */
export function undelivered(thread: Thread): Feedback[] {
  const delivered = deliveredIds(thread)
  return feedbackOf(thread).filter(({ id }) => !delivered.has(id))
}

/** By question id. A later answer replaces an earlier one whole. */
export function latestAnswers({ responses }: Thread): Map<string, Answer> {
  return new Map(responses.flatMap((record) => (record.kind === 'answer' ? [[record.question, record]] : [])))
}

export function openQuestions(thread: Thread): Question[] {
  const answers = latestAnswers(thread)
  return thread.post.questions.filter(({ id }) => !answers.has(id))
}

/** What to call a post in a line. */
export function headline({ title, questions, items }: Post): string {
  const names = items.slice(0, 4).map(({ name }) => name)
  return title ?? questions[0]?.text ?? names.join(', ') + (items.length > names.length ? ', …' : '')
}
