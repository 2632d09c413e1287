import { timeOf } from '../../schemas/ids.ts'
import { print, printJson } from '../config/output.ts'
import { ago } from '../config/times.ts'
import { ALL_FEEDBACK, feedbackInLane } from '../feed/filing.ts'
import { newestFeedback, take, type ThreadFeedback } from '../feed/queries.ts'
import { feedbackOf } from '../feed/thread.ts'
import { noteRead } from '../handoff/offers.ts'
import { describePost, feedbackDescriber } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { laneChosen } from './chosen-lane.ts'
import { sayNothingListed } from './nothing-listed.ts'
import { periodOf } from './period.ts'
import { feedbackJson } from './json-views.ts'
import { targetOf } from './target.ts'
import { notesOf } from '../feed/notes.ts'
import { layOutPictures } from '../feed/pictures.ts'
import { laneMembership, seriesOfNote } from '../feed/versions.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'

const USUAL_DAYS = 7
const DEFAULT_LIMIT = 30

/** A file's open notes follow it to each lane in which it is shown, as they do in `show`. */
function* openNotesFor(index: ProjectIndex, names: string[], since: number): Generator<ThreadFeedback> {
  const isShownHere = laneMembership(index, names)
  for (const entry of standing(newestFeedback([index], ALL_FEEDBACK, since), true)) {
    const { thread, feedback } = entry
    const series = feedback.kind === 'comment' ? seriesOfNote(thread, feedback) : []
    if (names.includes(feedback.lane) || series.some(isShownHere)) yield entry
  }
}

async function history(args: Arguments, since: number): Promise<Iterable<ThreadFeedback>> {
  if (args.positionals.length > 0) {
    const { thread } = await targetOf(args)
    const recent = feedbackOf(thread).filter(({ id }) => timeOf(id) >= since)
    return recent.toReversed().map((feedback) => ({ thread, feedback }))
  }
  const { indexes, names } = await laneChosen(args)
  return names && indexes[0] && args.has('open')
    ? openNotesFor(indexes[0], names, since)
    : newestFeedback(indexes, names?.map(feedbackInLane) ?? ALL_FEEDBACK, since)
}

function* before(until: number, entries: Iterable<ThreadFeedback>): Generator<ThreadFeedback> {
  for (const entry of entries) if (timeOf(entry.feedback.id) < until) yield entry
}

/** Notes as they stand now, so neither their changes nor those that were withdrawn. */
function* standing(entries: Iterable<ThreadFeedback>, onlyOpen: boolean): Generator<ThreadFeedback> {
  for (const entry of entries) {
    const state = notesOf(entry.thread).get(entry.feedback.id)?.state
    if (onlyOpen ? state === 'open' : entry.feedback.kind !== 'amendment' && state !== 'withdrawn')
      yield entry
  }
}

function describe(entries: readonly ThreadFeedback[]): string[] {
  return entries.flatMap(({ thread, feedback }, index) => {
    const line = feedbackDescriber(thread)(feedback, ago(timeOf(feedback.id))) ?? ''
    return entries[index - 1]?.thread.post.id === thread.post.id
      ? [line]
      : [`On ${describePost(thread.post)}:`, line]
  })
}

function whyNothing(args: Arguments, since: number): string {
  const what = args.has('open') ? 'open notes' : 'feedback'
  const when = since > 0 ? ` since ${args.get('since') ?? `${USUAL_DAYS}d`}` : ''
  const isHere = args.positionals.length === 0 && !['all', 'lane', 'project'].some((flag) => args.has(flag))
  return `No ${what}${when}${isHere ? ' in this worktree. --all lists the others' : ''}.`
}

export async function run(args: Arguments): Promise<void> {
  const onePost = args.positionals.length > 0
  if (onePost) args.refuseStray(['lane', 'project'], 'a list, not with one post')
  const { since, until } = periodOf(args, onePost || args.has('open') ? Infinity : USUAL_DAYS)
  const limit = args.limit() ?? (onePost || args.has('json') ? Infinity : DEFAULT_LIMIT)
  const found = take(standing(before(until, await history(args, since)), args.has('open')), limit + 1)
  const entries = found.slice(0, limit)
  for (const { thread, feedback } of entries) await layOutPictures(thread, [feedback])
  noteRead(entries.map(({ feedback }) => feedback))
  if (args.has('json')) {
    const oldestFirst = entries.toReversed().map(({ thread, feedback }) => feedbackJson(thread, feedback))
    return printJson({ since: new Date(since).toISOString(), history: oldestFirst })
  }
  if (entries.length === 0) return sayNothingListed(args, whyNothing(args, since))
  const more = found.length > limit ? ['There is older feedback: raise --limit.'] : []
  print(['From the review page, newest first.', ...describe(entries), ...more].join('\n'))
}
