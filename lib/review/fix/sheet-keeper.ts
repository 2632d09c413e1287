// Posts a review's question and waits for its answer. It is a process of its own, so that it can use a throwaway store.
import { createInterface } from 'node:readline'
import { messageOf, UserError } from '../../config/errors.ts'
import { printJson } from '../../config/output.ts'
import { inSandbox } from '../../config/settings.ts'
import { runningWatcher } from '../../config/watcher-note.ts'
import { createPost, type Origin } from '../../feed/create-post.ts'
import type { PostDraft } from '../../feed/draft.ts'
import { postsInLane } from '../../feed/filing.ts'
import { notesOf } from '../../feed/notes.ts'
import { firstThreads, openFeed, readThread, take } from '../../feed/queries.ts'
import { addAnswer } from '../../feed/respond.ts'
import { latestAnswers, undelivered, type Thread } from '../../feed/thread.ts'
import { commitReceipts } from '../../handoff/commit-receipts.ts'
import { deliver } from '../../handoff/deliver.ts'
import { keepTrying, ringWaiters } from '../../handoff/waiters.ts'
import { newestFirst } from '../../store/index/project-index.ts'
import { timeOf } from '../../../schemas/ids.ts'

/** The clock may have been set back since the question was first asked. */
const CLOCK_SLACK_MS = 86_400_000

/** The first line of input. A second is an answer from the terminal, and the input's end ends the wait. */
export interface Order {
  /** With one question. */
  draft: PostDraft
  origin: Origin
  firstAskedAt: number
  mayOpenBrowser: boolean
  isThrowaway: boolean
}

export interface Picked {
  /** Positions among the options, from 0. */
  choices: number[]
  words: string
}

export interface Shown {
  url: string | null
  problem?: string
}

/** A line of output. */
export type News = { shown: Shown } | { picked: Picked } | { failure: string }

export interface Viewer {
  present: (post: string, session: undefined, mayOpen: boolean) => Promise<Shown>
  stopWatcher: () => Promise<unknown>
}

async function postedFor({ draft, origin, firstAskedAt }: Order): Promise<Thread | undefined> {
  const posts = newestFirst([await openFeed(origin.projectId)], postsInLane(origin.lane))
  const recent = take(posts, Infinity, ({ id }) => timeOf(id) >= firstAskedAt - CLOCK_SLACK_MS)
  const [earlier] = firstThreads(
    recent,
    1,
    ({ post, fetched }) => !fetched && post.awaitedBy === draft.awaitedBy,
  )
  return earlier
}

function pickedIn(thread: Thread): Picked | undefined {
  const [question] = thread.post.questions
  const answer = question && latestAnswers(thread).get(question.id)
  if (!answer) return undefined
  const notes = [...notesOf(thread).values()].filter(({ state }) => state === 'open')
  return {
    choices: question.options.flatMap(({ id }, position) => (answer.choices.includes(id) ? [position] : [])),
    words: [...notes, answer].flatMap(({ text }) => text || []).join('\n\n'),
  }
}

async function storeTyped(thread: Thread, { choices, words }: Picked): Promise<void> {
  for (const { id, options } of thread.post.questions)
    await addAnswer(thread, {
      question: id,
      choices: choices.flatMap((at) => options[at]?.id ?? []),
      text: words,
    })
}

async function markDelivered(thread: Thread): Promise<void> {
  await deliver(thread.post.session, 'wait', async () => [{ thread, feedback: undelivered(thread) }])
  await commitReceipts()
}

/** For a question that nobody waits for any more. `words` say why. */
export async function closeSheet(order: Order, words: string): Promise<void> {
  const open = await postedFor(order)
  if (!open) return
  if (!pickedIn(open)) await storeTyped(open, { choices: [], words })
  await markDelivered((await readThread(open.projectId, open.post.id)) ?? open)
}

async function awaitAnswer(order: Order, lines: AsyncIterator<string>, viewer: Viewer): Promise<void> {
  const { projectId, post } = (await postedFor(order)) ?? (await createPost(order.draft, order.origin))
  const current = async (): Promise<Thread> => {
    // Twice, since a post is out of sight for a moment while the index is replaced.
    const thread = (await readThread(projectId, post.id)) ?? (await readThread(projectId, post.id))
    if (thread) return thread
    throw new UserError('not-found', 'The question was removed, so no answer will come. Start a new review.')
  }
  let [typed, isAbandoned]: [Picked | undefined, boolean] = [undefined, false]
  void lines.next().then((line) => {
    if (line.done) isAbandoned = true
    else typed = JSON.parse(line.value) as Picked
    ringWaiters(post.id)
  })

  let shown: Shown | undefined
  await keepTrying({ session: post.session, post: post.id }, Infinity, async () => {
    if (isAbandoned) return true
    let thread = await current()
    if (typed && !pickedIn(thread)) {
      await storeTyped(thread, typed)
      thread = await current()
    }
    const picked = pickedIn(thread)
    if (picked) {
      await markDelivered(thread)
      printJson({ picked } satisfies News)
    } else if (!shown || (shown.url && !inSandbox() && !runningWatcher())) {
      shown = await viewer.present(post.id, undefined, order.mayOpenBrowser && !shown)
      printJson({ shown } satisfies News)
    }
    return picked !== undefined
  })
}

export async function keepSheet(viewer: Viewer): Promise<void> {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]()
  const first = await lines.next()
  if (first.done) return
  const order = JSON.parse(first.value) as Order
  try {
    await awaitAnswer(order, lines, viewer)
  } catch (error) {
    printJson({ failure: messageOf(error) } satisfies News)
  } finally {
    process.stdin.destroy()
    if (order.isThrowaway) await viewer.stopWatcher()
  }
}
