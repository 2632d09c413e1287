import { timeOf } from '../../schemas/ids.ts'
import { print, printJson } from '../config/output.ts'
import { ago, parseMoment } from '../config/times.ts'
import { ALL_FEEDBACK, feedbackInLane } from '../feed/filing.ts'
import { newestFeedback, openAllFeeds, openFeed, type ThreadFeedback } from '../feed/queries.ts'
import { feedbackOf } from '../feed/thread.ts'
import { describeFeedback, describePost } from '../handoff/wording.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { feedbackJson } from './json-views.ts'
import { targetOf } from './target.ts'

const DEFAULT_LIMIT = 30

async function history(args: Arguments, since: number, limit: number): Promise<ThreadFeedback[]> {
  if (args.positionals.length > 0) {
    const { thread } = await targetOf(args)
    const recent = feedbackOf(thread).filter(({ id }) => timeOf(id) >= since)
    return recent
      .toReversed()
      .slice(0, limit)
      .map((feedback) => ({ thread, feedback }))
  }
  if (args.has('all')) return newestFeedback(await openAllFeeds(), ALL_FEEDBACK, since, limit)
  const { projectId, lane } = placeOf(process.cwd())
  return newestFeedback([await openFeed(projectId)], feedbackInLane(lane), since, limit)
}

function describe(entries: readonly ThreadFeedback[]): string[] {
  return entries.flatMap(({ thread, feedback }, index) => {
    const line = describeFeedback(thread.post, feedback, ago(timeOf(feedback.id)))
    return entries[index - 1]?.thread === thread ? [line] : [`On ${describePost(thread.post)}:`, line]
  })
}

export async function run(args: Arguments): Promise<void> {
  const onePost = args.positionals.length > 0
  const typed = args.get('since') ?? (onePost ? undefined : '7d')
  const since = typed === undefined ? 0 : parseMoment(typed, '--since')
  const limit = args.count('limit') ?? (onePost || args.has('json') ? Infinity : DEFAULT_LIMIT)
  const found = await history(args, since, limit + 1)
  const entries = found.slice(0, limit)
  if (args.has('json')) {
    const oldestFirst = entries.toReversed().map(({ thread, feedback }) => feedbackJson(thread, feedback))
    return printJson({ since: new Date(since).toISOString(), history: oldestFirst })
  }
  if (entries.length === 0) return print(`No feedback${typed ? ` since ${typed}` : ' on that post'}.`)
  const more = found.length > limit ? ['There is older feedback: raise --limit.'] : []
  print(['From the review page, newest first.', ...describe(entries), ...more].join('\n'))
}
