import { timeOf } from '../../schemas/ids.ts'
import { dayAt } from '../store/index/layout.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { ALL_POSTS, type PostRow } from './filing.ts'
import { TITLE_START } from './reel-keys.ts'

/** The posts whose title is that of a reel. Few days have one, and the others' rows are not parsed. */
export function titledAsReels(feed: ProjectIndex, since: number): string[] {
  const first = dayAt(since)
  return feed
    .days(ALL_POSTS)
    .filter((day) => day >= first && feed.dayFile(ALL_POSTS, day)?.includes(TITLE_START))
    .flatMap((day) => feed.listedOn<PostRow>(ALL_POSTS, day))
    .flatMap(({ id, value }) => (timeOf(id) >= since && value.headline.startsWith(TITLE_START) ? id : []))
}
