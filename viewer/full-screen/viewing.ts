import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { filesInOrder } from '../post/post-files.ts'
import { openFile, route } from '../route.ts'
import { postById } from '../state/posts.ts'
import { select } from '../state/selection.ts'

/** The file that the address puts in full screen, once its post is in memory. */
export function viewed(): { post: SitePost; item: SiteItem } | undefined {
  const post = postById(route().post ?? '')
  const item = post && [...post.items, ...(post.recorded?.items ?? [])].find(({ id }) => id === route().file)
  return post && item && { post, item }
}

export function openFullScreen(post: SitePost, item: SiteItem): void {
  openFile(post.id, item.id)
  select(post, item.id)
}

export function stepFullScreen(by: number): void {
  const current = viewed()
  if (!current) return
  const files = filesInOrder(current.post)
  const item = files.at((files.indexOf(current.item) + by) % files.length)
  if (item) openFullScreen(current.post, item)
}
