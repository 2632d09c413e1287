import { timeOf } from '../../schemas/ids.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { ago } from '../config/times.ts'
import { ALL_POSTS, postsInLane } from '../feed/filing.ts'
import { notesOf } from '../feed/notes.ts'
import { newestThreads } from '../feed/queries.ts'
import { feedbackOf, isFeedback, headline, openQuestions, type Thread } from '../feed/thread.ts'
import { noteRead } from '../handoff/offers.ts'
import type { Arguments } from './arguments.ts'
import { laneChosen } from './chosen-lane.ts'
import { postJson } from './json-views.ts'
import { versionFinders } from '../feed/versions.ts'
import { sayNothingListed } from './nothing-listed.ts'

function describe(thread: Thread, withPlace: boolean): string {
  const { post } = thread
  const open = openQuestions(thread).length
  const notes = [...notesOf(thread).values()].filter(
    ({ record, state }) => isFeedback(record) && state !== 'withdrawn',
  ).length
  const facts = [
    withPlace && oneLine(`${post.project}/${post.lane}`),
    post.devlog && (thread.recorded ? 'devlog entry, corrected' : 'devlog entry'),
    post.items.length > 0 && counted(post.items.length, 'file'),
    post.questions.length > 0 && (open > 0 ? counted(open, 'open question') : 'answered'),
    notes > 0 && counted(notes, 'note'),
  ]
  return `${post.id}  ${ago(timeOf(post.id)).padEnd(10)}  ${oneLine(headline(post), 80)} (${facts.filter(Boolean).join(', ')})`
}

export async function run(args: Arguments): Promise<void> {
  const all = args.has('all')
  const [limit, { indexes, names }] = [args.limit() ?? 10, await laneChosen(args)]
  const threads = newestThreads(indexes, names?.map(postsInLane) ?? ALL_POSTS, limit)
  if (args.has('json')) {
    noteRead(threads.flatMap(feedbackOf))
    const finders = await versionFinders(threads)
    return printJson(threads.map((thread) => postJson(thread, finders(thread))))
  }
  if (threads.length > 0) return print(threads.map((thread) => describe(thread, !names)).join('\n'))
  const nothing = all
    ? 'Nothing has been shown yet.'
    : `Nothing has been shown ${args.has('lane') || args.has('project') ? 'there' : 'in this worktree'}. --all lists the others.`
  sayNothingListed(args, nothing)
}
