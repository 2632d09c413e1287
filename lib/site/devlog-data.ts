// What the Devlog tab needs of an entry, beyond what any post has.
import { compareIds } from '../../schemas/ids.ts'
import type { Behind, SitePost } from '../../schemas/site.ts'
import { oneLine } from '../config/plain-text.ts'
import { decisionsIn } from '../devlog/decisions.ts'
import { entriesInGroup, groupsOf, postsInGroup } from '../feed/filing.ts'
import { firstThreads, take } from '../feed/queries.ts'
import { headline, readThreads, type Thread } from '../feed/thread.ts'
import { newestFirst } from '../store/index/project-index.ts'
import { scopePath, sitePostOf, type Addresses } from './site-post.ts'

const MOST_POSTS = 12
const MOST_DECISIONS_OF_POST = 8
const TITLE_LENGTH = 120

/** The posts on its issue or lane since the entry before it, newest first, and one more than are shown. */
function postsLeadingTo({ index, post: entry }: Thread): string[] {
  const [group = ''] = groupsOf(entry)
  const [previous] = firstThreads(
    newestFirst([index], entriesInGroup(group), entry.id),
    1,
    ({ post, retraction, untrusted }) => !retraction && !untrusted && groupsOf(post).includes(group),
  )
  const earlier = newestFirst([index], postsInGroup(group), entry.id)
  return take(earlier, MOST_POSTS + 1, ({ id }) => compareIds(id, previous?.post.id ?? '') > 0).map(
    ({ id }) => id,
  )
}

/** `asShown` gives each post as the reader may see it, or undefined to leave it out. */
export function behindOf(entry: Thread, asShown = (thread: Thread): Thread | undefined => thread): Behind {
  const leading = postsLeadingTo(entry)
  const sources = entry.post.from?.slice(0, MOST_POSTS).map(({ post }) => post) ?? []
  const ids = [...new Set([...leading.slice(0, MOST_POSTS), ...sources])].toSorted(compareIds)
  const threads = readThreads(entry.index, ids).filter(({ untrusted }) => !untrusted || entry.untrusted)
  return {
    scope: scopePath(entry.projectId, entry.post)[1] ?? entry.projectId,
    posts: threads
      .flatMap((thread) => asShown(thread) ?? [])
      .map((thread) => ({
        id: thread.post.id,
        title: oneLine(headline(thread.post), TITLE_LENGTH),
        decisions: decisionsIn(thread)
          .filter((decision) => decision.kind === 'note' || !decision.replaced)
          .slice(-MOST_DECISIONS_OF_POST),
      })),
    hasMore: leading.length > MOST_POSTS || undefined,
  }
}

export function firstRecorded(entry: Thread, addresses: Addresses): SitePost['recorded'] {
  if (!entry.recorded) return undefined
  const { title, issue, devlog, items } = sitePostOf(
    { ...entry, post: entry.recorded },
    addresses,
    () => undefined,
  )
  return { title, issue, devlog, items }
}
