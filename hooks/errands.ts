import { log } from '../lib/config/log.ts'
import { takeViewerRequests } from '../lib/handoff/inbox.ts'
import { reviveWatcher } from '../lib/site/control.ts'

/** What commands could not do for themselves: start the page from a sandbox, or bring a dead watcher back. */
export async function runErrands(session: string): Promise<void> {
  const requests = takeViewerRequests(session)
  const request = requests.findLast(({ mayOpen }) => mayOpen) ?? requests.at(-1)
  if (!request) return reviveWatcher()
  const { present } = await import('../lib/site/present.ts')
  const { problem } = await present(request.post, session, request.mayOpen)
  if (problem) log('starting the page', problem)
}
