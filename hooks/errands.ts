import { log } from '../lib/config/log.ts'
import { takeViewerRequests } from '../lib/handoff/inbox.ts'
import { placeOf } from '../lib/project/place.ts'
import { reviveWatcher } from '../lib/site/control.ts'

async function fetchIssuesOf(posts: readonly string[]): Promise<void> {
  const { refreshSoon } = await import('../lib/issues/schedule.ts')
  const { openFeed } = await import('../lib/feed/queries.ts')
  const { readThreads } = await import('../lib/feed/thread.ts')
  const here = placeOf(process.cwd())
  const issues = readThreads(await openFeed(here.projectId), posts).map(({ post }) => post.issue)
  for (const issue of new Set(issues)) refreshSoon(here.projectId, issue, here)
}

/** What commands could not do for themselves: start the page and fetch an issue from a sandbox, or bring a dead watcher back. */
export async function runErrands(session: string): Promise<void> {
  const requests = takeViewerRequests(session)
  const request = requests.findLast(({ mayOpen }) => mayOpen) ?? requests.at(-1)
  if (!request) return reviveWatcher()
  const { present } = await import('../lib/site/present.ts')
  const { problem } = await present(request.post, session, request.mayOpen)
  if (problem) log('starting the page', problem)
  await fetchIssuesOf(requests.map(({ post }) => post))
}
