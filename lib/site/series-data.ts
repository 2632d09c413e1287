import type { Series } from '../../schemas/site.ts'
import type { Thread } from '../feed/thread.ts'
import { notesInSeries, versionsOf } from '../feed/versions.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { siteCommentsOf, type Addresses } from './site-post.ts'

/** For an export, `shown` says which posts are in it, and `dress` takes out what it must not hold. */
export function seriesOf(
  index: ProjectIndex,
  series: string,
  addresses: Addresses,
  shown: (post: string) => boolean = () => true,
  dress: (thread: Thread) => Thread = (thread) => thread,
): Series {
  const onVersions = notesInSeries(index, series, shown)
  const wanted = new Set(onVersions.map(({ note }) => note.record.id))
  const notes = [...new Set(onVersions.map(({ thread }) => thread))].map(dress).flatMap((thread) =>
    siteCommentsOf(thread, addresses)
      .filter(({ id, state, to = id }) => wanted.has(to) && state !== 'withdrawn' && state !== 'remark')
      .map((comment) => ({
        ...comment,
        post: thread.post.id,
        machine: thread.fetched && thread.post.machine,
      })),
  )
  return { versions: versionsOf(index, series).filter(({ post }) => shown(post)), notes }
}
