import { compareIds } from '../../schemas/ids.ts'
import { isSessionRecord } from '../../schemas/kinds.ts'
import type {
  Answer,
  AnyRecord,
  Feedback,
  Item,
  Post,
  Question,
  Response,
  Retraction,
} from '../../schemas/records.ts'
import type { ProjectIndex, Stored } from '../store/index/project-index.ts'
import { hidesUntrustedPosts, trustedAuthors } from '../store/trust.ts'
import { corrected, correctionsIn, standingRetraction } from './devlog.ts'

/** A post and every record about it. */
export interface Thread {
  projectId: string
  /** A devlog entry is as corrected. */
  post: Post
  /** A corrected entry, as it was first recorded. */
  recorded?: Post
  /** While this stands, the entry is in no list. */
  retraction?: Retraction
  /** The folder in the store that holds the post's files. */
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
    const ordered = inOrder(responses)
    const corrections = correctionsIn(post, ordered)
    const refiled = corrections.findLast(({ files }) => files)
    const holder = records.find(({ record }) => record === refiled) ?? root
    return [
      {
        projectId: index.project,
        post: corrections.reduce(corrected, post),
        recorded: corrections.length > 0 ? post : undefined,
        retraction: standingRetraction(post, ordered),
        tree: holder.tree,
        responses: ordered,
        held: inOrder(held),
        fetched: root.fetched,
        untrusted: !isTrusted(root) || undefined,
        pruned: holder.absent,
        index,
        trees: new Map(records.map(({ record, tree }) => [record.id, tree])),
      },
    ]
  })
}

function isResponse(record: AnyRecord): record is Response {
  return record.kind !== 'post' && 'lane' in record && !isSessionRecord(record)
}

/** The thread as it last stood with this file, which a correction may have dropped since. */
export function threadWithItem(thread: Thread, itemId: string): Thread {
  const { post, recorded, responses, trees } = thread
  const holds = (items: readonly Item[] = []): boolean => items.some(({ id }) => id === itemId)
  if (!recorded || holds(post.items)) return thread
  const correction = correctionsIn(recorded, responses).findLast(({ files }) => holds(files?.items))
  if (!correction && !holds(recorded.items)) return thread
  const earlier = correction ? corrected(recorded, correction) : recorded
  return { ...thread, post: earlier, tree: trees.get((correction ?? recorded).id) ?? thread.tree }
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
export function headline({ title, questions, items, devlog }: Post): string {
  const names = items.slice(0, 4).map(({ name }) => name)
  return (
    title ??
    questions[0]?.text ??
    devlog?.sections.summary?.split('\n')[0] ??
    names.join(', ') + (items.length > names.length ? ', …' : '')
  )
}
