import { statePath } from '../config/paths.ts'
import { listFolder } from '../config/private-files.ts'
import { readInbox, removeFromInbox } from './inbox.ts'

/** Takes removed posts out of every inbox, where each would start Node at every prompt for an hour. */
export function forgetPosts(posts: ReadonlySet<string>): void {
  for (const session of listFolder(statePath('sessions'))) {
    removeFromInbox(
      session,
      readInbox(session).filter(({ post }) => posts.has(post)),
    )
  }
}
