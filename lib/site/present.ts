// Getting a new post in front of the person.
import { messageOf } from '../config/errors.ts'
import { inSandbox } from '../config/settings.ts'
import { lastWatcherNote, watcherShouldRun } from '../config/watcher-note.ts'
import { requestViewer } from '../handoff/inbox.ts'
import { expectedAddress, signInLink } from './address.ts'
import { openOnce } from './browser.ts'
import { ensureWatcher } from './control.ts'

export interface Presented {
  url: string | null
  port?: number
  viewers: number
  opened: boolean
  /** Why there is no viewer. The post is stored all the same. */
  problem?: string
}

function presentFromSandbox(post: string, session: string | undefined, mayOpen: boolean): Presented {
  if (session) requestViewer(session, post, mayOpen)
  const last = watcherShouldRun() ? lastWatcherNote() : undefined
  const address = last ?? expectedAddress()
  const url = address.port ? signInLink(address, post) : null
  return { url, port: address.port, viewers: last?.tabs ?? 0, opened: false }
}

export async function present(
  post: string,
  session: string | undefined,
  mayOpen: boolean,
): Promise<Presented> {
  try {
    if (inSandbox()) return presentFromSandbox(post, session, mayOpen)
    const watcher = await ensureWatcher()
    const opened = mayOpen && openOnce(watcher, post)
    return { url: signInLink(watcher, post), port: watcher.port, viewers: watcher.tabs, opened }
  } catch (error) {
    return { url: null, viewers: 0, opened: false, problem: messageOf(error) }
  }
}
